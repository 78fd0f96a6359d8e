#include "sim/checks/data/scalar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "sim/machine/api.hpp"

namespace tensim::undefined {
namespace {

using riscv::Op;

constexpr uint32_t kSign = 0x8000'0000;

constexpr uint32_t least(Partial word) { return word.value & ~word.unknown; }
constexpr uint32_t most(Partial word) { return word.value | word.unknown; }
constexpr Partial inverted(Partial word) { return {~word.value, word.unknown}; }
constexpr Partial shifted(Partial word, unsigned count) { return {word.value << count, word.unknown << count}; }

constexpr uint32_t of_and(Partial a, Partial b) { return (a.unknown | b.unknown) & most(a) & most(b); }

// A carry reaches the bits in which the least and the greatest sum differ.
constexpr uint32_t of_sum(Partial a, Partial b) {
    return a.unknown | b.unknown | ((least(a) + least(b)) ^ (most(a) + most(b)));
}

constexpr uint32_t shifted_right_signed(uint32_t word, uint32_t count) {
    return static_cast<uint32_t>(static_cast<int32_t>(word) >> count);
}

uint32_t of_shift(Op op, uint32_t unknown, Partial count) {
    const uint32_t by = count.value & 31;
    if ((count.unknown & 31) != 0) {
        return ~0U;
    }
    switch (op) {
        case Op::Sll:
        case Op::Slli: return unknown << by;
        case Op::Srl:
        case Op::Srli: return unknown >> by;
        case Op::Sra:
        case Op::Srai: return shifted_right_signed(unknown, by);
        case Op::Rol: return std::rotl(unknown, static_cast<int>(by));
        default: return std::rotr(unknown, static_cast<int>(by));
    }
}

uint32_t of_choice(Op comparison, bool takes_less, Partial a, Partial b) {
    if (!is_decided(comparison, a, b)) {
        return ~0U;
    }
    const uint32_t flip = comparison == Op::Blt ? kSign : 0;
    return ((a.value ^ flip) < (b.value ^ flip)) == takes_less ? a.unknown : b.unknown;
}

// Whether bits only change places or are masked, so that each still stands for itself.
bool only_moves_bits(Op op, Partial a, Partial b) {
    // A sum with no carry is an `or`, and the compiler sets a bit-field by either.
    switch (op) {
        case Op::Add:
        case Op::Addi: return (most(a) & most(b)) == 0;
        case Op::Sh1add: return (most(a) << 1 & most(b)) == 0;
        case Op::Sh2add: return (most(a) << 2 & most(b)) == 0;
        case Op::Sh3add: return (most(a) << 3 & most(b)) == 0;
        default: break;
    }
    constexpr std::array kMoves{Op::Ori,   Op::Andi,  Op::Slli, Op::Srli, Op::Srai, Op::Sll,
                                Op::Srl,   Op::Sra,   Op::Or,   Op::And,  Op::Andn, Op::SextB,
                                Op::SextH, Op::ZextH, Op::Rol,  Op::Ror,  Op::Rori, Op::Rev8};
    return std::ranges::find(kMoves, op) != kMoves.end();
}

bool divides(Op op) { return op == Op::Div || op == Op::Divu || op == Op::Rem || op == Op::Remu; }

uint32_t bytes_of(Op op) {
    if (op == Op::Lb || op == Op::Lbu || op == Op::Sb) {
        return 1;
    }
    return op == Op::Lh || op == Op::Lhu || op == Op::Sh ? 2 : 4;
}

// Data may pass through these unseen, as it passes through a copy.
bool only_carries(abi::Call call, size_t argument) {
    const std::string_view name = name_of(call);
    return name.find("print") != std::string_view::npos || name == "mailbox_write" ||
           (name.starts_with("noc_inline") && argument == 2);
}

}  // namespace

bool is_decided(Op op, Partial a, Partial b) {
    if ((a.unknown | b.unknown) == 0) {
        return true;
    }
    if (op == Op::Beq || op == Op::Bne) {
        return ((a.value ^ b.value) & ~(a.unknown | b.unknown)) != 0;
    }
    if (op == Op::Blt || op == Op::Bge) {
        a.value ^= kSign;
        b.value ^= kSign;
    }
    return most(a) < least(b) || least(a) >= most(b);
}

uint32_t unknown_bits(Op op, Partial a, Partial b) {
    const uint32_t either = a.unknown | b.unknown;
    switch (op) {
        case Op::And:
        case Op::Andi: return of_and(a, b);
        case Op::Andn: return of_and(a, inverted(b));
        case Op::Or:
        case Op::Ori: return of_and(inverted(a), inverted(b));
        case Op::Orn: return of_and(inverted(a), b);
        case Op::Xor:
        case Op::Xori:
        case Op::Xnor: return either;
        case Op::Add:
        case Op::Addi:
        case Op::AdjustStack: return of_sum(a, b);
        case Op::Sub: return of_sum(inverted(a), b);
        case Op::Sh1add: return of_sum(shifted(a, 1), b);
        case Op::Sh2add: return of_sum(shifted(a, 2), b);
        case Op::Sh3add: return of_sum(shifted(a, 3), b);
        case Op::Slt:
        case Op::Slti: return is_decided(Op::Blt, a, b) ? 0 : 1;
        case Op::Sltu:
        case Op::Sltiu: return is_decided(Op::Bltu, a, b) ? 0 : 1;
        case Op::Sll:
        case Op::Slli:
        case Op::Srl:
        case Op::Srli:
        case Op::Sra:
        case Op::Srai:
        case Op::Rol:
        case Op::Ror:
        case Op::Rori: return of_shift(op, a.unknown, b);
        case Op::SextB: return shifted_right_signed(a.unknown << 24, 24);
        case Op::SextH: return shifted_right_signed(a.unknown << 16, 16);
        case Op::ZextH: return a.unknown & 0xFFFF;
        case Op::Rev8: return __builtin_bswap32(a.unknown);
        case Op::Min: return of_choice(Op::Blt, true, a, b);
        case Op::Max: return of_choice(Op::Blt, false, a, b);
        case Op::Minu: return of_choice(Op::Bltu, true, a, b);
        case Op::Maxu: return of_choice(Op::Bltu, false, a, b);
        case Op::Mul: return most(a) == 0 || most(b) == 0 ? 0 : either | (0 - either);
        default: return either == 0 ? 0 : ~0U;
    }
}

ScalarFollower::ScalarFollower(Machine& machine, ProcessorId processor, ShadowBlock& l1, Histories& histories)
    : machine_(machine), processor_(processor), l1_(l1), histories_(histories) {
    lines = l1.lines();
    machine.follow(processor, *this);
}

void ScalarFollower::set(uint8_t reg, Mark mark) {
    if (reg != riscv::kDiscard) {
        marked_ -= registers_[reg].unknown != 0 ? 1U : 0U;
        marked_ += mark.unknown != 0 ? 1U : 0U;
        registers_[reg] = mark.unknown != 0 ? mark : Mark{};
    }
}

// The value then counts as defined, so that a suppressed fault is not met at each later use.
void ScalarFollower::report(uint8_t reg, const std::string& use) {
    histories_.report(registers_[reg].tag, use, actor().origin);
    set(reg, {});
}

void ScalarFollower::check_arguments(const riscv::Hart& hart) {
    const uint32_t variables = hart.x[riscv::kA7] >> abi::kCallBits;
    const abi::Call call = call_number_of(hart);
    for (uint8_t index = 0; riscv::kA0 + index < riscv::kA7; ++index) {
        const auto reg = static_cast<uint8_t>(riscv::kA0 + index);
        if ((variables >> index & 1) != 0 && registers_[reg].unknown != 0 && find_call(call) != nullptr &&
            (histories_.of_skipped_data() || !only_carries(call, index))) {
            report(reg, fmt::format("an argument of {} depends", name_of(call)));
        }
    }
    // Only the first eight arguments have a bit. A call that has an eighth sets the registers of all twelve.
    constexpr std::array<uint8_t, 5> kLaterArguments{5, 6, 7, 28, 29};
    for (const uint8_t reg : kLaterArguments) {
        if (histories_.of_skipped_data() && variables >> 7 != 0 && registers_[reg].unknown != 0 &&
            find_call(call) != nullptr) {
            report(reg, fmt::format("an argument of {} depends", name_of(call)));
        }
    }
    if ((variables & 1) != 0) {
        set(riscv::kA0, {});  // It may take a result.
    }
}

void ScalarFollower::before(const riscv::Hart& hart, const riscv::Instruction& in) {
    first_ = hart.x[in.rs1];
    second_ = hart.x[in.rs2];
    const uint32_t unknown = registers_[in.rs1].unknown;
    if (in.op == Op::Ecall) {
        check_arguments(hart);
    } else if (riscv::is_branch(in.op)) {
        if (!is_decided(in.op, {first_, unknown}, {second_, registers_[in.rs2].unknown})) {
            report(unknown != 0 ? in.rs1 : in.rs2, "a branch depends");
        }
    } else if (unknown != 0 &&
               (riscv::is_load(in.op) || riscv::is_store(in.op) || riscv::is_atomic(in.op) || in.op == Op::Jalr)) {
        report(in.rs1, "an address depends");
    } else if (histories_.of_skipped_data() && divides(in.op) && (unknown | registers_[in.rs2].unknown) != 0) {
        report(unknown != 0 ? in.rs1 : in.rs2, "the time of a division depends");
    }
}

ScalarFollower::Mark ScalarFollower::load(uint32_t address, uint32_t bytes) {
    std::array<Tag, 4> tags{};
    if (address < p150::kL1Bytes && !l1_.is_defined(address, bytes)) {
        l1_.read(address, std::span(tags).first(bytes));
        histories_.begin(tags, actor(), l1_of(processor_.core), address);
    }
    Mark word;
    for (uint32_t byte = 0; byte < bytes; ++byte) {
        const uint32_t offset = address + byte - p150::kLocalMemoryBase;
        const Mark mark =
            offset < local_.size() ? local_[offset] : Mark{tags[byte] != kDefined ? 0xFFU : 0, tags[byte]};
        word = {word.unknown | mark.unknown << 8 * byte, std::max(word.tag, mark.tag)};
    }
    return word;
}

// L1 has a tag for each byte. One that is being filled a few bits at a time counts as defined from the first.
void ScalarFollower::store(uint32_t address, uint32_t bytes, Mark mark) {
    for (uint32_t byte = 0; byte < bytes; ++byte) {
        const uint32_t unknown = mark.unknown >> 8 * byte & 0xFF;
        if (address < p150::kL1Bytes) {
            const bool undefined =
                unknown == 0xFF || (unknown != 0 && (histories_.of_skipped_data() || histories_.is_computed(mark.tag)));
            l1_.fill(address + byte, 1, undefined ? mark.tag : kDefined);
            continue;
        }
        const size_t offset = address + byte - p150::kLocalMemoryBase;
        if (offset >= local_.size() && unknown == 0) {
            continue;
        }
        local_.resize(std::max(local_.size(), offset + 1));
        marked_ -= local_[offset].unknown != 0 ? 1U : 0U;
        marked_ += unknown != 0 ? 1U : 0U;
        local_[offset] = unknown != 0 ? Mark{unknown, mark.tag} : Mark{};
    }
}

void ScalarFollower::compute(const riscv::Instruction& in) {
    const Mark a = registers_[in.rs1];
    const Mark b = riscv::reads_second(in.op) ? registers_[in.rs2] : Mark{};
    Mark result{0, std::max(a.tag, b.tag)};
    if (result.tag != kDefined) {
        const Partial first{first_, a.unknown};
        const Partial second{riscv::reads_second(in.op) ? second_ : in.immediate, b.unknown};
        result.unknown = unknown_bits(in.op, first, second);
        if (result.unknown != 0 && !only_moves_bits(in.op, first, second)) {
            result.tag = histories_.extend(result.tag, Stage::Computed, actor());
        }
    }
    set(in.rd, result);
}

bool ScalarFollower::after(const riscv::Hart& /*hart*/, const riscv::Instruction& in) {
    if (riscv::is_load(in.op)) {
        Mark mark = load(first_ + in.immediate, bytes_of(in.op));
        if (in.op == Op::Lb || in.op == Op::Lh) {
            mark.unknown = unknown_bits(in.op == Op::Lb ? Op::SextB : Op::SextH, {0, mark.unknown}, {});
        }
        set(in.rd, mark);
    } else if (riscv::is_store(in.op)) {
        store(first_ + in.immediate, bytes_of(in.op), registers_[in.rs2]);
    } else if (riscv::is_atomic(in.op)) {
        const Mark old = load(first_, 4);
        const Mark operand = registers_[in.rs2];
        store(first_, 4, in.op == Op::AmoSwap || old.unknown == 0 ? operand : old);
        set(in.rd, old);
    } else if (in.op == Op::Constant || in.op == Op::Jal || in.op == Op::Jalr) {
        set(in.rd, {});
    } else if (riscv::reads_first(in.op) && !riscv::is_branch(in.op)) {
        compute(in);
    }
    return marked_ != 0;
}

}  // namespace tensim::undefined
