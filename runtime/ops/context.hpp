// What an operation runs on: it allocates tensors there, and hands over each launch with its alternatives.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "runtime/device/allocator.hpp"
#include "runtime/ops/plan.hpp"

namespace tensim {
class Compiler;
class Device;
}  // namespace tensim

namespace tensim::ops {

// A tensor of the device, or a view of one.
using Held = std::shared_ptr<const Tensor>;

// Where a result goes.
struct Memory {
    MemoryKind kind = MemoryKind::Dram;
    std::optional<ShardSpec> shard{};
};

inline Memory memory_of(const Tensor& tensor) { return {tensor.paging.spec().memory, tensor.paging.spec().shard}; }

class Context {
public:
    // Runs a program on the device, and throws if it does not finish. Without one, operations are only planned.
    using Launcher = std::function<void(const Program&)>;

    Context(Device& device, Compiler& compiler, Launcher launcher, Choices choices = {},
            const std::atomic<bool>* cancel = nullptr);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    [[nodiscard]] const Grid& grid() const;
    [[nodiscard]] uint32_t cores() const { return choices_.cores.value_or(grid().cores()); }
    [[nodiscard]] const Choices& choices() const { return choices_; }
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

    // The path of a file of kernels/ops, which are unpacked into the cache.
    std::filesystem::path kernel_file(std::string_view name);

    // It lasts as long as the context. So no launch sees a gap in memory, which ttnn could not replay.
    Held allocate(const Shape& shape, DataFormat format, Layout layout, const Memory& memory);

    // The same pages under another shape.
    [[nodiscard]] Held view(const Held& tensor, const Shape& shape) const;

    // Hands a tensor over to the caller, who must free it.
    Tensor keep(const Held& tensor);

    // Chooses among the step's plans, and launches that one.
    void run(Step step, const std::function<Program(const Plan&)>& program_for);

private:
    [[nodiscard]] Cycles simulate(const Program& program) const;

    Device& device_;
    Compiler& compiler_;
    Launcher launcher_;
    Choices choices_;
    const std::atomic<bool>* cancel_;
    std::filesystem::path kernels_;
    std::vector<uint64_t> owned_;
    std::vector<Step> steps_;
};

inline Held borrow(const Tensor& tensor) { return std::make_shared<const Tensor>(tensor); }

[[noreturn]] void refuse(const std::string& what);

}  // namespace tensim::ops
