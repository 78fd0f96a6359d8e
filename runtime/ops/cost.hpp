// Predicts a plan's cycles without running it, from the parameters of the timing model.
#pragma once

#include "kernels/ops/arguments.h"
#include "runtime/ops/plan.hpp"

namespace tensim::ops {

// How a launch uses one tensor.
struct Access {
    MemoryKind memory = MemoryKind::Dram;
    uint32_t tile_bytes = 0;
};

struct RelayoutCost {
    bool tilizes = true;
    Extent tiles{};
    Access rows{};
    Access tiled{};
    double rows_per_band = p150::kTileSide;  // On average, and without padding.
    uint32_t all_rows = 1;
    uint32_t row_bytes = 0;  // Of the window, and of the tensor's page.
    uint32_t page_bytes = 0;
    uint32_t staged_rows = 0;

    Cycles operator()(const Plan& plan) const;
};

struct FillCost {
    Extent pieces{};
    Access piece{};

    Cycles operator()(const Plan& plan) const;
};

// One processor reads for a unit, waits, and writes it.
struct CopyCost {
    Extent units{};
    uint32_t reads_per_unit = 1;
    Access input{};
    Access output{};

    Cycles operator()(const Plan& plan) const;
};

// A list of results, each of which is made from some tiles and written as one.
struct StreamCost {
    uint32_t results = 1;
    uint32_t reads_per_result = 1;
    uint32_t fpu_calls = 0;  // Both for each result.
    uint32_t sfpu_calls = 0;
    bool reads_by_block = true;  // Or else `kMaxBlock` tiles share each barrier.
    Access input{};
    Access output{};

    Cycles operator()(const Plan& plan) const;
};

struct MatmulCost {
    uint32_t batches = 1;
    Extent tiles{};
    uint32_t depth = 1;
    uint32_t phases = 4;
    Access input{};
    Access output{};

    Cycles operator()(const Plan& plan) const;
};

}  // namespace tensim::ops
