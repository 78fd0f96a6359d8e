// The kernel library. Each operation plans itself, allocates its result, and runs as kernels on the context's device.
// An impossible request throws `BadInput`, and one that is not implemented throws `Error`.
#pragma once

#include <variant>

#include "kernels/ops/arguments.h"
#include "runtime/ops/context.hpp"

namespace tensim::ops {

using args::Arithmetic;
using args::Unit;
inline constexpr std::array<std::string_view, 3> kArithmeticNames{"add", "subtract", "multiply"};
inline constexpr std::array<std::string_view, 2> kUnitNames{"fpu", "sfpu"};

struct LayoutOptions {
    std::optional<Memory> memory{};  // By default the input's.
    // ttnn passes bfloat16 through the FPU's registers, which change NaN, -0 and subnormals. Otherwise no bit changes.
    bool as_ttnn = false;
};

struct TilizeOptions {
    LayoutOptions layout{};
    Shape start{};                 // Of the window that is taken. By default, the first element.
    std::optional<Shape> shape{};  // By default, all from there on. Its last two dimensions may reach past the input.
    uint32_t pad_bits = 0;         // One element.
};

Held tilize(Context& context, const Held& input, const TilizeOptions& options = {});

// Block floats become bfloat16.
Held untilize(Context& context, const Held& input, const LayoutOptions& options = {});

struct FillOptions {
    DataFormat format = DataFormat::Bfloat16;
    std::optional<Layout> layout{};  // By default it is inferred.
    Memory memory{};
};

// `bits` is one element as the host holds it.
Held fill(Context& context, const Shape& shape, uint32_t bits, const FillOptions& options = {});

enum class Reduction : uint8_t { Sum, Mean, Max };
inline constexpr std::array<std::string_view, 3> kReductionNames{"sum", "mean", "max"};

struct ReduceOptions {
    std::vector<int64_t> dims{};  // None means all.
    bool keepdim = false;
    float scalar = 1;
    bool fast = false;               // float32 goes through the FPU, as tf32.
    std::optional<Layout> layout{};  // By default it is inferred, or with `as_ttnn` it is ttnn's.
    std::optional<Memory> memory{};
    bool as_ttnn = false;  // A row-major vector is then reduced in ttnn's order too, and not as a linear one.
};

Held reduce(Context& context, Reduction reduction, const Held& input, const ReduceOptions& options = {});

using Operand = std::variant<Held, double>;

struct ElementwiseOptions {
    std::optional<DataFormat> format{};  // By default that of the first tensor.
    std::optional<Memory> memory{};
    Held result{};  // In place of a new tensor.
};

// The unit that ttnn takes, given its `fast_and_approximate_mode`.
Unit ttnn_unit(Arithmetic arithmetic, const Operand& a, const Operand& b, std::optional<bool> fast = {});

// The operands are broadcast. The result is row-major if all of them are.
Held elementwise(Context& context, Arithmetic arithmetic, Unit unit, const Operand& a, const Operand& b,
                 const ElementwiseOptions& options = {});

// (g0 + g1 + g2) * scale, with each step rounded to the result's format.
Held scaled_sum(Context& context, const std::array<Operand, 4>& operands, const std::array<Unit, 3>& units,
                const ElementwiseOptions& options = {});

inline constexpr std::array<Unit, 3> kScatterUnits{Unit::Fpu, Unit::Fpu, Unit::Sfpu};

struct MatmulOptions {
    MathFidelity fidelity = MathFidelity::HiFi4;
    bool fp32_dest = true;
    std::optional<DataFormat> format{};
    std::optional<Memory> memory{};
};

// [..., M, K] times [K, N], or times [..., K, N].
Held matmul(Context& context, const Held& a, const Held& b, const MatmulOptions& options = {});

}  // namespace tensim::ops
