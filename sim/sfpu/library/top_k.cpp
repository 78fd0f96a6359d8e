// Bitonic sorting. Each column of slots 0 and 1 is a sequence of 64 values, whose indices are in slots 2 and 3.
#include <algorithm>
#include <optional>

#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kPlaces = 64;
constexpr uint32_t kIndexSlot = 2;
constexpr uint32_t kLowHalf = 0xFFFF;
constexpr uint32_t kLastPhase = 29;
constexpr std::string_view kSorting = "sorting";

// The first argument of a sorting call. A stable sort puts the lower index of a tie first, when it sorts that way.
enum class Keys : uint8_t { Floats, StableAscending, StableDescending, Fused, Stamped };

// The calls that only convert keys leave the sort's setup alone. Like the card, they ignore `idst`.
void start_conversion(Routine& r, uint32_t mask) {
    require_dest_bits(r, 32);
    r.spares({kIndexTracking}, kSorting);
    r.set_constant(0, Int(mask));
}

uint32_t tag_mask(uint32_t tag_bits) { return (1U << std::min(tag_bits, 16U)) - 1; }

// A tag in the low bits of a key decides ties. It is inverted where the lower tag would otherwise lose.
Int orient_tag(Int key, uint32_t mask, bool largest) {
    return select(sign_set(key), largest ? key : key ^ mask, largest ? key ^ mask : key);
}

// Each sorting call starts with: keys, whether values are uint16 in 32-bit DEST, slot.
class Network {
public:
    explicit Network(Routine& r) : r_(r), keys_(static_cast<Keys>(std::min(r.arg(0), 4U))) {
        r.needs(kSorting);
        if (r.flag(1)) {
            r.set_constant(0, Int(kLowHalf));
            for (const uint32_t slot : {0U, 1U}) {
                r.store_int(slot, r.load_int(slot) & kLowHalf);
            }
        } else if (r.arg(2) != 0) {
            Routine::refuse("in a slot other than 0, where the card sorts only a quarter of the columns");
        }
        if (keys_ != Keys::Fused) {
            r.keep(kIndexTracking, r.recall(kIndexTracking));
        }
        if (is_stable()) {  // ttsim stops at a swap of index registers.
            r.unverified("with stable_sort");
        }
    }

    // ascending, last phase, first phase, the step before which to stop, the first step
    void sort() {
        const auto last = static_cast<int32_t>(r_.arg(4));
        const uint32_t first = r_.arg(5);
        if (first > kLastPhase || last > static_cast<int32_t>(kLastPhase) || r_.arg(7) > kLastPhase) {
            Routine::refuse("with a phase or step outside 0 to 29");
        }
        // Only phase 0 records the loads and stores of the others.
        r_.keep(kRecorded, first == 0 ? Float() : r_.recall(kRecorded));
        for (uint32_t phase = first; static_cast<int32_t>(phase) <= last; ++phase) {
            if (phase < 4) {
                sort_short_runs(phase, r_.flag(3));
            } else if (first == r_.arg(4)) {
                sort_long_runs(phase, r_.flag(3), r_.arg(7), r_.arg(6));
            } else {
                sort_long_runs(phase, r_.flag(3), phase + 1, 4);
            }
        }
        finish();
    }

    // whether the least go first, round, k, tag bits
    void merge() {
        r_.spares({kRecorded});
        const uint32_t k = r_.arg(5);
        const uint32_t run = run_length(k);
        const uint32_t distance = spacing(run, r_.arg(4));
        for (uint32_t pair = 0; pair < std::max((kPlaces >> r_.arg(4)) / (2 * run), 1U); ++pair) {
            for (uint32_t rank = 0; rank < run; ++rank) {
                const uint32_t place = 2 * pair * distance + rank;
                if (keys_ == Keys::Stamped) {
                    stamp(place, rank);
                    stamp(place + distance, rank ^ (2 * k - 1));
                }
                order(place, place + distance, r_.flag(3), false);
            }
        }
        finish();
    }

    // ascending, round, k, its logarithm, whether to skip the second sequence
    void rebuild() {
        const uint32_t log_k = r_.arg(6);
        if (log_k == 0 || log_k > kLastPhase || (log_k > 1 && log_k < 5 && r_.arg(5) != 1U << log_k)) {
            Routine::refuse("with a logk that does not suit k");
        }
        if (log_k >= 5) {
            sort_long_runs(log_k - 1, r_.flag(3), log_k, 4);
        } else if (log_k > 1) {
            rebuild_short_runs(r_.arg(5), r_.arg(4), r_.arg(7) % 2);
        }
        finish();
    }

private:
    [[nodiscard]] bool is_stable() const { return keys_ == Keys::StableAscending || keys_ == Keys::StableDescending; }
    [[nodiscard]] bool holds_floats() const { return keys_ != Keys::Fused && keys_ != Keys::Stamped && !r_.flag(1); }

    static uint32_t run_length(uint32_t k) {
        if (static_cast<int32_t>(k) < 4 || (k < kSide && !std::has_single_bit(k))) {
            Routine::refuse("with a k below 32 other than 4, 8 or 16");
        }
        return std::min(k, kSide);
    }

    // Each round of merging doubles the distance between the runs that are left.
    static uint32_t spacing(uint32_t run, uint32_t round) {
        if (round > 25) {
            Routine::refuse("with an m_iter outside 0 to 25");
        }
        return std::min(run << round, kSide);
    }

    Ranked& at(uint32_t place) {
        std::optional<Ranked>& row = rows_.at(place);
        if (!row) {
            row = {at_row(r_, place).load(0), keys_ == Keys::Fused ? Int() : r_.load_lane(kIndexSlot)};
        }
        return *row;
    }

    void stamp(uint32_t place, uint32_t rank) {
        const uint32_t mask = tag_mask(r_.arg(6));
        r_.set_constant(0, Int(mask));
        r_.set_constant(1, Int(2 * r_.arg(5) - 1));
        r_.set_constant(2, Int(~mask));
        Float& key = at(place).value;
        key = as_float(orient_tag((bits(key) & ~mask) | rank, mask, !r_.flag(3)));
    }

    // Some comparisons ascend by negating the test, and so swap equal values.
    void order(uint32_t first, uint32_t second, bool ascending, bool by_negation) {
        Ranked& high = at(ascending ? second : first);
        Ranked& low = at(ascending ? first : second);
        exchange(high, low, ascending && by_negation);
        if (is_stable()) {
            const auto number = [this](Int index) {
                return r_.wide() ? as_float(index) : Float(emit(LaneOp::LoadUInt16, index));
            };
            const Mask lower_is_high = number(high.index) < number(low.index);
            const Mask swap = (high.value == low.value) & (lower_is_high ^ Mask(keys_ == Keys::StableDescending));
            const Int index = select(swap, low.index, high.index);
            low.index = select(swap, high.index, low.index);
            high.index = index;
        }
    }

    void order_halves(uint32_t start, uint32_t distance, bool ascending, bool by_negation) {
        for (uint32_t place = start; place < start + distance; ++place) {
            order(place, place + distance, ascending, by_negation);
        }
    }

    // Sorts a run that rises and then falls.
    void sort_run(uint32_t start, uint32_t length, bool ascending) {
        for (uint32_t distance = length / 2; distance > 0; distance /= 2) {
            for (uint32_t block = start; block < start + length; block += 2 * distance) {
                order_halves(block, distance, ascending, length > 2);
            }
        }
    }

    // The values go back to DEST after each pass, which flushes denormals. Only the first pass can meet any.
    void end_pass() {
        for (std::optional<Ranked>& row : rows_) {
            if (row && holds_floats() && !flushed_) {
                row->value = Float(emit(r_.wide() ? LaneOp::StoreFp32 : LaneOp::StoreBf16, row->value));
            }
        }
        flushed_ = true;
    }

    // The runs alternate in direction. Those shorter than 16 start by descending, whatever the caller asks.
    void sort_short_runs(uint32_t phase, bool ascending) {
        const uint32_t length = 2U << phase;
        for (uint32_t run = 0; run < kPlaces / length; ++run) {
            sort_run(run * length, length, (run % 2 == 1) != (ascending && length == 16));
        }
        end_pass();
    }

    // Step 5 compares at a distance of 16, and any other at 32.
    void sort_long_runs(uint32_t phase, bool ascending, uint32_t first_step, uint32_t stop) {
        const auto ascends = [&](uint32_t place) { return ascending != (phase == 4 && place >= kSide); };
        for (uint32_t step = first_step; step > stop; --step) {
            const uint32_t distance = step == 5 ? 16 : 32;
            for (uint32_t start = 0; start < kPlaces; start += 2 * distance) {
                order_halves(start, distance, ascends(start), false);
            }
            end_pass();
        }
        for (uint32_t start = 0; start < kPlaces; start += 16) {
            sort_run(start, 16, ascends(start));
        }
        end_pass();
    }

    // The card takes 16 places at a time, so it may sort more runs than the round has left.
    void rebuild_short_runs(uint32_t k, uint32_t round, uint32_t skip_second) {
        const uint32_t distance = spacing(2 * k, round);
        const uint32_t wanted = std::max(kSide >> round, 2 * k) >> skip_second;
        const uint32_t runs = std::min(std::max(wanted, 16U) / k, kPlaces / distance);
        for (uint32_t run = 0; run < runs; ++run) {
            sort_run(run * distance, k, (run % 2 == 1) != (r_.flag(3) && k == 16));
        }
    }

    void finish() {
        end_pass();
        for (uint32_t place = 0; place < kPlaces; ++place) {
            if (const std::optional<Ranked>& row = rows_.at(place)) {
                at_row(r_, place).store_lane(0, bits(row->value));
                if (keys_ != Keys::Fused) {
                    r_.store_lane(kIndexSlot, row->index);
                }
            }
        }
    }

    Routine& r_;
    Keys keys_;
    std::array<std::optional<Ranked>, kPlaces> rows_;
    bool flushed_ = false;
};

// fused, whether it loads a mask of the tag, tag bits
void init(Routine& r) {
    r.prepares(kSorting);
    r.set_stepping(16);
    if (!r.flag(0)) {
        r.keep(kIndexTracking, Int());
    }
    if (r.flag(1)) {
        r.set_constant(0, Int(tag_mask(r.arg(2))));
    }
}

// largest
void fuse(Routine& r) {
    start_conversion(r, kLowHalf);
    for (const uint32_t slot : {0U, 1U}) {
        const Int value = r.load_int(slot);
        const Int index = r.load_int(kIndexSlot + slot) & kLowHalf;
        const Int tag = orient_tag((value & ~kLowHalf) | index, kLowHalf, r.flag(0));
        r.store_int(slot, value | tag);
    }
}

// largest, tiles
void defuse(Routine& r) {
    start_conversion(r, kLowHalf);
    if (r.arg(1) == 0 || r.arg(1) > kIndexSlot) {
        Routine::refuse("on other than one or two tiles");
    }
    for (uint32_t slot = 0; slot < r.arg(1); ++slot) {
        const Int key = r.load_int(slot);
        r.store_int(slot, key & ~kLowHalf);
        store_for_uint16_pack(r, kIndexSlot + slot, orient_tag(key, kLowHalf, r.flag(0)) & kLowHalf);
    }
}

Int positive_if_zero(Int x) { return select((x << 1) == 0, Int(), x); }

// largest, tag bits
void stamp_tile(Routine& r, uint32_t slot, uint32_t first_rank) {
    const uint32_t mask = tag_mask(r.arg(1));
    start_conversion(r, mask);
    r.spares({kRecorded}, kSorting);
    if (mask != kLowHalf) {
        r.set_constant(2, Int(~mask));
    }
    const Int ranks = r.lane_constants(tabulate(kElements, [first_rank](uint32_t element) {
        const uint32_t row = row_of(element);
        return ((first_rank & kLowHalf) | row % kBandRows) + (row & ~3U);
    }));
    r.store_int(slot, orient_tag(positive_if_zero(r.load_int(slot) & ~mask) | ranks, mask, r.flag(0)));
}

void stamp_both(Routine& r) {
    stamp_tile(r, 0, 0);
    stamp_tile(r, 1, kSide);
}

// whether it has work to do
void canonicalize_zeros(Routine& r) {
    r.spares({kIndexTracking, kRecorded}, kSorting);
    if (r.flag(0)) {
        start_conversion(r, ~numerics::kSignBit);
        for (const uint32_t slot : {0U, 1U}) {
            r.store_int(slot, positive_if_zero(r.load_int(slot)));
        }
    }
}

// slot, tag bits. On the card, any later slot means 1.
void strip_tags(Routine& r) {
    const uint32_t mask = ~tag_mask(r.arg(1));
    const uint32_t slot = std::min(r.arg(0), 1U);
    start_conversion(r, mask);
    r.spares({kRecorded}, kSorting);
    r.store_int(slot, r.load_int(slot) & mask);
}

// slot, the last slot that the card tells apart, whether it has work to do
void move_uint16_for_pack(Routine& r) {
    r.spares({kIndexTracking, kRecorded}, kSorting);
    if (r.flag(2)) {
        const uint32_t slot = std::min(r.arg(0), r.arg(1));
        start_conversion(r, kLowHalf);
        store_for_uint16_pack(r, slot, r.load_int(slot) & kLowHalf);
    }
}

void finalize_indices(Routine& r) {
    r.spares({kIndexTracking, kRecorded}, kSorting);
    store_for_uint16_pack(r, r.arg(0), r.load_int(r.arg(0)));
}

}  // namespace

std::span<const Entry> top_k_entries() {
    static constexpr Entry kEntries[] = {
        {"topk_tile_init", init},
        {"topk_local_sort", [](Routine& r) { Network(r).sort(); }},
        {"topk_merge", [](Routine& r) { Network(r).merge(); }},
        {"topk_rebuild", [](Routine& r) { Network(r).rebuild(); }},
        {"topk_fuse_tile", fuse},
        {"topk_defuse_tile", defuse},
        {"topk_stamp_local_positions", stamp_both},
        {"topk_stamp_tile_rank_range", [](Routine& r) { stamp_tile(r, r.arg(2), r.arg(3)); }},
        {"topk_canonicalize_negzero_values", canonicalize_zeros},
        {"topk_strip_rank_tags", strip_tags},
        {"topk_finalize_uint16_indices", finalize_indices},
        {"topk_uint16_prepare_value_tile_for_pack", move_uint16_for_pack},
        {"topk_uint16_move_dest_tile_to_pack_half", move_uint16_for_pack},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
