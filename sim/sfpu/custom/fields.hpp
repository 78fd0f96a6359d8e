// The fields of a Tensix instruction, under the names that tt-isa-documentation gives the vector unit's.
#pragma once

#include "kernels/include/tensim/vector/abi.h"

namespace tensim::sfpu::custom {

struct Fields {
    [[nodiscard]] constexpr uint32_t at(uint32_t first, uint32_t count) const {
        return word >> first & ((1U << count) - 1);
    }
    [[nodiscard]] constexpr bool has(uint32_t bits) const { return (word & bits) != 0; }

    [[nodiscard]] constexpr abi::vector::Opcode opcode() const { return static_cast<abi::vector::Opcode>(word >> 24); }
    [[nodiscard]] constexpr uint32_t mode() const { return at(0, 4); }
    [[nodiscard]] constexpr uint32_t vd() const { return at(4, 4); }
    [[nodiscard]] constexpr uint32_t vc() const { return at(8, 4); }
    [[nodiscard]] constexpr uint32_t vb() const { return at(12, 4); }
    [[nodiscard]] constexpr uint32_t va() const { return at(16, 4); }
    [[nodiscard]] constexpr int32_t imm12() const { return static_cast<int32_t>(word << 8) >> 20; }
    [[nodiscard]] constexpr uint32_t imm16() const { return at(8, 16); }

    // Loads and stores have their register and mode higher up.
    [[nodiscard]] constexpr uint32_t high_vd() const { return at(20, 4); }
    [[nodiscard]] constexpr uint32_t high_mode() const { return at(16, 4); }

    uint32_t word;
};

}  // namespace tensim::sfpu::custom
