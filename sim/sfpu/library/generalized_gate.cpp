// Chooses 8 of the 256 experts in a face, where each pair of columns is a group: from the four groups whose two best
// add up to most, or from all. The result is in the first row.
#include <algorithm>

#include "sim/sfpu/library/experts.hpp"
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

using namespace experts;

constexpr uint32_t kFaceElements = kColumns * kColumns;
constexpr uint32_t kFields = 3;
constexpr std::string_view kSingleRows = "with its moves of single rows";

enum class Choice : uint8_t { ByGroups, FromAll, Run, Softmax };

// The face of SrcB through which rows are turned into columns. What one turn leaves there shows in the next.
class Turntable {
public:
    explicit Turntable(Routine& r) : r_(r) {}

    void take(uint32_t slot, uint32_t first_row, uint32_t rows, uint32_t first_place, uint32_t spacing = 1) {
        Indices elements(kFaceElements, first_row * kColumns);
        Indices taken(kFaceElements);
        for (uint32_t element = 0; element < rows * kColumns; ++element) {
            const uint32_t lane = (first_place + element / kColumns * spacing) * kColumns + element % kColumns;
            elements.at(lane) += element;
            taken.at(lane) = ~0U;
        }
        r_.cover(elements);
        face_ = select(Mask(r_.lane_constants(taken)), r_.load_lane(slot), face_);
    }

    void give(uint32_t slot, uint32_t first_row, uint32_t rows, uint32_t first_place, uint32_t spacing = 1) {
        r_.cover(tabulate(rows * kColumns, [=](uint32_t element) { return first_row * kColumns + element; }));
        r_.store_lane(slot, pick(rows * kColumns, [=](uint32_t element) {
                          return (first_place + element / kColumns * spacing) * kColumns + element % kColumns;
                      }));
    }

    void turn() {
        face_ = pick(kFaceElements, [](uint32_t lane) { return lane % kColumns * kColumns + lane / kColumns; });
    }

    // Only the first column can reach a later call's output.
    void keep() {
        r_.keep(kRecorded, pick(kLanes, [](uint32_t lane) { return lane % kColumns * kColumns; }));
    }
    void recall() {
        face_ = r_.permute(bits(r_.recall(kRecorded)),
                           tabulate(kFaceElements, [](uint32_t lane) { return lane / kColumns; }));
    }

    void move_band(uint32_t from, uint32_t to, uint32_t by_way_of) {
        for (uint32_t slot = 0; slot < kFields; ++slot) {
            take(slot, from, kBandRows, by_way_of);
            give(slot, to, kBandRows, by_way_of);
        }
    }

    // Between a column for each group and a row for each.
    void groups_to_rows() {
        for (uint32_t slot = 0; slot <= kScratch; ++slot) {
            take(slot, 0, 8, 0, 2);
            turn();
            give(slot, 0, 8, 0, 2);
        }
    }

    void four_groups_to_columns(uint32_t first_row) {
        for (uint32_t slot = 0; slot < kFields; ++slot) {
            take(slot, first_row, kBandRows, 0);
            take(slot, first_row, kBandRows, kColumns - kBandRows);
            turn();
            give(slot, 0, 8, 0, 2);
        }
    }

    void first_column_to_row(uint32_t slots) {
        for (uint32_t slot = 0; slot < std::min(slots, kFields); ++slot) {
            take(slot, 0, 8, 0);
            turn();
            give(slot, 0, 1, 0);
        }
    }

private:
    template <typename Function>
    Int pick(uint32_t lanes, Function from) {
        return r_.permute(face_, tabulate(lanes, from));
    }

    Routine& r_;
    Int face_;
};

// A kernel names four rows of even or odd columns as the vector unit addresses them.
Strip band_at(uint32_t address) {
    if (address % 2 != 0 || address >= kElements / kColumns) {
        Routine::refuse("with an offset that is odd or outside its tile");
    }
    return {address / kBandRows * kBandRows, address / 2 % 2};
}

Ranks band_of(Sixteen& ranks, size_t band) { return Ranks(ranks.all).subspan(band * kBandRows, kBandRows); }

void store_run(Routine& r, Sixteen& ranks, uint32_t first_address, uint32_t second_address) {
    store(r, band_of(ranks, 0), band_at(first_address));
    store(r, band_of(ranks, 1), band_at(second_address));
}

// Of a run that rises and then falls. The lesser eight are ordered only within fours.
void sort_best_eight(Sixteen& ranks, bool ascending = false) {
    order_halves(ranks.all, ascending);
    order_halves(ascending ? ranks.upper() : ranks.lower(), ascending);
    for (size_t band = 0; band < 4; ++band) {
        sort_bitonic(band_of(ranks, band), ascending);
    }
}

// The card parks scores and indices as words of 32 bits in the scratch slot, which at that width is slot 6.
void park(Routine& r, Ranks eight) {
    for (uint32_t rank = 0; rank < eight.size(); ++rank) {
        at(r, kEven + rank).store(kKeys, eight[rank].value);
        r.store_lane(2 * kScratch, eight[rank].index & numerics::kBf16Mask);
        at(r, kEven + 8 + rank).store_uint16(2 * kScratch, eight[rank].index & 0xFFFF);
    }
}

void rank_within_groups(Routine& r) {
    Sixteen even;
    Sixteen odd;
    load(r, even.all, kEven);
    load(r, odd.all, kOdd);
    sort_eights(even);
    sort_best_eight(even);
    park(r, even.lower());
    sort_eights(odd);
    sort_best_eight(odd, true);
    std::ranges::copy(odd.upper(), even.upper().begin());
    sort_best_eight(even);
    store(r, even.lower(), kEven);
    const Float best_two = even.all[0].value + even.all[1].value;
    for (uint32_t row = 0; row < 8; ++row) {
        at(r, kEven + row).store(kScratch, best_two);
    }
}

void rank_groups(Routine& r) {
    Sixteen ranks;
    load(r, ranks.lower(), kEven);
    for (uint32_t row = 0; row < 8; ++row) {
        const Float sum = at(r, kEven + row).load(kScratch);
        ranks.upper()[row] = {sum, bits(ranks.lower()[row].value)};
        ranks.lower()[row].value = sum;
    }
    sort_fours(ranks.all);
    sort_bitonic(ranks.lower());
    sort_bitonic(ranks.upper());
    for (uint32_t row = 0; row < kBandRows; ++row) {
        ranks.lower()[row].value = as_float(ranks.upper()[row].index);
    }
    store(r, band_of(ranks, 0), kEven);
}

// The first four columns are sorted. Their best eight end up in the third, in no order.
Sixteen merge_four_columns(Routine& r) {
    Sixteen ranks;
    load(r, ranks.lower(), kEven);
    load(r, ranks.upper(), kOdd);
    std::ranges::reverse(ranks.upper());
    sort_best_eight(ranks);
    park(r, ranks.lower());
    rotate_ranks(r, ranks.lower(), ranks.upper(), 1);
    std::ranges::reverse(ranks.upper());
    order_halves(ranks.all);
    return ranks;
}

Sixteen merge_two_runs(Routine& r) {
    Sixteen ranks;
    for (uint32_t band = 0; band < 4; ++band) {
        load(r, band_of(ranks, band), band_at(2 * band));
    }
    sort_eights(ranks);
    sort_best_eight(ranks);
    return ranks;
}

// The total passes through the scratch slot, which cuts it to 16 bits, above three sums that nothing uses.
void normalize(Routine& r, Sixteen& ranks, Float epsilon, Float scale) {
    const auto score = [&r](uint32_t row) { return at(r, kEven + row).load(kScores); };
    const auto sum_of_keys = [](Ranks band) {
        return sum_of_four(band[0].value, band[1].value, band[2].value, band[3].value);
    };
    const std::array sums{sum_of_scores(r, 8), sum_of_four(score(4), score(5), score(6), score(7)),
                          sum_of_keys(band_of(ranks, 2)), sum_of_keys(band_of(ranks, 3))};
    for (uint32_t row = 0; row < sums.size(); ++row) {
        at(r, kEven + row).store(kScratch, sums.at(row));
    }
    init_reciprocal_unless_approx(r);
    const Float total = at(r, kEven).load(kScratch) + epsilon;
    scale_scores(r, 8, reciprocal(r, total, r.approx() ? 0 : 2) * scale);
}

void finish_from_runs(Routine& r, Choice choice, uint32_t chosen, Float epsilon, Float scale) {
    if (choice == Choice::Softmax) {  // Its exponential runs while swaps still move indices, and so other registers.
        Routine::refuse("with output_softmax");
    }
    Sixteen ranks = merge_two_runs(r);
    store(r, ranks.lower(), kEven);
    for (uint32_t row = kBandRows; row < 8 && chosen < 8; ++row) {
        for (const uint32_t slot : {kScores, kIndices}) {  // Even an index is stored as a float, and so may be flushed.
            at(r, kEven + row);
            r.store(slot, row < chosen ? r.load(slot) : Float());
        }
    }
    normalize(r, ranks, epsilon, scale);
}

// Leaves the best eight of each four groups as two runs.
void merge_all_groups(Routine& r, Turntable& table) {
    table.move_band(4, 8, 0);
    table.four_groups_to_columns(0);
    Sixteen ranks = merge_four_columns(r);
    store_run(r, ranks, 0, 2);
    table.move_band(0, 12, 4);
    table.move_band(8, 4, 8);
    table.four_groups_to_columns(4);
    ranks = merge_four_columns(r);
    store_run(r, ranks, 4, 6);
    table.move_band(12, 0, 12);
}

// two CBs, the stage, a `Choice`, a run's two addresses, what is added to its indices, how many to choose, how many
// slots to turn, epsilon, and two scales
void gate(Routine& r) {
    require_dest_bits(r, 16);
    r.unverified(kSingleRows);
    const auto choice = static_cast<Choice>(r.arg(3) % 4);
    Turntable table(r);
    rank_within_groups(r);
    table.groups_to_rows();
    if (choice == Choice::ByGroups) {
        rank_groups(r);
        table.four_groups_to_columns(0);
        Sixteen ranks = merge_four_columns(r);
        store_without_keys(r, ranks.lower(), kEven);
        normalize(r, ranks, r.float_arg(9), r.float_arg(10) * r.float_arg(11));
        table.first_column_to_row(r.arg(8));
        return;
    }
    merge_all_groups(r, table);
    if (choice != Choice::Run) {
        finish_from_runs(r, choice, r.arg(7), r.float_arg(9), r.float_arg(10));
        table.first_column_to_row(kFields);
        return;
    }
    Sixteen ranks = merge_two_runs(r);
    for (Ranked& rank : ranks.lower()) {
        rank.index = (rank.index & numerics::kBf16Mask) | ((rank.index + r.arg(6)) & 0xFFFF);
    }
    store_run(r, ranks, r.arg(4), r.arg(5));
    table.keep();
}

void output(Routine& r) {
    require_dest_bits(r, 16);
    r.unverified(kSingleRows);
    Turntable table(r);
    table.recall();
    table.first_column_to_row(kFields);
}

// a `Choice`, how many to choose, epsilon, scale
void finish_and_output(Routine& r) {
    finish_from_runs(r, static_cast<Choice>(r.arg(0) % 4), r.arg(1), r.float_arg(2), r.float_arg(3));
    output(r);
}

// the two addresses of the run, and the two that it goes to
void relocate_run(Routine& r) {
    r.spares({kRecorded});
    Sixteen ranks;
    load(r, band_of(ranks, 0), band_at(r.arg(0)));
    load(r, band_of(ranks, 1), band_at(r.arg(1)));
    store_run(r, ranks, r.arg(2), r.arg(3));
}

// the two addresses in the scratch slot, the two that they go to, and the field: keys, indices or scores
void place_field(Routine& r) {
    require_dest_bits(r, 16);
    r.spares({kRecorded});
    const uint32_t slot = kKeys - std::min(r.arg(4), kKeys);
    for (uint32_t row = 0; row < 8; ++row) {
        const uint32_t band = row / kBandRows;
        const Float value = at(r, band_at(r.arg(band)) + row % kBandRows).load(kScratch);
        at(r, band_at(r.arg(2 + band)) + row % kBandRows);
        if (slot == kKeys) {
            r.store(slot, value);
        } else {
            r.store_lane(slot, bits(value));
        }
    }
}

}  // namespace

constexpr Entry kGeneralizedGate{"generalized_moe_gate", gate};
constexpr Entry kGateFinish{"generalized_moe_gate_combine_finalize", finish_and_output};
constexpr Entry kGateOutput{"generalized_moe_gate_step2_only", output};

std::span<const Entry> generalized_gate_entries() {
    static constexpr Entry kEntries[] = {
        {"generalized_moe_gate_combine_init", plain_init},
        {"generalized_moe_gate_relocate_run", relocate_run},
        {"generalized_moe_gate_place_field_from_interm", place_field},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
