// Two elements in CBs, taken through each way that a kernel has to add, subtract or multiply them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/explain/arithmetic.hpp"

namespace tensim::explain {

enum class Route : uint8_t {
    Fpu,
    Sfpu,             // After `copy_tile`.
    SfpuNearestEven,  // With `DstRoundingMode::NearestEven`.
    SfpuDirect,       // With `unpack_to_dest_fp32`.
    Ieee,
};

// Those that can differ for such operands, with IEEE last.
std::vector<Route> routes_for(const Arithmetic& operation, Encoding operands);

// As it stands in DEST.
Number result_by(Route route, const Arithmetic& operation);
Reasons reasons_by(Route route, const Arithmetic& operation);

// How two routes compare over some pairs of operands.
struct Disagreement {
    uint64_t pairs = 0;
    uint64_t larger = 0;  // In magnitude, by the first route.
    uint64_t smaller = 0;
    uint64_t other = 0;  // In the sign, or in being NaN.

    [[nodiscard]] uint64_t total() const { return larger + smaller + other; }
};

// Every pair of a list of a and a list of b, counted in a grid of cells.
struct Sweep {
    struct Panel {
        Route first;
        Route second;
        Disagreement whole{};
        uint32_t widest_gap = 0;  // In steps of DEST's format, between finite results.
        std::array<uint32_t, 2> widest_at{};
        std::vector<Disagreement> cells{};  // Row by row. A row is a range of b.
    };

    Arithmetic operation;
    std::vector<uint32_t> a;
    std::vector<uint32_t> b;
    size_t columns = 0;
    size_t rows = 0;
    std::vector<Panel> panels{};  // Each route against IEEE, and then the FPU against the SFPU's best.
};

Sweep sweep(const Arithmetic& operation, Encoding operands, std::vector<uint32_t> a, std::vector<uint32_t> b);

}  // namespace tensim::explain
