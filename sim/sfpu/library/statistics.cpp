// The running mean and variance of each column, by Welford's method or in two passes.
#include <algorithm>

#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kMean = 4;  // In the first of two passes, the anchor from which the values are measured.
constexpr uint32_t kSum = 5;   // Of squared deviations, or in a first pass of deviations.
constexpr uint32_t kOddSum = 6;
constexpr uint32_t kAnchor = 7;
constexpr std::string_view kWelford = "Welford's update";
constexpr uint32_t kAnchorGroup = 1;

// A group's state lies in the even columns of four rows of a face, in the register's own order.
Routine& at_group(Routine& r, uint32_t group) { return at_entry(r, 2 * group); }

void spare_all(Routine& r) { r.spares({kMean, kSum, kOddSum, kAnchor}, kWelford); }

Float whole_sum(Routine& r, bool dual) { return dual ? r.recall(kSum) + r.recall(kOddSum) : r.recall(kSum); }

void save(Routine& r, uint32_t group, Float mean, Float sum) {
    at_group(r, group).store(r.arg(0), mean);
    r.store(r.arg(0) + 1, sum);
    r.keep(kMean, mean);
    r.keep(kSum, sum);
}

void restore(Routine& r, uint32_t group) {
    r.keep(kMean, at_group(r, group).load(r.arg(0)));
    r.keep(kSum, r.load(r.arg(0) + 1));
}

// The three rows below it become zero.
void store_in_row(Routine& r, uint32_t slot, uint32_t row, Float value) {
    for (uint32_t below = 0; below < kBandRows; ++below) {
        at_row(r, row + below).store(slot, below == 0 ? value : 0.0F);
    }
}

void clear(Routine& r) {
    spare_all(r);
    r.keep(kMean, Float());
    r.keep(kSum, Float());
}

// whether to preserve the statistics
void init(Routine& r) {
    r.prepares(kWelford);
    spare_all(r);
    if (!r.flag(0)) {
        clear(r);
    }
}

// slot, first row, rows, and for each of at most eight rows the reciprocal of its count
void update(Routine& r) {
    r.needs(kWelford);
    Float mean = r.recall(kMean);
    Float sum = r.recall(kSum);
    for (uint32_t index = 0; index < std::min(r.arg(2), 8U); ++index) {
        const Float x = at_row(r, (r.arg(1) + index) % kSide).load(r.arg(0));
        const Float deviation = x - mean;
        mean = mad(deviation, r.float_arg(3 + index), mean);
        sum = mad(deviation, x - mean, sum);
    }
    r.keep(kMean, mean);
    r.keep(kSum, sum);
}

// slot, group
void save_state(Routine& r) {
    spare_all(r);
    save(r, r.arg(1), r.recall(kMean), r.recall(kSum));
}

// slot, group
void restore_state(Routine& r) {
    spare_all(r);
    restore(r, r.arg(1));
}

// slot, the group to save, the group to restore
void switch_group(Routine& r) {
    save_state(r);
    restore(r, r.arg(2));
}

// slot, reciprocal, group
void finalize_to_face(Routine& r) {
    r.spares({kOddSum}, kWelford);
    save(r, r.arg(2), r.recall(kMean), r.float_arg(1) * r.recall(kSum));
}

// slot, reciprocal, dual sums, whether to store the mean
void finalize_to_row(Routine& r) {
    r.spares({}, kWelford);
    if (r.flag(3)) {
        store_in_row(r, r.arg(0), 0, r.recall(kMean));
    }
    store_in_row(r, r.arg(0) + 1, 0, whole_sum(r, r.flag(2)) * r.float_arg(1));
}

void two_pass_clear(Routine& r) {
    clear(r);
    r.keep(kOddSum, Float());
}

// slot, first row, rows, dual sums, whether to sum squares, whether the first row is the anchor
void two_pass_update(Routine& r) {
    const uint32_t first = r.arg(1);
    const uint32_t end = std::min(first + r.arg(2), kSide);
    const bool dual = r.flag(3);
    const bool squares = r.flag(4);
    const bool starts = r.flag(5) && !squares;
    if (first >= end || dual || !squares) {
        r.spares({kOddSum});
    }
    r.spares({kMean, kSum, kAnchor}, kWelford);
    if (first >= end) {
        return;
    }
    const Float centre = starts ? at_row(r, first).load(r.arg(0)) : r.recall(kMean);
    std::array<Float, 2> sums{};
    const uint32_t count = dual ? 2 : 1;
    for (uint32_t which = 0; which < count && !starts; ++which) {
        sums.at(which) = r.recall(kSum + which);
    }
    for (uint32_t row = first; row < end; ++row) {
        const Float deviation = at_row(r, row).load(r.arg(0)) - centre;
        Float& sum = sums.at(row % count);
        sum = squares ? mad(deviation, deviation, sum) : sum + deviation;
    }
    r.keep(kMean, centre);
    for (uint32_t which = 0; which < count; ++which) {
        r.keep(kSum + which, sums.at(which));
    }
}

// reciprocal, dual sums, whether to retain the anchor
void two_pass_finish_mean(Routine& r) {
    r.spares({}, kWelford);
    const Float anchor = r.recall(kMean);
    r.keep(kMean, mad(whole_sum(r, r.flag(1)), r.float_arg(0), anchor));
    r.keep(kSum, Float());
    r.keep(kOddSum, Float());
    if (r.flag(2)) {
        r.keep(kAnchor, anchor);
    }
}

void end_pass(Routine& r, uint32_t group, Float mean, Float sum) {
    r.spares({}, kWelford);
    save(r, group, mean, sum);
    r.keep(kOddSum, Float());
}

// slot, dual sums
void two_pass_save(Routine& r) {
    spare_all(r);
    const Float mean = r.recall(kMean);
    end_pass(r, 0, mean, whole_sum(r, r.flag(1)));
}

// slot, reciprocal, dual sums, group
void two_pass_finalize_to_face(Routine& r) {
    spare_all(r);
    const Float mean = r.recall(kMean);
    end_pass(r, r.arg(3), mean, whole_sum(r, r.flag(2)) * r.float_arg(1));
}

// slot, reciprocal, dual sums. Row 16 gets what must be added to `x - anchor` to centre it.
void two_pass_finalize_split(Routine& r) {
    r.spares({}, kWelford);
    const Float anchor = r.recall(kAnchor);
    store_in_row(r, r.arg(0), 0, anchor);
    store_in_row(r, r.arg(0), 16, anchor - r.recall(kMean));
    store_in_row(r, r.arg(0) + 1, 0, whole_sum(r, r.flag(2)) * r.float_arg(1));
}

template <uint32_t kGroup>
void save_anchor(Routine& r) {
    spare_all(r);
    at_group(r, kGroup).store(r.arg(0), r.recall(kAnchor));
}

template <uint32_t kGroup>
void restore_anchor(Routine& r) {
    spare_all(r);
    r.keep(kAnchor, at_group(r, kGroup).load(r.arg(0)));
}

// slot, the reciprocal of the total count, dual sums, the block's count. Chan's rule merges the block with the state.
void two_pass_combine_block(Routine& r) {
    const Float count = r.float_arg(3);
    const Float share = r.float_arg(1) * count;
    const Float old_mean = at_group(r, 0).load(r.arg(0));
    const Float old_sum = r.load(r.arg(0) + 1);
    const Float step = r.recall(kMean) - old_mean;
    const Float between = step * step * mad(share, -count, count);
    end_pass(r, 0, mad(step, share, old_mean), old_sum + whole_sum(r, r.flag(2)) + between);
}

// Each group of lanes is summed in a tree, and then the four groups in order.
Float sum_of_lanes(Routine& r, Float value) {
    const Float groups = fold_groups(r, value, kLanes, {4, 2, 1}, sum_of);
    const auto group = [&](uint32_t which) {
        return r.permute(groups,
                         tabulate(kLanes, [which](uint32_t lane) { return which * kGroupLanes + lane % kGroupLanes; }));
    };
    return group(0) + group(1) + group(2) + group(3);
}

// Returns the value as DEST has kept it.
Float store_in_band(Routine& r, uint32_t slot, uint32_t group, Float value) {
    at_entry(r, 2 * group + 1).store(slot, value);
    at_group(r, group).store(slot, value);
    return r.load(slot);
}

// slot, reciprocal, dual sums, group, whether to average the variance. It pools the 32 columns, about the first's mean.
void two_pass_finalize_and_combine(Routine& r) {
    constexpr float kPerLane = 1.0F / kLanes;
    r.spares({}, kWelford);
    const uint32_t scratch = r.arg(0) + 2;
    const Float means = r.recall(kMean);
    const Float anchor = r.permute(means, Indices(kLanes, 0)) + 0.0F;
    const Float offsets = means - anchor;
    const Float mean_offset = sum_of_lanes(r, offsets) * kPerLane;
    const Float within = sum_of_lanes(r, whole_sum(r, r.flag(2)) * r.float_arg(1));
    const Float stored_anchor = store_in_band(r, scratch, kAnchorGroup, anchor);
    const Float spread = store_in_band(r, scratch, 0, offsets) - mean_offset;
    store_in_band(r, r.arg(0), r.arg(3), mean_offset + stored_anchor);
    // Only the first row gets the variance between the columns.
    const Mask first_row = r.lane_constants(tabulate(kLanes, [](uint32_t lane) { return lane / kGroupLanes; })) == 0;
    const Float variance = select(first_row, sum_of_lanes(r, spread * spread) + within, 0.0F);
    store_in_band(r, r.arg(0) + 1, r.arg(3), r.flag(4) ? variance * kPerLane : variance);
}

}  // namespace

std::span<const Entry> statistics_entries() {
    static constexpr Entry kEntries[] = {
        {"welford_init", init},
        {"welford_clear", clear},
        {"welford_update", update},
        {"welford_update_rows", update},
        {"welford_save_state", save_state},
        {"welford_restore_state", restore_state},
        {"welford_finalize_to_row", finalize_to_row},
        {"welford_finalize_to_face", finalize_to_face},
        {"two_pass_stats_init_shifted", plain_init},
        {"two_pass_stats_clear", two_pass_clear},
        {"two_pass_stats_update_rows", two_pass_update},
        {"two_pass_stats_update_shifted_rows", two_pass_update},
        {"two_pass_stats_finish_shifted_mean", two_pass_finish_mean},
        {"two_pass_stats_save_state", two_pass_save},
        {"two_pass_stats_switch_group", switch_group},
        {"two_pass_stats_save_anchor", save_anchor<0>},
        {"two_pass_stats_restore_anchor", restore_anchor<0>},
        {"two_pass_stats_save_anchor_to_state", save_anchor<kAnchorGroup>},
        {"two_pass_stats_restore_anchor_from_state", restore_anchor<kAnchorGroup>},
        {"two_pass_stats_combine_block", two_pass_combine_block},
        {"two_pass_stats_finalize_to_row", finalize_to_row},
        {"two_pass_stats_finalize_split_mean_to_row", two_pass_finalize_split},
        {"two_pass_stats_finalize_to_face", two_pass_finalize_to_face},
        {"two_pass_stats_finalize_and_combine_to_face", two_pass_finalize_and_combine},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
