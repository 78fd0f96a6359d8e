// The tensors and CBs of a program, as the checks see them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/machine/launch.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

// A tensor. It has the same address in each bank.
struct Buffer {
    // Of a page, only so many rows and columns hold elements. The rest is padding.
    struct Page {
        Node node;
        uint64_t offset;  // From the buffer's address.
        uint64_t first_element;
        uint32_t rows;
        uint32_t columns;
    };

    std::string name;
    Node::Kind memory = Node::Kind::Dram;
    uint64_t address = 0;
    uint64_t bank_bytes = 0;
    uint32_t pages = 0;
    uint32_t page_stride = 0;
    bool live = true;
    bool sharded = false;
    bool tiled = false;
    bool has_shape = true;  // Of a buffer of bytes, nothing says which are padding.
    DataFormat format = DataFormat::Bfloat16;
    std::vector<uint32_t> shape{};
    std::function<Page(uint32_t)> page_at{};
};

// A Metal 2.0 scratchpad is checked as a CB with this index.
inline constexpr uint32_t kScratchpad = p150::kCbCount;

struct Scratchpad {
    uint32_t core;
    L1Addr base;
    uint32_t bytes;
};

// What one tensor or CB has of one memory.
struct Region {
    uint64_t first = 0;
    uint64_t end = 0;
    const Buffer* tensor = nullptr;
    uint32_t cb = 0;

    [[nodiscard]] bool holds(uint64_t offset, uint64_t bytes) const { return offset >= first && offset + bytes <= end; }
    [[nodiscard]] std::string name() const;
};

class BufferMap {
public:
    BufferMap(std::vector<Buffer> tensors, const std::vector<Scratchpad>& scratchpads, const ProgramLaunch& launch,
              Grid grid);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const std::vector<Buffer>& tensors() const { return tensors_; }
    [[nodiscard]] const std::vector<Region>& cbs(uint32_t core) const { return cbs_[core]; }

    // The last tensor that starts at or before an offset, and the one whose allocation holds it.
    [[nodiscard]] const Buffer* tensor_before(Node::Kind memory, uint64_t offset) const;
    [[nodiscard]] const Buffer* tensor_at(Node::Kind memory, uint64_t offset) const;

    // The banks of an interleaved tensor can differ by a page.
    [[nodiscard]] Region region_of(const Buffer& tensor, const Node& node) const;
    [[nodiscard]] uint32_t bank_of(const Node& node) const;
    [[nodiscard]] uint32_t banks_in(Node::Kind memory) const;

    // Of those that hold the offset, the one that reaches furthest.
    [[nodiscard]] const Region* cb_at(uint32_t core, uint64_t offset) const;
    [[nodiscard]] std::optional<Region> region_at(const Node& node, uint64_t offset) const;

    // "2048 bytes at 0x1b480 in the L1 of core (0,0) (CB 0)".
    [[nodiscard]] std::string describe(const Node& node, uint64_t offset, uint64_t bytes) const;

private:
    Grid grid_;
    std::vector<Buffer> tensors_;   // In order of memory and address.
    std::vector<uint64_t> places_;  // Those two, for a quick search.
    std::vector<std::vector<Region>> cbs_;
    std::vector<uint32_t> l1_banks_;  // By core.
};

constexpr Node l1_of(uint32_t core) { return {Node::Kind::Worker, core}; }

}  // namespace tensim
