#include "sim/checks/argument_check.hpp"

#include <fmt/format.h>

namespace tensim {
namespace {

// A kernel's per-core arguments or its common ones.
struct Block {
    L1Addr base;
    uint32_t count;

    [[nodiscard]] int32_t index_of(uint32_t address) const { return static_cast<int32_t>(address - base.offset) >> 2; }
    [[nodiscard]] bool has(uint32_t address) const { return static_cast<uint32_t>(index_of(address)) < count; }
};

}  // namespace

void ArgumentCheck::on(const L1Accessed& event) {
    constexpr int32_t kLowestIndex = -16;
    if (event.loaded.empty() || event.loaded.first >= launch_.cbs_begin.offset) {
        return;
    }
    const ProcessorId id = event.processor;
    const std::optional<KernelLaunch>& kernel = launch_.cores[id.core].kernels[static_cast<size_t>(id.risc)];
    if (!kernel) {
        return;
    }
    const Block own{kernel->runtime_args, kernel->runtime_arg_count};
    const Block common{kernel->common_runtime_args, kernel->common_arg_count};
    for (const riscv::L1Access& access : event.accesses) {
        const uint32_t address = access.address;
        if (access.is_store || address >= launch_.cbs_begin.offset || own.has(address) || common.has(address) ||
            own.index_of(address) < kLowestIndex ||
            address - launch_.semaphores.offset < p150::kSemaphoreCount * p150::kSemaphoreStride) {
            continue;
        }
        const bool is_common = common.index_of(address) >= kLowestIndex;
        const Block& block = is_common ? common : own;
        findings_.add({kind::kArgRange,
                       fmt::format("the kernel reads {} runtime argument {}, and {} was given {}",
                                   is_common ? "common" : "per-core", block.index_of(address),
                                   is_common ? "it" : "this core", block.count),
                       is_common ? "give the kernel that argument, or correct the index"
                                 : "give every core that argument, or let a core that lacks it return first"},
                      event.origin_of(access));
    }
}

}  // namespace tensim
