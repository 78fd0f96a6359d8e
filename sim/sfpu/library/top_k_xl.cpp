// Top-k over sequences of 512, 1,024 or 2,048 values. A sequence fills DEST's rows of 16, and its order runs down each
// column in turn. A fused value has its index in its low half. Otherwise the indices fill the slots that follow.
#include "sim/sfpu/library/top_k_xl.hpp"

#include "sim/numerics/fpu.hpp"
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kColumns = 16;
constexpr uint32_t kLowHalf = 0xFFFF;
constexpr uint32_t kChunkShift = 11;
constexpr uint32_t kSortingStep = 16;
constexpr uint32_t kNumberingStep = 2;
constexpr std::string_view kFused = "long fused sorting";
constexpr std::string_view kApart = "long sorting";
constexpr std::string_view kSeparating = "separating indices";

// Every call's first argument is the length of a sequence, and its second is a slot.
uint32_t length_of(Routine& r) {
    require_dest_bits(r, 32);
    if (r.arg(0) != 512 && r.arg(0) != 1024 && r.arg(0) != 2048) {
        Routine::refuse("with a K other than 512, 1024 or 2048");
    }
    return r.arg(0);
}

uint32_t slots_of(uint32_t length) { return (length + kElements - 1) / kElements; }

uint32_t cover_sequence(Routine& r) {
    r.cover(tabulate(length_of(r), [](uint32_t element) { return element; }));
    return r.arg(0);
}

void require_step(Routine& r, uint32_t entries) {
    if (r.stepping() != entries) {
        Routine::refuse("without its init, or after another init has changed the step through DEST");
    }
}

class Sequence {
public:
    Sequence(Routine& r, bool fused) : r_(r), length_(length_of(r)), rows_(length_ / kColumns), fused_(fused) {
        r.needs(fused ? kFused : kApart);
        if (!fused) {
            r.keep(kIndexTracking, r.recall(kIndexTracking));
        }
    }

    // Leaves runs of `longest` places, which alternate in direction within each `period`.
    void sort(uint32_t longest, uint32_t period, bool ascending) {
        for (uint32_t run = 2; run <= longest; run *= 2) {
            sort_bitonic_runs(run, ascending, run & (period - 1));
        }
    }

    // A run goes the other way if its places have the bit `reversing`.
    void sort_bitonic_runs(uint32_t run, bool ascending, uint32_t reversing = 0) {
        for (uint32_t distance = run / 2; distance > 0; distance /= 2) {
            const auto members = [&](bool high) {
                return tabulate(length_ / 2, [&](uint32_t pair) {
                    const uint32_t first = pair / distance * 2 * distance + pair % distance;
                    const bool rises = ascending != ((first & reversing) != 0);
                    const uint32_t place = rises == high ? first + distance : first;
                    return place % rows_ * kColumns + place / rows_;
                });
            };
            // The card first stores its floats, which flushes denormals, when it has ordered each row.
            order(members(true), members(false), distance == rows_, true);
        }
    }

    // A fused merge does not write the lesser values back.
    void merge() {
        const uint32_t second = slots_of(length_) * kElements * (fused_ ? 1 : 2);
        order(tabulate(length_, [](uint32_t element) { return element; }),
              tabulate(length_, [second](uint32_t element) { return second + element; }), true, !fused_);
    }

    [[nodiscard]] uint32_t length() const { return length_; }
    [[nodiscard]] uint32_t rows() const { return rows_; }

private:
    // Equal values stay where they are.
    void order(const Indices& highs, const Indices& lows, bool flush, bool keep_lows) {
        Ranked high = load(highs);
        Ranked low = load(lows);
        exchange(high, low);
        store(highs, high, flush);
        if (keep_lows) {
            store(lows, low, flush);
        }
    }

    Ranked load(const Indices& elements) {
        r_.cover(elements);
        return {r_.load(r_.arg(1)), fused_ ? Int() : r_.load_int(r_.arg(1) + slots_of(length_))};
    }

    void store(const Indices& elements, const Ranked& ranked, bool flush) {
        r_.cover(elements);
        if (flush && !fused_) {
            r_.store(r_.arg(1), ranked.value);
        } else {
            r_.store_int(r_.arg(1), bits(ranked.value));
        }
        if (!fused_) {
            r_.store_int(r_.arg(1) + slots_of(length_), ranked.index);
        }
    }

    Routine& r_;
    uint32_t length_;
    uint32_t rows_;
    bool fused_;
};

// fused
void init(Routine& r) {
    r.prepares(r.flag(0) ? kFused : kApart);
    r.set_stepping(kSortingStep);
    if (!r.flag(0)) {
        r.keep(kIndexTracking, Int());
    }
}

// length, slot, ascending, whether it stops at runs of 64
void sort(Routine& r) {
    Sequence sequence(r, true);
    require_step(r, kSortingStep);
    if (r.flag(3)) {
        sequence.sort(64, sequence.rows(), r.flag(2));
    } else {  // ttsim cannot give the lanes different directions.
        r.unverified("across columns");
        sequence.sort(sequence.length(), sequence.length(), r.flag(2));
    }
}

// length, slot, fused, ascending
void rebuild(Routine& r) {
    Sequence sequence(r, r.flag(2));
    if (r.flag(2)) {
        require_step(r, kSortingStep);
    }
    sequence.sort_bitonic_runs(sequence.length(), r.flag(3));
}

// CB, tile, slot, how many values are copied. The rest is what the adder makes of a source that is cleared to its
// least.
void pad_copy(Routine& r) {
    constexpr uint32_t kLeastInSource = 0xFFFF'E000;
    const uint32_t copied = r.arg(3);
    if (copied < kElements) {
        r.cover(tabulate(kElements - copied, [copied](uint32_t lane) { return copied + lane; }));
        r.store_int(r.arg(2), numerics::fpu_add(kLeastInSource, 0, 0, numerics::DestWidth::Bits32));
    }
}

// length, slot, chunk, whether elements are numbered as they are stored, and not by column and row
void add_indices(Routine& r) {
    require_step(r, kNumberingStep);
    const uint32_t chunk = (r.arg(2) & kLowHalf) << kChunkShift;
    const bool as_stored = r.flag(3);
    const Int indices = r.lane_constants(tabulate(cover_sequence(r), [=](uint32_t element) {
        return chunk | (as_stored ? element : column_of(element) << 6 | row_of(element));
    }));
    r.store_int(r.arg(1), r.load_int(r.arg(1)) | indices);
}

// length, and on the card not a slot but a count of DEST's rows
void remove_values(Routine& r) {
    r.spares({kIndexTracking}, kFused);
    if (r.arg(1) % 2 != 0 || r.arg(1) >= kElements) {
        Routine::refuse("with an idst that is odd or beyond DEST; the card takes it as a count of rows");
    }
    const uint32_t first = r.arg(1) / 2;
    r.cover(tabulate(length_of(r),
                     [first](uint32_t lane) { return element_of_lane(first + lane / kLanes, lane % kLanes); }));
    r.store_int(0, r.load_int(0) & kLowHalf);
}

// `widen` makes a whole index from the low half of a fused value.
template <typename Widen>
void separate(Routine& r, Widen widen) {
    r.needs(kSeparating);
    const uint32_t length = cover_sequence(r);
    const Int fused = r.load_int(r.arg(1));
    r.store_int(r.arg(1), fused & ~kLowHalf);
    r.store_int(r.arg(1) + slots_of(length), widen(fused & kLowHalf));
}

// the position of the group's number
void init_groups(Routine& r) {
    if (r.arg(0) > kLowHalf) {
        Routine::refuse("with a shift of more than 16 bits");
    }
    r.prepares(kSeparating);
    r.set_constant(0, Int(r.arg(0)));
}

// length, slot, group
void separate_with_group(Routine& r) {
    separate(r, [&r](Int index) { return index | shift(r.arg(2) & kLowHalf, bits(r.constant(0))); });
}

void init_decoding(Routine& r, uint32_t first_constant) {
    r.prepares(kSeparating);
    r.set_constant(0, Int(first_constant));
    r.set_constant(1, Int(0xF));
    r.set_constant(2, Int(1));
}

void init_with_base(Routine& r) { init_decoding(r, r.arg(0)); }

// From an element's column and row back to where it was stored.
Int stored_position(Routine& r, Int index) {
    const Int in_face = bits(r.constant(1));
    const Int bit = bits(r.constant(2));
    const Int in_tile =
        (index >> 6 & in_face) | (index & in_face) << 4 | (index >> 10 & bit) << 8 | (index >> 4 & bit) << 9;
    return r.arg(0) > kElements ? in_tile | (index >> 5 & bit) << 10 : in_tile;
}

void separate_with_base(Routine& r) {
    separate(r, [&r](Int index) { return stored_position(r, index) | bits(r.constant(0)); });
}

// length, slot, the index of the first chunk's start
void separate_with_chunks(Routine& r) {
    separate(r, [&r](Int index) {
        const Int chunk_start = (index & bits(r.constant(0))) >> std::countr_zero((1U << kChunkShift) / r.arg(0));
        return stored_position(r, index) | chunk_start | r.arg(2);
    });
}

void advance_base(Routine& r) {
    r.spares({}, kSeparating);
    r.set_constant(0, bits(r.constant(0)) + r.arg(0));
}

}  // namespace

constexpr Entry kLongSortInit{"topk_xl_init", init};
constexpr Entry kLongMerge{"topk_xl_merge", [](Routine& r) { Sequence(r, r.flag(2)).merge(); }};
constexpr Entry kLongRebuild{"topk_xl_rebuild", rebuild};
constexpr Entry kLongCopyPadding{"topk_xl_copy_tile", pad_copy};

std::span<const Entry> top_k_xl_entries() {
    static constexpr Entry kEntries[] = {
        {"topk_xl_local_sort", sort},
        {"topk_xl_local_sort_generic", sort},
        {"topk_xl_add_lsb_indices_init", [](Routine& r) { r.set_stepping(kNumberingStep); }},
        {"topk_xl_add_lsb_indices", add_indices},
        {"topk_xl_add_lsb_indices_rt", add_indices},
        {"topk_xl_remove_msb_values_init", [](Routine& r) { r.spares({kIndexTracking}); }, Thread::Pack},
        {"topk_xl_remove_msb_values", remove_values, Thread::Pack},
        {"topk_xl_separate_indices_init", init_groups},
        {"topk_xl_separate_indices", separate_with_group},
        {"topk_xl_separate_indices_row_major_init", init_with_base},
        {"topk_xl_separate_indices_row_major_init_upper", init_with_base},
        {"topk_xl_separate_indices_row_major_init_static", init_with_base},
        {"topk_xl_separate_indices_row_major_reinit", [](Routine& r) { r.prepares(kSeparating); }},
        {"topk_xl_separate_indices_row_major", separate_with_base},
        {"topk_xl_separate_indices_row_major_advance_chunk_base", advance_base},
        {"topk_xl_separate_indices_row_major_global_init", [](Routine& r) { init_decoding(r, 0xF800); }},
        {"topk_xl_separate_indices_row_major_global", separate_with_chunks},
        {"topk_xl_separate_indices_row_major_global_base", separate_with_chunks},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
