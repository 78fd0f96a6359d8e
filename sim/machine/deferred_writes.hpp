// Writes to a core's own L1 that are known but not yet due: its processors' stores, and its local NOC reads.
//
// Queuing them with their cycle lets a processor run far ahead of the clock. Whoever touches that L1 first applies
// what is due, so each still takes effect in the clock's order, but costs no event.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "sim/memory/l1.hpp"
#include "sim/riscv/hart.hpp"

namespace tensim {

class DeferredWrites {
public:
    // The interpreter appends here. Call `note_stores` when it returns.
    std::vector<riscv::TimedWrite>& stores_of(Risc risc) { return streams_[stream_of(risc, 0)].writes; }
    void note_stores(Risc risc) { note(stream_of(risc, 0)); }

    // `copy.word` is the source address. A processor's copies on one NOC must come in order of time.
    void add_copy(Risc risc, uint32_t noc, const riscv::TimedWrite& copy) {
        riscv::append(streams_[stream_of(risc, 1 + noc)].writes, copy);
        earliest_ = std::min(earliest_, copy.time);
        pending_ |= 1U << stream_of(risc, 1 + noc);
    }

    template <typename Item, typename Convert>
    void add_copies(Risc risc, uint32_t noc, std::span<const Item> items, Convert copy_of) {
        std::vector<riscv::TimedWrite>& writes = streams_[stream_of(risc, 1 + noc)].writes;
        writes.resize(writes.size() + items.size());
        std::transform(items.begin(), items.end(), writes.end() - std::ssize(items), copy_of);
        note(stream_of(risc, 1 + noc));
    }

    [[nodiscard]] size_t room_for_copies(Risc risc, uint32_t noc) const {
        const size_t taken = streams_[stream_of(risc, 1 + noc)].writes.size();
        return riscv::kMaxDeferredWrites - std::min(taken, riscv::kMaxDeferredWrites);
    }

    // `kNever` if there is none.
    [[nodiscard]] Cycles earliest() const { return earliest_; }
    [[nodiscard]] Cycles earliest_to(L1Addr word) const;

    using Witness = std::function<void(Risc, const riscv::TimedWrite&, bool is_copy)>;

    // Shows each write that is not yet applied, in no order.
    void visit(const Witness& witness) const;

    // Applies every write that is due by `time`.
    void apply(L1& l1, Cycles time, const Witness* witness = nullptr);

private:
    static constexpr size_t kStreamsPerRisc = 1 + p150::kNocCount;

    // In order of time.
    struct Stream {
        std::vector<riscv::TimedWrite> writes;
        size_t done = 0;

        [[nodiscard]] Cycles next_time() const { return done < writes.size() ? writes[done].time : kNever; }
    };

    static size_t stream_of(Risc risc, size_t kind) { return static_cast<size_t>(risc) * kStreamsPerRisc + kind; }

    void note(size_t stream) {
        if (const Cycles next = streams_[stream].next_time(); next != kNever) {
            earliest_ = std::min(earliest_, next);
            pending_ |= 1U << stream;
        }
    }

    void apply_stream(size_t index, L1& l1, Cycles time, const Witness* witness);

    Cycles earliest_ = kNever;
    uint32_t pending_ = 0;  // One bit for each stream that is not empty.
    std::array<Stream, p150::kRiscsPerCore * kStreamsPerRisc> streams_;
};

}  // namespace tensim
