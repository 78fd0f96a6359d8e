// Predecoded RV32IM instructions, with Zba, Zbb and Zaamo.
#pragma once

#include <cstdint>

namespace tensim::riscv {

// clang-format off
enum class Op : uint8_t {
    Illegal, Csr, Ecall, Ebreak, Fence, EndOfText,
    Constant,     // lui and auipc, whose results are known once the address is.
    AdjustStack,  // addi sp, sp, n
    Jal, Jalr, Beq, Bne, Blt, Bge, Bltu, Bgeu,
    Lb, Lh, Lw, Lbu, Lhu, Sb, Sh, Sw,
    Addi, Slti, Sltiu, Xori, Ori, Andi, Slli, Srli, Srai,
    Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And,
    Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu,
    Sh1add, Sh2add, Sh3add,
    Andn, Orn, Xnor, Clz, Ctz, Cpop, Max, Maxu, Min, Minu, SextB, SextH, ZextH, Rol, Ror, Rori, OrcB, Rev8,
    AmoSwap, AmoAdd, AmoXor, AmoAnd, AmoOr, AmoMin, AmoMax, AmoMinu, AmoMaxu,
};
// clang-format on

inline constexpr uint8_t kRa = 1;
inline constexpr uint8_t kSp = 2;
inline constexpr uint8_t kA0 = 10;
inline constexpr uint8_t kA7 = 17;
inline constexpr uint8_t kDiscard = 32;  // Writes to x0 go here, so that no instruction has to test for them.

// `unimp`, the compiler's trap, is spelt as a write to a read-only CSR.
inline constexpr uint32_t kTrapWord = 0xC000'1073;

struct Instruction {
    Op op = Op::Illegal;
    uint8_t rd = kDiscard;
    uint8_t rs1 = 0;
    uint8_t rs2 = 0;
    uint32_t immediate = 0;  // The target of a jal or a branch, or the whole word of what cannot run.
};

Instruction decode(uint32_t word, uint32_t address);

}  // namespace tensim::riscv
