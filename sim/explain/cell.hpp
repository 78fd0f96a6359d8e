// Any place that can hold a value: some bits of a memory, or a lane of a register.
#pragma once

#include <compare>
#include <cstdint>

#include "sim/explain/number.hpp"
#include "sim/machine/observer.hpp"

namespace tensim::explain {

enum class Space : uint8_t { L1, Dram, Payload, SrcA, SrcB, Dest, Kept };

struct Cell {
    Space space = Space::L1;
    uint32_t unit = 0;  // The core, the bank or the payload.
    uint64_t bit = 0;   // A byte can hold two elements, so addresses count bits.
    uint32_t bits = 0;

    auto operator<=>(const Cell&) const = default;

    [[nodiscard]] uint64_t end() const { return bit + bits; }
    [[nodiscard]] uint64_t byte() const { return bit / 8; }
    [[nodiscard]] uint32_t lane() const { return static_cast<uint32_t>(bit / 32); }
    [[nodiscard]] bool is_register() const { return space >= Space::SrcA; }
    [[nodiscard]] bool overlaps(const Cell& other) const {
        return space == other.space && unit == other.unit && bit < other.end() && other.bit < end();
    }
};

inline Cell lanes_at(Space space, uint32_t core, size_t first, size_t count = 1) {
    return {space, core, first * 32, static_cast<uint32_t>(count * 32)};
}

inline Cell bytes_at(const ByteAddress& address, uint32_t bytes) {
    return {static_cast<Space>(address.space), address.unit, address.offset * 8, bytes * 8};
}

// It also steps with instructions that write nothing, so it has no last writer to follow.
inline bool is_random_state(const Cell& cell) {
    return cell.space == Space::Kept && cell.lane() / numerics::kSfpuLanes == sfpu::kRandomState;
}

constexpr uint32_t low_bits(uint64_t word, uint32_t count) {
    return static_cast<uint32_t>(word & ((uint64_t{1} << count) - 1));
}

// A cell, and what its bits mean.
struct Element {
    Cell cell{};
    Encoding encoding = Encoding::UInt32;
    uint32_t exponent_at = 0;  // For a block float: the address of the shared exponent.
};

// A core's data, as a tile operation sees it.
struct CoreState {
    const tensix::Registers& registers;
    L1& l1;

    [[nodiscard]] uint32_t bits_in(const Cell& cell) const;
    [[nodiscard]] Number number_in(const Element& element) const;

    // Whether it lies in a row of DEST that nothing has written since it was cleared.
    [[nodiscard]] bool is_blank(const Cell& cell) const;
};

// Copies one element, and nothing beside it.
void transplant(const CoreState& from, const Element& element, tensix::Registers& registers, L1& l1);

}  // namespace tensim::explain
