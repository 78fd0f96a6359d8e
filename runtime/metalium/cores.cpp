#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/metalium/chip.hpp"
#include "tensim/metalium/work_split.hpp"

namespace tensim::metalium {

std::string text_of(const metal::CoreCoord& value) { return value.str(); }
std::string text_of(const metal::CoreRange& value) { return value.str(); }
std::string text_of(const metal::CoreRangeSet& value) { return value.str(); }

tensim::CoreCoord core_of(const metal::CoreCoord& core) {
    const auto narrow = [](size_t value) { return static_cast<uint32_t>(std::min<size_t>(value, UINT32_MAX)); };
    return {narrow(core.x), narrow(core.y)};
}

CoreSet core_set_of(const metal::CoreRangeSet& cores) {
    CoreSet set;
    for (const metal::CoreRange& range : cores.ranges()) {
        set.push_back({core_of(range.start_coord), core_of(range.end_coord)});
    }
    return set;
}

metal::CoreRangeSet set_of(const AnyCores& cores) {
    return std::visit([](const auto& some) { return metal::CoreRangeSet(some); }, cores);
}

}  // namespace tensim::metalium

namespace tt::tt_metal {
namespace {

using tensim::metalium::refuse;

// Far more than any chip has. A coordinate that has wrapped below zero must not exhaust the host.
constexpr size_t kMaxSide = 1024;

CoreCoord flipped(CoreCoord core, bool flip = true) { return flip ? CoreCoord(core.y, core.x) : core; }
CoreRange flipped(const CoreRange& range, bool flip) {
    return {flipped(range.start_coord, flip), flipped(range.end_coord, flip)};
}

// What is left of `range`: the sides at full height, and then the parts above and below the hole.
void add_remains(const CoreRange& range, const CoreRange& hole, std::vector<CoreRange>& remains) {
    const auto [left, top] = hole.start_coord;
    const auto [right, bottom] = hole.end_coord;
    if (left > range.start_coord.x) {
        remains.emplace_back(range.start_coord, CoreCoord(left - 1, range.end_coord.y));
    }
    if (right < range.end_coord.x) {
        remains.emplace_back(CoreCoord(right + 1, range.start_coord.y), range.end_coord);
    }
    if (top > range.start_coord.y) {
        remains.emplace_back(CoreCoord(left, range.start_coord.y), CoreCoord(right, top - 1));
    }
    if (bottom < range.end_coord.y) {
        remains.emplace_back(CoreCoord(left, bottom + 1), CoreCoord(right, range.end_coord.y));
    }
}

// Extends the rectangle if `row` lies right below it.
bool extend(CoreRange& rectangle, const CoreRange& row) {
    const bool fits = rectangle.start_coord.x == row.start_coord.x &&
                      rectangle.end_coord == CoreCoord(row.end_coord.x, row.end_coord.y - 1);
    if (fits) {
        rectangle.end_coord = row.end_coord;
    }
    return fits;
}

// `count` cores of the grids, from the one numbered `first`. Columns are treated as the rows of the flipped grids.
CoreRangeSet slice_of(const CoreRangeSet& grids, size_t first, size_t count, bool row_wise) {
    if (first + count > grids.num_cores()) {
        refuse("num_cores_to_corerangeset",
               fmt::format("{} cores are wanted, and {} are left in {}", count, grids.num_cores() - first, grids));
    }
    std::vector<CoreRange> ranges;
    for (const CoreRange& grid : grids.ranges()) {
        const auto [start, end] = flipped(grid, !row_wise);
        for (size_t y = start.y; y <= end.y; ++y) {
            const size_t skipped = std::min(first, end.x - start.x + 1);
            const size_t taken = std::min(count, end.x - start.x + 1 - skipped);
            first -= skipped;
            count -= taken;
            if (taken == 0) {
                continue;
            }
            const CoreRange row({start.x + skipped, y}, {start.x + skipped + taken - 1, y});
            if (ranges.empty() || !extend(ranges.back(), row)) {
                ranges.push_back(row);
            }
        }
    }
    for (CoreRange& range : ranges) {
        range = flipped(range, !row_wise);
    }
    return ranges;
}

CoreRange whole_grid(CoreCoord size) { return {{0, 0}, {size.x - 1, size.y - 1}}; }

}  // namespace

std::string CoreCoord::str() const { return fmt::format("(x={},y={})", x, y); }

CoreRange::CoreRange(const CoreCoord& start, const CoreCoord& end) : start_coord(start), end_coord(end) {
    if (end.x < start.x || end.y < start.y || end.x - start.x >= kMaxSide || end.y - start.y >= kMaxSide) {
        refuse("CoreRange", fmt::format("no rectangle of cores goes from {} to {}", start, end));
    }
}

std::optional<CoreRange> CoreRange::intersection(const CoreRange& other) const {
    const CoreCoord start(std::max(start_coord.x, other.start_coord.x), std::max(start_coord.y, other.start_coord.y));
    const CoreCoord stop(std::min(end_coord.x, other.end_coord.x), std::min(end_coord.y, other.end_coord.y));
    return start.x <= stop.x && start.y <= stop.y ? std::optional(CoreRange(start, stop)) : std::nullopt;
}

bool CoreRange::contains(const CoreRangeSet& other) const { return other.empty() || contains(other.bounding_box()); }
CoreCoord CoreRange::grid_size() const { return {end_coord.x - start_coord.x + 1, end_coord.y - start_coord.y + 1}; }
std::string CoreRange::str() const { return fmt::format("[{} - {}]", start_coord, end_coord); }

CoreRangeSet::CoreRangeSet(std::vector<CoreRange>&& ranges) : ranges_(std::move(ranges)) {
    for (size_t later = 0; later < ranges_.size(); ++later) {
        for (size_t earlier = 0; earlier < later; ++earlier) {
            if (ranges_[earlier].intersects(ranges_[later])) {
                refuse("CoreRangeSet", fmt::format("{} overlaps {}", ranges_[earlier].str(), ranges_[later].str()));
            }
        }
    }
}

CoreRangeSet::CoreRangeSet(ttsl::Span<const CoreCoord> cores)
    : CoreRangeSet(CoreRangeSet(std::vector<CoreRange>(cores.begin(), cores.end())).merge_ranges()) {}

uint32_t CoreRangeSet::num_cores() const {
    size_t count = 0;
    for (const CoreRange& range : ranges_) {
        count += range.size();
    }
    return static_cast<uint32_t>(count);
}

CoreRange CoreRangeSet::bounding_box() const {
    if (empty()) {
        refuse("CoreRangeSet::bounding_box", "the set is empty");
    }
    CoreRange box = ranges_.front();
    for (const auto& [start, end] : ranges_) {
        box = {{std::min(box.start_coord.x, start.x), std::min(box.start_coord.y, start.y)},
               {std::max(box.end_coord.x, end.x), std::max(box.end_coord.y, end.y)}};
    }
    return box;
}

std::string CoreRangeSet::str() const { return fmt::format("{{{}}}", fmt::join(ranges_, ", ")); }

CoreRangeSet CoreRangeSet::intersection(const CoreRangeSet& other) const {
    std::vector<CoreRange> shared;
    for (const CoreRange& ours : ranges_) {
        for (const CoreRange& theirs : other.ranges_) {
            if (const std::optional<CoreRange> both = ours.intersection(theirs)) {
                shared.push_back(*both);
            }
        }
    }
    return shared;
}

CoreRangeSet CoreRangeSet::subtract(const CoreRangeSet& other) const {
    std::vector<CoreRange> left = merge_ranges().ranges_;
    const CoreRangeSet taken = other.merge_ranges();
    for (const CoreRange& gone : taken.ranges_) {
        for (const CoreRange& range : std::exchange(left, {})) {
            if (const std::optional<CoreRange> hole = range.intersection(gone)) {
                add_remains(range, *hole, left);
            } else {
                left.push_back(range);
            }
        }
    }
    return left;
}

CoreRangeSet CoreRangeSet::merged_with(std::vector<CoreRange> more) const {
    more.insert(more.end(), ranges_.begin(), ranges_.end());
    std::vector<CoreCoord> cores;
    for (const CoreRange& range : more) {
        for (const CoreCoord& core : range) {
            cores.push_back(core);
        }
    }
    std::sort(cores.begin(), cores.end(), [](CoreCoord a, CoreCoord b) { return flipped(a) < flipped(b); });
    cores.erase(std::unique(cores.begin(), cores.end()), cores.end());
    std::vector<CoreRange> merged;
    for (size_t first = 0, last = 0; first < cores.size(); first = ++last) {
        while (last + 1 < cores.size() && cores[last + 1] == CoreCoord(cores[last].x + 1, cores[last].y)) {
            ++last;
        }
        const CoreRange row(cores[first], cores[last]);
        if (std::ranges::none_of(merged, [&](CoreRange& above) { return extend(above, row); })) {
            merged.push_back(row);
        }
    }
    std::sort(merged.begin(), merged.end());
    return merged;
}

std::vector<CoreCoord> corerange_to_cores(const CoreRangeSet& cores, std::optional<uint32_t> max_cores, bool row_wise) {
    std::vector<CoreCoord> list;
    for (const CoreRange& range : cores.ranges()) {
        for (const CoreCoord& core : flipped(range, !row_wise)) {
            list.push_back(flipped(core, !row_wise));
        }
    }
    list.resize(std::min<size_t>(list.size(), max_cores.value_or(UINT32_MAX)));
    return list;
}

std::vector<CoreCoord> grid_to_cores(CoreCoord start, CoreCoord end, bool row_wise) {
    return corerange_to_cores(CoreRange(start, end), std::nullopt, row_wise);
}

std::vector<CoreCoord> grid_to_cores(uint32_t num_cores, uint32_t grid_size_x, uint32_t grid_size_y, bool row_wise) {
    return corerange_to_cores(num_cores_to_corerangeset(num_cores, {grid_size_x, grid_size_y}, row_wise), std::nullopt,
                              row_wise);
}

CoreRangeSet num_cores_to_corerangeset_in_subcoregrids(CoreCoord start, uint32_t count, const CoreRangeSet& grids,
                                                       bool row_wise) {
    const std::vector<CoreCoord> cores = corerange_to_cores(grids, std::nullopt, row_wise);
    const auto first = std::find(cores.begin(), cores.end(), start);
    if (first == cores.end()) {
        refuse("num_cores_to_corerangeset", fmt::format("{} is not in {}", start, grids));
    }
    return slice_of(grids, static_cast<size_t>(first - cores.begin()), count, row_wise);
}

CoreRangeSet num_cores_to_corerangeset(CoreCoord start, uint32_t count, CoreCoord grid_size, bool row_wise) {
    return num_cores_to_corerangeset_in_subcoregrids(start, count, whole_grid(grid_size), row_wise);
}

CoreRangeSet num_cores_to_corerangeset(uint32_t count, CoreCoord grid_size, bool row_wise) {
    return num_cores_to_corerangeset({0, 0}, count, grid_size, row_wise);
}

std::tuple<uint32_t, CoreRangeSet, CoreRangeSet, CoreRangeSet, uint32_t, uint32_t> split_work_to_cores(
    const CoreRangeSet& grids, uint32_t units, bool row_wise) {
    if (units == 0) {
        return {};
    }
    const uint32_t cores = std::clamp(grids.num_cores(), 1U, units);
    const CoreRangeSet all = cores == grids.num_cores() ? grids : slice_of(grids, 0, cores, row_wise);
    const uint32_t busier = units % cores;
    if (busier == 0) {
        return {cores, all, all, CoreRangeSet(), units / cores, 0};
    }
    return {cores,
            all,
            slice_of(grids, 0, busier, row_wise),
            slice_of(grids, busier, cores - busier, row_wise),
            units / cores + 1,
            units / cores};
}

std::tuple<uint32_t, CoreRangeSet, CoreRangeSet, CoreRangeSet, uint32_t, uint32_t> split_work_to_cores(
    CoreCoord grid_size, uint32_t units, bool row_wise) {
    return split_work_to_cores(CoreRangeSet(whole_grid(grid_size)), units, row_wise);
}

int find_max_divisor(uint32_t value, uint32_t limit) {
    uint32_t divisor = std::max(limit, 1U);
    while (value % divisor != 0 || divisor == 5 || divisor == 7) {
        --divisor;
    }
    return static_cast<int>(divisor);
}

}  // namespace tt::tt_metal
