// The results of instructions that the host has no operator for.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/riscv/instruction.hpp"

namespace tensim::riscv {

constexpr int32_t as_signed(uint32_t value) { return static_cast<int32_t>(value); }
constexpr uint32_t as_unsigned(int32_t value) { return static_cast<uint32_t>(value); }
constexpr uint32_t high_word(int64_t product) { return static_cast<uint32_t>(product >> 32); }

constexpr uint32_t or_combine_bytes(uint32_t value) {
    uint32_t result = 0;
    for (uint32_t byte = 0xFF; byte != 0; byte <<= 8) {
        result |= (value & byte) != 0 ? byte : 0;
    }
    return result;
}

constexpr uint32_t atomic_result(Op op, uint32_t old, uint32_t operand) {
    switch (op) {
        case Op::AmoAdd: return old + operand;
        case Op::AmoXor: return old ^ operand;
        case Op::AmoAnd: return old & operand;
        case Op::AmoOr: return old | operand;
        case Op::AmoMin: return as_unsigned(std::min(as_signed(old), as_signed(operand)));
        case Op::AmoMax: return as_unsigned(std::max(as_signed(old), as_signed(operand)));
        case Op::AmoMinu: return std::min(old, operand);
        case Op::AmoMaxu: return std::max(old, operand);
        default: return operand;
    }
}

}  // namespace tensim::riscv
