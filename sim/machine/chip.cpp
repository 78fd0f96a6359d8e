#include "sim/machine/chip.hpp"

#include <algorithm>

namespace tensim {
namespace {

bool same_calls(const riscv::CallStack& a, const riscv::CallStack& b) {
    bool same = a.depth == b.depth;
    for (uint32_t level = 0; same && level < std::min(a.depth, riscv::CallStack::kKept); ++level) {
        same = a.calls[level] == b.calls[level];
    }
    return same;
}

}  // namespace

Origin Chip::origin_of(Processor& processor) {
    const riscv::Hart& hart = processor.hart;
    if (!same_calls(hart.stack, processor.interned_stack)) {
        processor.interned_stack = hart.stack;
        processor.stack_id = stacks.intern(hart.stack);
    }
    return {hart.time, hart.pc, processor.stack_id, processor.id};
}

riscv::Bus Chip::bus_of(Processor& processor) {
    L1& l1 = memories.l1[processor.id.core];
    Core& core = cores[processor.id.core];
    const bool watched = core.word_waiters != 0;
    return {.l1 = l1.bytes(),
            .l1_page_present = l1.page_flags(),
            .local = processor.local.data(),
            .local_bytes = static_cast<uint32_t>(processor.local.size()),
            .stack_limit = p150::kLocalMemoryBase + processor.kernel.image->globals_bytes,
            .report_l1_stores = watched || observers.watch<BytesWritten>(),
            .deferred_stores = watched ? nullptr : &core.deferred.stores_of(processor.id.risc),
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

void Chip::block(Processor& processor, const Wait& wait) {
    processor.state = Processor::State::Blocked;
    processor.wait = wait;
    if (wait.is_on_word()) {
        ++cores[processor.id.core].word_waiters;
        watch_deferred_writes(processor.id.core);
    }
}

void Chip::watch_deferred_writes(uint32_t core) {
    for (const Processor& processor : cores[core].processors) {
        if (processor.state == Processor::State::Blocked && processor.wait.is_on_word()) {
            if (const Cycles due = cores[core].deferred.earliest_to(L1Addr{processor.wait.object}); due != kNever) {
                queue.push(due, {Event::Kind::WordDue, processor.id.core, 0, processor.wait.object});
            }
        }
    }
}

void Chip::wake(Processor& processor) {
    processor.state = Processor::State::Running;
    cores[processor.id.core].word_waiters -= processor.wait.is_on_word() ? 1U : 0U;
    resume(processor.id, now);
}

void Chip::wake(uint32_t core, Wait::Kind kind, uint32_t object) {
    for (Processor& processor : cores[core].processors) {
        if (processor.state == Processor::State::Blocked && processor.wait.kind == kind &&
            processor.wait.object == object) {
            wake(processor);
        }
    }
}

void Chip::wake_word_waiters(uint32_t core, L1Addr address, uint32_t bytes) {
    for (Processor& processor : cores[core].processors) {
        const uint32_t word = processor.wait.object;
        if (processor.state == Processor::State::Blocked && processor.wait.is_on_word() &&
            word < address.offset + bytes && address.offset < word + 4) {
            wake(processor);
        }
    }
}

}  // namespace tensim
