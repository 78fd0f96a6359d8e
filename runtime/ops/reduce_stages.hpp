// The order in which a reduction adds, and where it rounds. These decide its bits, so they are those of ttnn 0.81.1.
#pragma once

#include "runtime/ops/operations.hpp"
#include "runtime/ops/relayout.hpp"

namespace tensim::ops {

struct ReduceStage {
    Shape shape{};  // Of its input, with at least two dimensions.
    uint32_t dim = 0;
    args::Axis axis = args::Axis::Width;  // With `Height` and an earlier `dim`, the input is transposed first.
    Unit unit = Unit::Fpu;
    DataFormat result = DataFormat::Bfloat16;
    float scaler = 1;                  // The FPU multiplies each element by it.
    float factor = 1;                  // The SFPU multiplies the result by it.
    uint32_t slices = 1;               // Each gives a partial result, which the next stage combines.
    uint32_t chunk = 0;                // If not 0, the result is rounded after so many tiles.
    Passage passage = Passage::Exact;  // Of an input that has to be tilized.
    bool linear = false;               // The input is one row, every 1,024 elements of which make a tile.
};

struct ReduceRecipe {
    std::vector<ReduceStage> stages{};
    Layout layout = Layout::Tile;  // Of ttnn's result.
};

ReduceRecipe ttnn_recipe(Reduction reduction, const TensorSpec& input, std::vector<uint32_t> dims,
                         const ReduceOptions& options);

// For a row-major vector, which is folded in 32 bits on the SFPU with no padding to read.
ReduceRecipe linear_recipe(Reduction reduction, const TensorSpec& input, float scalar, uint32_t slices);

}  // namespace tensim::ops
