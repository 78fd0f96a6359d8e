// Predecoded RV32IM instructions, with Zba, Zbb and Zaamo.
#pragma once

#include <cstdint>

namespace tensim::riscv {

// clang-format off
enum class Op : uint8_t {
    Illegal, Csr, Ecall, Ebreak, Fence, EndOfText,
    Constant,     // lui and auipc, whose results are known once the address is.
    AdjustStack,  // addi sp, sp, n
    Derive,       // slt x0, base, address: a hint by which an accessor says which buffer an address is meant for.
    Jal, Jalr, Beq, Bne, Blt, Bge, Bltu, Bgeu,
    Lb, Lh, Lw, Lbu, Lhu, Sb, Sh, Sw,
    Addi, Slti, Sltiu, Xori, Ori, Andi, Slli, Srli, Srai,
    Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And,
    Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu,
    Sh1add, Sh2add, Sh3add,
    Andn, Orn, Xnor, Clz, Ctz, Cpop, Max, Maxu, Min, Minu, SextB, SextH, ZextH, Rol, Ror, Rori, OrcB, Rev8,
    AmoSwap, AmoAdd, AmoXor, AmoAnd, AmoOr, AmoMin, AmoMax, AmoMinu, AmoMaxu,
    // Only as `Instruction::fused`.
    Loop,    // A bne whose target is an instruction.
    Sums,    // Several of add, addi and lui, of one cycle each.
    Stores,  // Several of sw, with one base and aligned offsets.
    Add1, Add2, Add3, Add4, Add1AndCall, Add2AndCall, Add3AndCall, Add4AndCall,  // Of addi and lui.
};
// clang-format on

constexpr bool is_branch(Op op) { return op >= Op::Beq && op <= Op::Bgeu; }
constexpr bool is_load(Op op) { return op >= Op::Lb && op <= Op::Lhu; }
constexpr bool is_store(Op op) { return op >= Op::Sb && op <= Op::Sw; }
constexpr bool is_atomic(Op op) { return op >= Op::AmoSwap; }

// Whether an instruction uses the registers `rs1` and `rs2`.
constexpr bool reads_first(Op op) { return op == Op::AdjustStack || op >= Op::Jalr; }
constexpr bool reads_second(Op op) {
    const bool unary =
        (op >= Op::Clz && op <= Op::Cpop) || (op >= Op::SextB && op <= Op::ZextH) || (op >= Op::Rori && op <= Op::Rev8);
    return is_branch(op) || is_store(op) || (op >= Op::Add && !unary);
}

// Whether a load belongs to a loop that waits for its value to change, and whether that loop invalidates the cache.
enum class Polling : uint8_t { No, Invalidating, Bare };

inline constexpr uint8_t kRa = 1;
inline constexpr uint8_t kSp = 2;
inline constexpr uint8_t kA0 = 10;
inline constexpr uint8_t kA7 = 17;
inline constexpr uint8_t kDiscard = 32;  // Writes to x0 go here, so that no instruction has to test for them.

// `unimp`, the compiler's trap, is spelt as a write to a read-only CSR.
inline constexpr uint32_t kTrapWord = 0xC000'1073;

struct Instruction {
    // A load has no second register, and keeps this there.
    [[nodiscard]] Polling polling() const { return static_cast<Polling>(rs2); }
    void set_polling(Polling polling) { rs2 = static_cast<uint8_t>(polling); }

    // A branch or a jump has no other cost, and keeps its place in the predictor there.
    [[nodiscard]] uint8_t history() const { return other_cost; }
    void set_history(uint8_t place) { other_cost = place; }

    // How many instructions `Sums` or `Stores` stands for.
    [[nodiscard]] uint8_t run_length() const { return other_cost; }
    void set_run_length(uint8_t count) { other_cost = count; }

    Op op = Op::Illegal;
    uint8_t rd = kDiscard;
    uint8_t rs1 = 0;
    uint8_t rs2 = 0;
    uint32_t immediate = 0;  // The target of a jal or a branch, or the whole word of what cannot run.
    uint32_t address = 0;
    uint8_t cost = 1;        // In cycles, with the wait for its result.
    uint8_t other_cost = 1;  // Of a load when it reads L1, or of all that `fused` stands for.
    bool expects_taken = false;
    Op fused = Op::Illegal;  // It may take in the instructions that follow.
};

Instruction decode(uint32_t word, uint32_t address);

}  // namespace tensim::riscv
