// Logical cores, rectangles of them, and sets of rectangles.
#pragma once

#include <compare>
#include <functional>
#include <set>
#include <variant>

#include "tensim/metalium/basics.hpp"

namespace tt::tt_metal {

struct CoreCoord {
    constexpr CoreCoord() = default;
    constexpr CoreCoord(size_t column, size_t row) : x(column), y(row) {}

    size_t x = 0;
    size_t y = 0;

    [[nodiscard]] std::string str() const;
    constexpr auto operator<=>(const CoreCoord&) const = default;
};

class CoreRangeSet;

class CoreRange {
public:
    CoreRange(const CoreCoord& only) : start_coord(only), end_coord(only) {}
    CoreRange(const CoreCoord& start, const CoreCoord& end);

    CoreCoord start_coord;
    CoreCoord end_coord;

    [[nodiscard]] std::optional<CoreRange> intersection(const CoreRange& other) const;
    [[nodiscard]] bool intersects(const CoreRange& other) const { return intersection(other).has_value(); }
    [[nodiscard]] bool contains(const CoreCoord& core) const { return intersects(core); }
    [[nodiscard]] bool contains(const CoreRange& other) const { return intersection(other) == other; }
    [[nodiscard]] bool contains(const CoreRangeSet& other) const;
    [[nodiscard]] CoreCoord grid_size() const;
    [[nodiscard]] size_t size() const { return grid_size().x * grid_size().y; }
    [[nodiscard]] std::string str() const;
    auto operator<=>(const CoreRange&) const = default;

    // Row by row.
    struct CoreIterator {
        CoreCoord core;
        size_t first_column;
        size_t last_column;

        CoreCoord& operator*() { return core; }
        CoreIterator& operator++() {
            core = core.x < last_column ? CoreCoord(core.x + 1, core.y) : CoreCoord(first_column, core.y + 1);
            return *this;
        }
        bool operator==(const CoreIterator&) const = default;
    };
    [[nodiscard]] CoreIterator begin() const { return {start_coord, start_coord.x, end_coord.x}; }
    [[nodiscard]] CoreIterator end() const { return {{start_coord.x, end_coord.y + 1}, start_coord.x, end_coord.x}; }
};

class CoreRangeSet {
public:
    CoreRangeSet() = default;
    CoreRangeSet(const CoreRange& only) : ranges_{only} {}
    CoreRangeSet(std::vector<CoreRange>&& ranges);
    CoreRangeSet(ttsl::Span<const CoreRange> ranges) : CoreRangeSet(std::vector(ranges.begin(), ranges.end())) {}
    CoreRangeSet(const std::set<CoreRange>& ranges) : CoreRangeSet(std::vector(ranges.begin(), ranges.end())) {}
    CoreRangeSet(ttsl::Span<const CoreCoord> cores);

    [[nodiscard]] const std::vector<CoreRange>& ranges() const { return ranges_; }
    [[nodiscard]] bool empty() const { return ranges_.empty(); }
    [[nodiscard]] size_t size() const { return ranges_.size(); }
    [[nodiscard]] uint32_t num_cores() const;
    [[nodiscard]] CoreRange bounding_box() const;
    [[nodiscard]] std::string str() const;
    bool operator==(const CoreRangeSet&) const = default;

    // Each of these takes a core, a rectangle or a set.
    template <typename Cores = CoreCoord>
    [[nodiscard]] bool contains(const Cores& other) const {
        return CoreRangeSet(other).subtract(*this).empty();
    }
    template <typename Cores = CoreCoord>
    [[nodiscard]] bool intersects(const Cores& other) const {
        return !intersection(CoreRangeSet(other)).empty();
    }

    [[nodiscard]] CoreRangeSet intersection(const CoreRangeSet& other) const;
    [[nodiscard]] CoreRangeSet subtract(const CoreRangeSet& other) const;
    [[nodiscard]] CoreRangeSet merge_ranges() const { return merged_with({}); }

    template <typename Ranges>
    [[nodiscard]] CoreRangeSet merge(const Ranges& other) const {
        if constexpr (std::is_same_v<Ranges, CoreRangeSet>) {
            return merged_with(other.ranges_);
        } else {
            return merged_with({other.begin(), other.end()});
        }
    }

private:
    [[nodiscard]] CoreRangeSet merged_with(std::vector<CoreRange> more) const;

    std::vector<CoreRange> ranges_;
};

std::vector<CoreCoord> grid_to_cores(uint32_t num_cores, uint32_t grid_size_x, uint32_t grid_size_y,
                                     bool row_wise = false);
std::vector<CoreCoord> grid_to_cores(CoreCoord start, CoreCoord end, bool row_wise = false);
std::vector<CoreCoord> corerange_to_cores(const CoreRangeSet& cores, std::optional<uint32_t> max_cores = std::nullopt,
                                          bool row_wise = false);

}  // namespace tt::tt_metal

namespace tensim::metalium {
using AnyCores = std::variant<tt::tt_metal::CoreCoord, tt::tt_metal::CoreRange, tt::tt_metal::CoreRangeSet>;
}

// Older releases have these outside any namespace.
using tt::tt_metal::CoreCoord;
using tt::tt_metal::CoreRange;
using tt::tt_metal::corerange_to_cores;
using tt::tt_metal::CoreRangeSet;
using tt::tt_metal::grid_to_cores;
using tt_xy_pair = tt::tt_metal::CoreCoord;

template <>
struct std::hash<tt::tt_metal::CoreCoord> {
    size_t operator()(const tt::tt_metal::CoreCoord& core) const { return core.y * 1021 + core.x; }
};

TENSIM_PRINTABLE(tt::tt_metal, CoreCoord);
TENSIM_PRINTABLE(tt::tt_metal, CoreRange);
TENSIM_PRINTABLE(tt::tt_metal, CoreRangeSet);
