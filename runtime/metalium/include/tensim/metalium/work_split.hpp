// Deals units of work to cores. Unless `row_wise`, the cores are taken column by column.
#pragma once

#include <tuple>

#include "tensim/metalium/cores.hpp"

namespace tt::tt_metal {

CoreRangeSet num_cores_to_corerangeset(uint32_t count, CoreCoord grid_size, bool row_wise = false);
CoreRangeSet num_cores_to_corerangeset(CoreCoord start, uint32_t count, CoreCoord grid_size, bool row_wise = false);
CoreRangeSet num_cores_to_corerangeset_in_subcoregrids(CoreCoord start, uint32_t count, const CoreRangeSet& grids,
                                                       bool row_wise = false);

// The number of cores, all of them, those with more work, those with less, and the units for a core of each group.
std::tuple<uint32_t, CoreRangeSet, CoreRangeSet, CoreRangeSet, uint32_t, uint32_t> split_work_to_cores(
    CoreCoord grid_size, uint32_t units, bool row_wise = false);
std::tuple<uint32_t, CoreRangeSet, CoreRangeSet, CoreRangeSet, uint32_t, uint32_t> split_work_to_cores(
    const CoreRangeSet& grids, uint32_t units, bool row_wise = false);

// The largest up to `limit`, other than 5 and 7.
int find_max_divisor(uint32_t value, uint32_t limit);

}  // namespace tt::tt_metal
