#include "runtime/ops/planners.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"

namespace tensim::ops {
namespace {

uint32_t blocks_in(uint32_t extent, uint32_t block) { return static_cast<uint32_t>(divide_up(extent, block)); }

std::vector<uint32_t> useful_counts(uint32_t units, uint32_t most) {
    std::vector<uint32_t> counts;
    for (uint32_t count = 1; count <= std::min(units, most); ++count) {
        if (count == 1 || blocks_in(units, count) < blocks_in(units, count - 1)) {
            counts.push_back(count);
        }
    }
    return counts;
}

}  // namespace

uint32_t perfect_tile_factor(uint32_t extent, uint32_t limit) {
    if (extent == 0 || limit == 0) {
        throw BadInput("", "an extent and its limit must be above 0");
    }
    uint32_t best = 1;
    for (uint32_t low = 1; low <= limit && low <= extent / low; ++low) {
        if (extent % low == 0) {
            best = std::max(best, extent / low <= limit ? extent / low : low);
        }
    }
    return best;
}

std::vector<uint32_t> block_sizes(uint32_t extent, uint32_t limit) {
    std::vector<uint32_t> sizes{1, perfect_tile_factor(extent, limit), std::min(extent, limit),
                                blocks_in(extent, blocks_in(extent, limit))};
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

Layout infer_layout(const Shape& shape) {
    return std::ranges::count_if(shape, [](uint32_t extent) { return extent > 1; }) >= 2 ? Layout::Tile
                                                                                         : Layout::RowMajor;
}

ReduceLayouts infer_reduce_layouts(const Shape& shape, std::span<const uint32_t> dims) {
    const Layout kept = infer_layout(reduced_shape(shape, dims, false));
    return {infer_layout(shape), kept, kept};
}

Shape reduced_shape(const Shape& shape, std::span<const uint32_t> dims, bool keepdim) {
    Shape reduced;
    for (uint32_t dim = 0; dim < shape.size(); ++dim) {
        if (std::ranges::count(dims, dim) == 0) {
            reduced.push_back(shape[dim]);
        } else if (keepdim) {
            reduced.push_back(1);
        }
    }
    return reduced;
}

std::vector<uint32_t> normal_dims(const Shape& shape, std::span<const int64_t> dims) {
    const auto rank = static_cast<int64_t>(shape.size());
    std::vector<uint32_t> normal;
    for (const int64_t dim : dims) {
        if (dim < -rank || dim >= rank) {
            throw BadInput("dim", fmt::format("[{}] has no dimension {}", fmt::join(shape, ", "), dim));
        }
        normal.push_back(static_cast<uint32_t>(dim < 0 ? dim + rank : dim));
        if (std::ranges::count(normal, normal.back()) > 1) {
            throw BadInput("dim", fmt::format("dimension {} is given twice", normal.back()));
        }
    }
    for (uint32_t dim = 0; dims.empty() && dim < shape.size(); ++dim) {
        normal.push_back(dim);
    }
    std::ranges::sort(normal);
    return normal;
}

Range part_of(uint32_t units, uint32_t parts, uint32_t index) {
    const uint32_t larger = units % parts;
    return {index * (units / parts) + std::min(index, larger), units / parts + (index < larger ? 1 : 0)};
}

std::vector<Rectangle> split_work(Extent units, Extent parts) {
    if (std::min({units.height, units.width, parts.height, parts.width}) == 0) {
        throw BadInput("", "there must be some work, and a core to do it");
    }
    parts = {std::min(parts.height, units.height), std::min(parts.width, units.width)};
    std::vector<Rectangle> rectangles;
    for (uint32_t row = 0; row < parts.height; ++row) {
        for (uint32_t column = 0; column < parts.width; ++column) {
            rectangles.push_back({part_of(units.height, parts.height, row), part_of(units.width, parts.width, column)});
        }
    }
    return rectangles;
}

std::vector<Extent> useful_splits(Extent units, uint32_t cores) {
    std::vector<Extent> splits;
    for (const uint32_t height : useful_counts(units.height, cores)) {
        for (const uint32_t width : useful_counts(units.width, cores / height)) {
            splits.push_back({height, width});
        }
    }
    return splits;
}

Extent largest_part(Extent units, Extent parts) {
    return {blocks_in(units.height, parts.height), blocks_in(units.width, parts.width)};
}

std::vector<Stride> merged(std::span<const Stride> dims) {
    std::vector<Stride> fewer;
    for (const Stride& dim : dims) {
        if (!fewer.empty() && dim.step == uint64_t{fewer.back().step} * fewer.back().extent) {
            fewer.back().extent *= dim.extent;
        } else if (dim.extent > 1) {
            fewer.push_back(dim);
        }
    }
    if (!fewer.empty() && fewer.back().step == 0) {
        fewer.pop_back();
    }
    return fewer;
}

Shape broadcast_shape(const Shape& a, const Shape& b) {
    Shape shape = a.size() >= b.size() ? a : b;
    const Shape& shorter = a.size() >= b.size() ? b : a;
    for (size_t dim = shape.size() - shorter.size(); const uint32_t extent : shorter) {
        if (extent != shape[dim] && extent != 1 && shape[dim] != 1) {
            throw BadInput("", fmt::format("[{}] and [{}] cannot be broadcast to one shape", fmt::join(a, ", "),
                                           fmt::join(b, ", ")));
        }
        shape[dim] = std::max(shape[dim], extent);
        ++dim;
    }
    return shape;
}

}  // namespace tensim::ops
