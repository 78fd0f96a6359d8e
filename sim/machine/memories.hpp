// What a chip keeps from one program to the next: every L1, and DRAM.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/arch/grid.hpp"
#include "sim/memory/dram.hpp"
#include "sim/memory/l1.hpp"

namespace tensim {

struct Memories {
    explicit Memories(Grid worker_grid, DramOptions dram_options = {}) : grid(worker_grid), dram(dram_options) {
        l1.reserve(grid.cores());
        for (uint32_t core = 0; core < grid.cores(); ++core) {
            l1.emplace_back(core);
        }
        wire();
    }

    [[nodiscard]] Memories clone() const {
        Memories copy(grid);
        std::ranges::transform(l1, copy.l1.begin(), &L1::clone);
        copy.dram = dram.clone();
        copy.wire();
        return copy;
    }

    static bool contains(const Node& node, uint64_t offset, uint64_t size) {
        return node.kind == Node::Kind::Dram ? Dram::contains(offset, size) : L1::contains(offset, size);
    }

    // The caller checks the range. `bytes` may lie in an L1 itself.
    void read(const Node& node, uint64_t offset, std::span<uint8_t> bytes) {
        if (node.kind == Node::Kind::Dram) {
            dram.read({node.index, offset}, bytes);
        } else {
            std::memmove(bytes.data(), l1_bytes(node, offset, bytes.size()), bytes.size());
        }
    }

    // The same, into a core's L1.
    void read(const Node& node, uint64_t offset, uint32_t core, L1Addr to, uint32_t size) {
        const bool is_tile = node.kind == Node::Kind::Dram && size == L1::kMirrorBytes;
        if (const uint8_t* source = is_tile ? dram.share({node.index, offset}, size) : nullptr) {
            l1[core].mirror(to, source);
        } else {
            read(node, offset, l1[core].span(to, size));
        }
    }

    void write(const Node& node, uint64_t offset, std::span<const uint8_t> bytes) {
        if (node.kind == Node::Kind::Dram) {
            dram.write({node.index, offset}, bytes);
        } else {
            std::memmove(l1_bytes(node, offset, bytes.size()), bytes.data(), bytes.size());
        }
    }

    Grid grid;
    std::vector<L1> l1;
    Dram dram;

private:
    void wire() {
        dram.on_recall([all = std::span(l1)] { std::ranges::for_each(all, &L1::fill_mirrors); });
    }

    uint8_t* l1_bytes(const Node& node, uint64_t offset, size_t size) {
        return l1[node.index].span(L1Addr{static_cast<uint32_t>(offset)}, static_cast<uint32_t>(size)).data();
    }
};

}  // namespace tensim
