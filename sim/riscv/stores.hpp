// A processor's stores to L1: what one costs, and queuing a run of them at once.
#pragma once

#include <span>
#include <utility>

#include "sim/arch/p150.hpp"
#include "sim/arch/timing/processor.hpp"
#include "sim/riscv/hart.hpp"

namespace tensim::riscv {

constexpr bool is_writable_l1(uint32_t address) {
    return address >= p150::kKernelConfigBase.offset && address < p150::kL1Bytes;
}

[[gnu::always_inline]] inline Cycles cost_of_store(StoreQueue& queue, uint32_t address, Cycles time, Cycles usual) {
    const bool merges = std::exchange(queue.last_line, address / 16) == address / 16;
    queue.drained = later(queue.drained, time) + (merges ? Cycles{0} : timing::kL1Store.cycles);
    return later(queue.drained - time, timing::kStoreQueue.cycles + usual) - timing::kStoreQueue.cycles;
}

// Whether so many words can be stored later, at any aligned offsets from `base`, with nothing to report in between.
inline bool can_defer_run(const Bus& bus, uint32_t base, uint32_t count) {
    constexpr uint32_t kReach = 2048;
    return base % 4 == 0 && is_writable_l1(base - kReach) && is_writable_l1(base + kReach) && !bus.report_l1_stores &&
           bus.deferred_stores != nullptr && bus.deferred_stores->size() + count <= kMaxDeferredWrites &&
           (bus.log == nullptr || bus.log->count + count <= AccessLog::kCapacity);
}

// Returns the time after the last.
[[gnu::noinline]] Cycles defer_run(Hart& hart, const Bus& bus, std::span<const Instruction> stores, Cycles time);

}  // namespace tensim::riscv
