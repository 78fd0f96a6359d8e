// The rules from which plans are made. Each is a pure function.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/tensor/tensor_spec.hpp"

namespace tensim::ops {

// The largest factor of `extent` that is at most `limit`. Throws `BadInput` if either is 0.
uint32_t perfect_tile_factor(uint32_t extent, uint32_t limit);

// The block sizes that are worth a prediction, in rising order: one unit, the perfect factor, and two that leave a
// tail: the limit, and the smallest size that needs no more blocks than the limit does.
std::vector<uint32_t> block_sizes(uint32_t extent, uint32_t limit);

// Tiles if at least two dimensions exceed 1, however small they are. Anything else is a vector, and is linear.
Layout infer_layout(const Shape& shape);

// An accumulator has the dimensions that a reduction keeps, and no others.
struct ReduceLayouts {
    Layout input;
    Layout accumulator;
    Layout output;
};
ReduceLayouts infer_reduce_layouts(const Shape& shape, std::span<const uint32_t> dims);

Shape reduced_shape(const Shape& shape, std::span<const uint32_t> dims, bool keepdim);

// From 0, in rising order. None means all. Throws `BadInput` for one that is out of range or given twice.
std::vector<uint32_t> normal_dims(const Shape& shape, std::span<const int64_t> dims);

struct Range {
    uint32_t first = 0;
    uint32_t count = 0;
};

// Part `index` of `units`, when no two of `parts` differ by more than one. The larger ones come first.
Range part_of(uint32_t units, uint32_t parts, uint32_t index);

struct Rectangle {
    Range rows;
    Range columns;
};

// One rectangle for each part, row by row. No part is empty, so there may be fewer than were asked for.
std::vector<Rectangle> split_work(Extent units, Extent parts);

// Each way to split over at most `cores` in which no core could be spared without making the largest part larger.
std::vector<Extent> useful_splits(Extent units, uint32_t cores);

Extent largest_part(Extent units, Extent parts);

// An index runs through these, innermost first, and each step adds a stride to its offset.
struct Stride {
    uint32_t extent = 1;
    uint32_t step = 0;
};

// The same offsets from as few dimensions as can give them.
std::vector<Stride> merged(std::span<const Stride> dims);

// As numpy does it. Throws `BadInput` if the shapes do not fit.
Shape broadcast_shape(const Shape& a, const Shape& b);

}  // namespace tensim::ops
