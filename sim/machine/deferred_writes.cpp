#include "sim/machine/deferred_writes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tensim {
namespace {

// Constant lengths let the compiler inline the usual cases: a face row of bfloat16, and a word.
void land_copy(L1& l1, riscv::TimedWrite copy) {
    constexpr uint32_t kUsual = p150::kFaceSide * 2;
    if (copy.bytes == kUsual) {
        uint8_t* to = l1.span(copy.address, kUsual).data();
        std::array<uint8_t, kUsual> row{};
        std::memcpy(row.data(), l1.span(L1Addr{copy.word}, kUsual).data(), kUsual);
        std::memcpy(to, row.data(), kUsual);
    } else {
        uint8_t* to = l1.span(copy.address, copy.bytes).data();
        std::memmove(to, l1.span(L1Addr{copy.word}, copy.bytes).data(), copy.bytes);
    }
}

// A store is aligned, so it lies in the page of its first byte.
void land_store(L1& l1, const riscv::TimedWrite& store) {
    uint8_t* to = l1.span(store.address, 1).data();
    if (store.bytes == sizeof store.word) {
        std::memcpy(to, &store.word, sizeof store.word);
    } else {
        std::memcpy(to, &store.word, store.bytes);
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
    for (; copies && write != end && write->time <= time; ++write) {
        land_copy(l1, *write);
    }
    for (; write != end && write->time <= time; ++write) {
        land_store(l1, *write);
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
