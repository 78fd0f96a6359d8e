#include "sim/machine/chip.hpp"

#include <algorithm>
#include <utility>

namespace tensim {
namespace {

bool same_calls(const riscv::CallStack& a, const riscv::CallStack& b) {
    bool same = a.depth == b.depth;
    for (uint32_t level = 0; same && level < std::min(a.depth, riscv::CallStack::kKept); ++level) {
        same = a.calls[level] == b.calls[level];
    }
    return same;
}

void flip_waiter(Core& core, const Processor& processor) {
    uint8_t& waiters = core.waiters[static_cast<size_t>(processor.wait.kind)];
    waiters = static_cast<uint8_t>(waiters ^ 1U << static_cast<unsigned>(processor.id.risc));
}

}  // namespace

void Chip::intern_stack(Processor& processor) {
    const riscv::Hart& hart = processor.hart;
    if (!same_calls(hart.stack, processor.interned_stack)) {
        processor.interned_stack = hart.stack;
        processor.stack_id = stacks.intern(hart.stack);
    }
    processor.stack_changes = hart.stack.changes;
}

riscv::Bus Chip::bus_of(Processor& processor) {
    L1& l1 = memories.l1[processor.id.core];
    Core& core = cores[processor.id.core];
    return {.l1 = l1.bytes(),
            .l1_page_present = l1.page_flags(),
            .local = processor.local.data(),
            .local_bytes = static_cast<uint32_t>(processor.local.size()),
            .stack_limit = p150::kLocalMemoryBase + processor.kernel.image->globals_bytes,
            .report_l1_stores = observers.watch<BytesWritten>(),
            .deferred_stores = &core.deferred.stores_of(processor.id.risc),
            .log = observers.watch<L1Accessed>() ? &accesses : nullptr,
            .follower = processor.follower};
}

void Chip::apply_deferred(uint32_t core, Cycles time) {
    if (!observers.watch<BytesWritten>()) {
        cores[core].deferred.apply(memories.l1[core], time);
        return;
    }
    const DeferredWrites::Witness witness = [&](Risc risc, const riscv::TimedWrite& write, bool is_copy) {
        const Node& node = cores[core].node;
        observers.notify(BytesWritten{stacks.origin_at({write.tag}, {static_cast<uint8_t>(core), risc}, write.time),
                                      is_copy ? BytesWritten::Cause::Read : BytesWritten::Cause::Store,
                                      address_in(node, write.address.offset), write.bytes,
                                      address_in(node, write.word)});
    };
    cores[core].deferred.apply(memories.l1[core], time, &witness);
}

void Chip::block(Processor& processor, Wait wait) {
    processor.state = Processor::State::Blocked;
    processor.wait = wait;
    flip_waiter(cores[processor.id.core], processor);
    if (wait.watches_l1()) {
        ++cores[processor.id.core].word_waiters;
        watch_deferred_writes(processor.id.core);
    }
}

void Chip::watch_deferred_writes(uint32_t core) {
    for (const Processor& processor : cores[core].processors) {
        if (processor.state == Processor::State::Blocked && processor.wait.watches_l1()) {
            if (const Cycles due = cores[core].deferred.earliest_to(L1Addr{processor.wait.object}); due != kNever) {
                queue.push(due, {Event::Kind::WordDue, processor.id.core, 0, processor.wait.object});
            }
        }
    }
}

// A processor may have blocked ahead of the clock. One that rests in a loop goes on with that loop's next turn.
void Chip::wake(Processor& processor, Cycles time) {
    Core& core = cores[processor.id.core];
    const Cycles since = processor.hart.time;
    time = later(time, since);
    flip_waiter(core, processor);
    processor.state = Processor::State::Running;
    core.word_waiters -= processor.wait.watches_l1() ? 1U : 0U;
    if (processor.spin.count != 0) {
        const Cycles spin = std::exchange(processor.spin, Cycles{});
        time = since + spin * divide_up((time - since).count, spin.count);
    }
    if (time > since) {
        observers.notify(Stalled{origin_of(processor), time, &processor.wait});
    }
    if (is_compute(processor.id.risc) && !core.keeps_to_clock) {
        processor.hart.time = time;
        queue.push_urgent({Event::Kind::RunAhead, processor.id.core, static_cast<uint8_t>(processor.id.risc)});
    } else {
        resume(processor.id, time);
    }
}

void Chip::wake_word_waiters(uint32_t core, L1Addr address, uint32_t bytes) {
    for (Processor& processor : cores[core].processors) {
        const uint32_t word = processor.wait.object;
        if (processor.state == Processor::State::Blocked && processor.wait.watches_l1() &&
            word < address.offset + bytes && address.offset < word + 4) {
            wake(processor);
        }
    }
}

}  // namespace tensim
