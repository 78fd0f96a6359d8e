#include "sim/riscv/instruction.hpp"

#include <algorithm>
#include <array>

namespace tensim::riscv {
namespace {

enum class Form : uint8_t { Register, Immediate, Shift, Store, Branch, Jump, Upper, UpperPc, Whole };

struct Encoding {
    Op op;
    Form form;
    uint32_t mask;
    uint32_t match;
};

constexpr Encoding by_opcode(Op op, Form form, uint32_t opcode) { return {op, form, 0x7F, opcode}; }

constexpr Encoding by_funct3(Op op, Form form, uint32_t opcode, uint32_t funct3) {
    return {op, form, 0x707F, funct3 << 12 | opcode};
}

constexpr Encoding branch(Op op, uint32_t funct3) { return by_funct3(op, Form::Branch, 0x63, funct3); }
constexpr Encoding load(Op op, uint32_t funct3) { return by_funct3(op, Form::Immediate, 0x03, funct3); }
constexpr Encoding store(Op op, uint32_t funct3) { return by_funct3(op, Form::Store, 0x23, funct3); }
constexpr Encoding immediate(Op op, uint32_t funct3) { return by_funct3(op, Form::Immediate, 0x13, funct3); }

constexpr Encoding shift(Op op, uint32_t funct7, uint32_t funct3) {
    return {op, Form::Shift, 0xFE00'707F, funct7 << 25 | funct3 << 12 | 0x13};
}

constexpr Encoding binary(Op op, uint32_t funct7, uint32_t funct3) {
    return {op, Form::Register, 0xFE00'707F, funct7 << 25 | funct3 << 12 | 0x33};
}

constexpr Encoding unary(Op op, uint32_t funct12, uint32_t funct3, uint32_t opcode = 0x13) {
    return {op, Form::Register, 0xFFF0'707F, funct12 << 20 | funct3 << 12 | opcode};
}

constexpr Encoding atomic(Op op, uint32_t funct5) { return {op, Form::Register, 0xF800'707F, funct5 << 27 | 0x202F}; }
constexpr Encoding exactly(Op op, uint32_t word) { return {op, Form::Whole, ~0U, word}; }

// clang-format off
constexpr std::array kEncodings{
    by_opcode(Op::Constant, Form::Upper, 0x37), by_opcode(Op::Constant, Form::UpperPc, 0x17),
    by_opcode(Op::Jal, Form::Jump, 0x6F), by_funct3(Op::Jalr, Form::Immediate, 0x67, 0),
    branch(Op::Beq, 0), branch(Op::Bne, 1), branch(Op::Blt, 4), branch(Op::Bge, 5), branch(Op::Bltu, 6),
    branch(Op::Bgeu, 7),
    load(Op::Lb, 0), load(Op::Lh, 1), load(Op::Lw, 2), load(Op::Lbu, 4), load(Op::Lhu, 5),
    store(Op::Sb, 0), store(Op::Sh, 1), store(Op::Sw, 2),
    immediate(Op::Addi, 0), immediate(Op::Slti, 2), immediate(Op::Sltiu, 3), immediate(Op::Xori, 4),
    immediate(Op::Ori, 6), immediate(Op::Andi, 7),
    shift(Op::Slli, 0x00, 1), shift(Op::Srli, 0x00, 5), shift(Op::Srai, 0x20, 5), shift(Op::Rori, 0x30, 5),
    Encoding{Op::Derive, Form::Register, 0xFE00'7FFF, 0x2033},
    binary(Op::Add, 0x00, 0), binary(Op::Sll, 0x00, 1), binary(Op::Slt, 0x00, 2), binary(Op::Sltu, 0x00, 3),
    binary(Op::Xor, 0x00, 4), binary(Op::Srl, 0x00, 5), binary(Op::Or, 0x00, 6), binary(Op::And, 0x00, 7),
    binary(Op::Sub, 0x20, 0), binary(Op::Sra, 0x20, 5),
    binary(Op::Mul, 0x01, 0), binary(Op::Mulh, 0x01, 1), binary(Op::Mulhsu, 0x01, 2), binary(Op::Mulhu, 0x01, 3),
    binary(Op::Div, 0x01, 4), binary(Op::Divu, 0x01, 5), binary(Op::Rem, 0x01, 6), binary(Op::Remu, 0x01, 7),
    binary(Op::Sh1add, 0x10, 2), binary(Op::Sh2add, 0x10, 4), binary(Op::Sh3add, 0x10, 6),
    binary(Op::Xnor, 0x20, 4), binary(Op::Orn, 0x20, 6), binary(Op::Andn, 0x20, 7),
    binary(Op::Min, 0x05, 4), binary(Op::Minu, 0x05, 5), binary(Op::Max, 0x05, 6), binary(Op::Maxu, 0x05, 7),
    binary(Op::Rol, 0x30, 1), binary(Op::Ror, 0x30, 5),
    unary(Op::Clz, 0x600, 1), unary(Op::Ctz, 0x601, 1), unary(Op::Cpop, 0x602, 1), unary(Op::SextB, 0x604, 1),
    unary(Op::SextH, 0x605, 1), unary(Op::OrcB, 0x287, 5), unary(Op::Rev8, 0x698, 5), unary(Op::ZextH, 0x080, 4, 0x33),
    atomic(Op::AmoAdd, 0x00), atomic(Op::AmoSwap, 0x01), atomic(Op::AmoXor, 0x04), atomic(Op::AmoOr, 0x08),
    atomic(Op::AmoAnd, 0x0C), atomic(Op::AmoMin, 0x10), atomic(Op::AmoMax, 0x14), atomic(Op::AmoMinu, 0x18),
    atomic(Op::AmoMaxu, 0x1C),
    by_funct3(Op::Fence, Form::Whole, 0x0F, 0), exactly(Op::Ecall, 0x0000'0073), exactly(Op::Ebreak, 0x0010'0073),
    exactly(Op::Illegal, kTrapWord),
    Encoding{Op::Csr, Form::Whole, 0x107F, 0x1073}, Encoding{Op::Csr, Form::Whole, 0x207F, 0x2073},
};
// clang-format on

constexpr uint32_t field(uint32_t word, unsigned high, unsigned low) {
    return (word >> low) & ((2U << (high - low)) - 1);
}

// Copies of the word's top bit, from bit `position` up.
constexpr uint32_t sign_from(uint32_t word, unsigned position) { return (word >> 31) != 0 ? ~0U << position : 0; }

uint32_t immediate_of(Form form, uint32_t word, uint32_t address) {
    switch (form) {
        case Form::Register: return 0;
        case Form::Immediate: return sign_from(word, 11) | field(word, 30, 20);
        case Form::Shift: return field(word, 24, 20);
        case Form::Store: return sign_from(word, 11) | field(word, 30, 25) << 5 | field(word, 11, 7);
        case Form::Branch:
            return address +
                   (sign_from(word, 12) | field(word, 7, 7) << 11 | field(word, 30, 25) << 5 | field(word, 11, 8) << 1);
        case Form::Jump:
            return address + (sign_from(word, 20) | field(word, 19, 12) << 12 | field(word, 20, 20) << 11 |
                              field(word, 30, 21) << 1);
        case Form::Upper: return word & 0xFFFF'F000;
        case Form::UpperPc: return address + (word & 0xFFFF'F000);
        case Form::Whole: break;
    }
    return word;
}

}  // namespace

Instruction decode(uint32_t word, uint32_t address) {
    const auto* encoding = std::find_if(kEncodings.begin(), kEncodings.end(),
                                        [word](const Encoding& e) { return (word & e.mask) == e.match; });
    if (encoding == kEncodings.end()) {
        return {.op = Op::Illegal, .immediate = word};
    }
    const auto rd = static_cast<uint8_t>(field(word, 11, 7));
    const auto rs1 = static_cast<uint8_t>(encoding->op == Op::Constant ? 0 : field(word, 19, 15));
    const auto rs2 = static_cast<uint8_t>(is_load(encoding->op) ? 0 : field(word, 24, 20));
    const bool adjusts_stack = encoding->op == Op::Addi && rd == kSp;
    return {adjusts_stack ? Op::AdjustStack : encoding->op, rd == 0 ? kDiscard : rd, rs1, rs2,
            immediate_of(encoding->form, word, address)};
}

}  // namespace tensim::riscv
