#include "sim/riscv/stores.hpp"

namespace tensim::riscv {
namespace {

// Parts of a line are slow to define, so neighbours are joined first.
void define(Follower& follower, std::span<const TimedWrite> writes) {
    for (auto write = writes.begin(); write != writes.end();) {
        const uint32_t first = write->address.offset;
        uint32_t end = first;
        for (; write != writes.end() && write->address.offset == end; ++write) {
            end += write->bytes;
        }
        follower.define(first, end - first);
    }
}

}  // namespace

Cycles defer_run(Hart& hart, const Bus& bus, std::span<const Instruction> stores, Cycles time) {
    constexpr uint8_t kBytes = 4;
    std::vector<TimedWrite>& deferred = *bus.deferred_stores;
    deferred.resize(deferred.size() + stores.size());
    const std::span writes = std::span(deferred).last(stores.size());
    const uint32_t base = hart.x[stores.front().rs1];
    L1Access* logged = bus.log != nullptr ? &bus.log->entries[bus.log->count] : nullptr;
    StoreQueue queue = hart.stores;
    AccessLog::Hull hull;
    TimedWrite* write = writes.data();
    for (const Instruction& in : stores) {
        const uint32_t address = base + in.immediate;
        const uint32_t value = hart.x[in.rs2];
        *write++ = {time, L1Addr{address}, kBytes, value};
        if (logged != nullptr) {
            *logged++ = {time, in.address, address, value, kBytes, true};
        }
        hull.add(address, address + kBytes);
        time += cost_of_store(queue, address, time, Cycles{in.cost});
    }
    hart.stores = queue;
    if (bus.log != nullptr) {
        bus.log->count += static_cast<uint32_t>(stores.size());
        bus.log->stored.add(hull.first, hull.end);
    }
    if (bus.follower != nullptr &&
        std::any_of(bus.follower->lines + (hull.first >> Follower::kLineShift),
                    bus.follower->lines + ((hull.end - 1) >> Follower::kLineShift) + 1, std::identity())) {
        define(*bus.follower, writes);
    }
    return time;
}

}  // namespace tensim::riscv
