#include "sim/machine/deferred_writes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tensim {
namespace {

// The usual copy is a face row of bfloat16, which lies in one page.
[[gnu::always_inline]] inline void land_copy(L1& l1, uint8_t* bytes, const riscv::TimedWrite& copy) {
    constexpr uint32_t kUsual = p150::kFaceSide * 2;
    const uint32_t to = copy.address.offset;
    const uint32_t from = copy.word;
    if (copy.bytes == kUsual && (to | from) % kUsual == 0 && l1.has_page_of(to) && l1.has_page_of(from)) [[likely]] {
        if (to != from) {
            std::memcpy(bytes + to, bytes + from, kUsual);
        }
    } else {
        uint8_t* target = l1.span(copy.address, copy.bytes).data();
        std::memmove(target, l1.span(L1Addr{from}, copy.bytes).data(), copy.bytes);
    }
}

// A store is aligned, so it lies in the page of its first byte.
[[gnu::always_inline]] inline void land_store(L1& l1, uint8_t* bytes, const riscv::TimedWrite& store) {
    if (store.bytes == sizeof store.word && l1.has_page_of(store.address.offset)) [[likely]] {
        std::memcpy(bytes + store.address.offset, &store.word, sizeof store.word);
    } else {
        std::memcpy(l1.span(store.address, 1).data(), &store.word, store.bytes);
    }
}

}  // namespace

Cycles DeferredWrites::earliest_to(L1Addr word) const {
    Cycles earliest = kNever;
    for (const Stream& stream : streams_) {
        for (const riscv::TimedWrite& write : std::span(stream.writes).subspan(stream.done)) {
            if (write.address.offset < word.offset + 4 && word.offset < write.address.offset + write.bytes) {
                earliest = std::min(earliest, write.time);
            }
        }
    }
    return earliest;
}

void DeferredWrites::visit(const Witness& witness) const {
    for (size_t index = 0; index < streams_.size(); ++index) {
        for (const riscv::TimedWrite& write : std::span(streams_[index].writes).subspan(streams_[index].done)) {
            witness(static_cast<Risc>(index / kStreamsPerRisc), write, index % kStreamsPerRisc != 0);
        }
    }
}

void DeferredWrites::apply_stream(size_t index, L1& l1, Cycles time, const Witness* witness) {
    Stream& stream = streams_[index];
    const bool copies = index % kStreamsPerRisc != 0;
    const auto first = stream.writes.begin();
    auto write = first + static_cast<ptrdiff_t>(stream.done);
    const auto end = stream.writes.end();
    uint8_t* const bytes = l1.bytes();
    for (; copies && write != end && write->time <= time; ++write) {
        land_copy(l1, bytes, *write);
    }
    for (; write != end && write->time <= time; ++write) {
        land_store(l1, bytes, *write);
    }
    if (witness != nullptr) {
        std::for_each(first + static_cast<ptrdiff_t>(stream.done), write, [&](const riscv::TimedWrite& applied) {
            (*witness)(static_cast<Risc>(index / kStreamsPerRisc), applied, copies);
        });
    }
    stream.done = static_cast<size_t>(write - first);
    if (2 * stream.done >= stream.writes.size()) {
        stream.writes.erase(first, write);
        stream.done = 0;
    }
    pending_ &= stream.writes.empty() ? ~(1U << index) : ~0U;
}

void DeferredWrites::apply(L1& l1, Cycles time, const Witness* witness) {
    for (;;) {
        size_t first = 0;
        Cycles second = kNever;
        earliest_ = kNever;
        for (uint32_t rest = pending_; rest != 0; rest &= rest - 1) {
            const auto index = static_cast<size_t>(std::countr_zero(rest));
            const Cycles next = streams_[index].next_time();
            first = next < earliest_ ? index : first;
            second = std::min(second, std::max(next, earliest_));
            earliest_ = std::min(earliest_, next);
        }
        if (pending_ == 0 || earliest_ > time) {
            return;
        }
        apply_stream(first, l1, std::min(time, second), witness);
    }
}

}  // namespace tensim
