// tensim's kernel library, on a Metalium device. Each call plans itself, and has ended when it returns.
// What is impossible or not implemented throws `tensim::metalium::Fault`. docs/operations.md has the rules.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tensim/metalium/buffer.hpp"
#include "tensim/simulator.hpp"

namespace tensim::metalium::ops {

using Shape = std::vector<uint32_t>;

enum class Layout : uint8_t { Tile, RowMajor };
enum class Form : uint8_t { Packer, Movement, Staged };
enum class Split : uint8_t { Height, Width, Both };
enum class Unit : uint8_t { Fpu, Sfpu };

struct Description {
    Shape shape{};
    tt::DataFormat format = tt::DataFormat::Float16_b;
    Layout layout = Layout::Tile;
    tt::tt_metal::BufferType memory = tt::tt_metal::BufferType::DRAM;
};

// An interleaved tensor on a device. Copies share its memory, which is freed with the last.
class Tensor {
public:
    // From elements in row-major order with no padding, where block floats are `float`.
    template <typename T>
    Tensor(tt::tt_metal::IDevice& device, const Description& description, const std::vector<T>& elements)
        : Tensor(device, description, elements.data(), sizeof(T), elements.size()) {}

    // Over a buffer whose pages are its tiles or its rows. The buffer must outlive it.
    Tensor(const tt::tt_metal::Buffer& buffer, const Shape& shape, tt::DataFormat format, Layout layout);

    template <typename T>
    [[nodiscard]] std::vector<T> to_vector() const {
        std::vector<T> elements(size());
        read(elements.data(), sizeof(T));
        return elements;
    }

    [[nodiscard]] const Description& description() const;
    [[nodiscard]] size_t size() const;

    // For your own kernels: its address, and the compile-time words of its `TensorAccessorArgs`.
    [[nodiscard]] uint32_t address() const;
    [[nodiscard]] std::vector<uint32_t> accessor_words() const;

    // Of the operation that made it: how it was divided, as `tensim plan` says it, and the cycles of its launches.
    [[nodiscard]] const std::string& plan() const;
    [[nodiscard]] uint64_t cycles() const;

    struct State;
    explicit Tensor(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    [[nodiscard]] const State& state() const { return *state_; }

private:
    Tensor(tt::tt_metal::IDevice& device, const Description& description, const void* elements, size_t bytes_each,
           size_t count);
    void read(void* elements, size_t bytes_each) const;

    std::shared_ptr<const State> state_;
};

// The planner decides whatever is not given.
struct Choices {
    std::optional<Form> form{};
    std::optional<Split> split{};
    std::optional<uint32_t> block{};
    std::optional<uint32_t> cores{};
    bool tune = false;
    std::optional<tt::tt_metal::BufferType> memory{};  // Of the result.
};

struct Window {
    Shape start{};
    std::optional<Shape> shape{};  // Its last two dimensions may reach past the tensor.
    double pad_value = 0;
};

Tensor tilize(const Tensor& rows, const Window& window = {}, const Choices& choices = {});
Tensor untilize(const Tensor& tiles, const Choices& choices = {});

Tensor fill(tt::tt_metal::IDevice& device, const Shape& shape, double value,
            tt::DataFormat format = tt::DataFormat::Float16_b, std::optional<Layout> layout = {},
            const Choices& choices = {});

struct Along {
    std::vector<int64_t> dims{};  // None means all.
    bool keepdim = false;
    std::optional<Layout> layout{};  // Of the result. By default it is inferred.
};

Tensor sum(const Tensor& tensor, const Along& along = {}, const Choices& choices = {});
Tensor mean(const Tensor& tensor, const Along& along = {}, const Choices& choices = {});
Tensor max(const Tensor& tensor, const Along& along = {}, const Choices& choices = {});

using Operand = std::variant<Tensor, double>;

// Without a unit, it is the one that ttnn takes.
Tensor add(const Operand& a, const Operand& b, std::optional<Unit> unit = {}, const Choices& choices = {});
Tensor subtract(const Operand& a, const Operand& b, std::optional<Unit> unit = {}, const Choices& choices = {});
Tensor multiply(const Operand& a, const Operand& b, std::optional<Unit> unit = {}, const Choices& choices = {});

Tensor scaled_sum(const Operand& g0, const Operand& g1, const Operand& g2, const Operand& scale,
                  std::array<Unit, 3> units = {Unit::Fpu, Unit::Fpu, Unit::Sfpu}, const Choices& choices = {});

struct Precision {
    tt::tt_metal::MathFidelity math_fidelity = tt::tt_metal::MathFidelity::HiFi4;
    bool fp32_dest_acc_en = true;
};

Tensor matmul(const Tensor& a, const Tensor& b, const Precision& precision = {}, const Choices& choices = {});

}  // namespace tensim::metalium::ops
