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
    StoreQueue queue = hart.stores;
    AccessLog::Hull hull;
    TimedWrite* write = writes.data();
    for (const Instruction& in : stores) {
        const uint32_t address = base + in.immediate;
        write->time = time;
        write->address = {address};
        write->bytes = kBytes;
        write->word = hart.x[in.rs2];
        ++write;
        hull.add(address, address);
        time += cost_of_store(queue, address, time, Cycles{in.cost});
    }
    hull.end += kBytes;
    hart.stores = queue;
    if (AccessLog* log = bus.log) {
        L1Access* logged = &log->entries[log->count];
        uint32_t pc = stores.front().address;
        for (const TimedWrite& made : writes) {
            AccessLog::put(*logged++,
                           {made.time, std::exchange(pc, pc + 4), made.address.offset, made.word, kBytes, true});
        }
        log->count += static_cast<uint32_t>(stores.size());
        log->stored.add(hull.first, hull.end);
    }
    if (bus.follower != nullptr &&
        std::any_of(bus.follower->lines + (hull.first >> Follower::kLineShift),
                    bus.follower->lines + ((hull.end - 1) >> Follower::kLineShift) + 1, std::identity())) {
        define(*bus.follower, writes);
    }
    return time;
}

}  // namespace tensim::riscv
