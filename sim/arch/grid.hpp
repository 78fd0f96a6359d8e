// The worker grid, and the three coordinate systems in which its nodes are named.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/arch/units.hpp"

namespace tensim {

// Something that a NOC address can name: a worker's L1 or a DRAM bank.
struct Node {
    enum class Kind : uint8_t { Worker, Dram };
    Kind kind = Kind::Worker;
    uint32_t index = 0;  // Of the core or the bank.
    RouterCoord router{};
};

struct Grid {
    static constexpr uint32_t kMaxWidth = 13;
    static constexpr uint32_t kMaxHeight = 10;

    uint32_t width = 11;
    uint32_t height = 10;

    [[nodiscard]] bool valid() const { return width >= 1 && width <= kMaxWidth && height >= 1 && height <= kMaxHeight; }
    [[nodiscard]] uint32_t cores() const { return width * height; }
    [[nodiscard]] bool contains(CoreCoord core) const { return core.x < width && core.y < height; }
    [[nodiscard]] uint32_t index_of(CoreCoord core) const { return core.y * width + core.x; }
    [[nodiscard]] CoreCoord core_at(uint32_t index) const { return {index % width, index / width}; }

    [[nodiscard]] Node worker(CoreCoord core) const;
    [[nodiscard]] std::optional<Node> node_at(NocCoord coord) const;

    // The core that holds each bank of an interleaved L1 tensor.
    [[nodiscard]] std::vector<CoreCoord> l1_banks() const;
};

NocCoord noc_coord_of(CoreCoord core);

// The port through which tt-metal reaches a DRAM bank on the given NOC.
NocCoord dram_port(uint32_t bank, uint32_t noc);

}  // namespace tensim
