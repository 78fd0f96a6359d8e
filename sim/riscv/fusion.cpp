#include "sim/riscv/fusion.hpp"

#include <array>

namespace tensim::riscv {
namespace {

constexpr size_t kLongestRun = 32;

bool adds_constant(const Instruction& in) { return in.op == Op::Addi || in.op == Op::Constant; }
bool adds(const Instruction& in) { return (adds_constant(in) || (in.op == Op::Add && in.rd != kSp)) && in.cost == 1; }

template <typename Fits>
uint8_t length_of_run(std::span<const Instruction> code, size_t most, Fits fits) {
    uint8_t count = 0;
    while (count < most && fits(code[count])) {
        ++count;
    }
    return count;
}

// Most of a kernel's instructions only put a constant or a copy in a register, several in a row and then a call.
void fuse_additions(std::span<Instruction> code) {
    constexpr std::array kAlone{Op::Add1, Op::Add2, Op::Add3, Op::Add4};
    constexpr std::array kWithCall{Op::Add1AndCall, Op::Add2AndCall, Op::Add3AndCall, Op::Add4AndCall};
    Instruction& first = code.front();
    const size_t constants = length_of_run(code, kAlone.size(), adds_constant);
    if (constants < kAlone.size() && adds(first) && adds(code[constants])) {
        first.fused = Op::Sums;
        first.set_run_length(length_of_run(code, kLongestRun, adds));
        return;
    }
    first.fused = (code[constants].op == Op::Ecall ? kWithCall : kAlone)[constants - 1];
    first.other_cost = 0;
    for (const Instruction& in : code.first(constants)) {
        first.other_cost = static_cast<uint8_t>(first.other_cost + in.cost);
    }
}

void fuse_stores(std::span<Instruction> code) {
    Instruction& first = code.front();
    const uint8_t count = length_of_run(code, kLongestRun, [&first](const Instruction& in) {
        return in.op == Op::Sw && in.rs1 == first.rs1 && in.immediate % 4 == 0;
    });
    if (count > 1) {
        first.fused = Op::Stores;
        first.set_run_length(count);
    }
}

}  // namespace

void fuse(std::span<Instruction> code, uint32_t base) {
    for (size_t index = 0; index < code.size(); ++index) {
        Instruction& in = code[index];
        in.fused = in.op;
        if (adds(in) || adds_constant(in)) {
            // `Sums` adds both registers and the constant.
            in.rs2 = in.op == Op::Add ? in.rs2 : 0;
            in.immediate = in.op == Op::Add ? 0 : in.immediate;
            fuse_additions(code.subspan(index));
        } else if (in.op == Op::Sw && in.rs1 != kSp) {
            fuse_stores(code.subspan(index));
        } else if (in.op == Op::Bne && in.immediate % 4 == 0 && (in.immediate - base) / 4 < code.size() - 1) {
            in.fused = Op::Loop;
        }
    }
}

}  // namespace tensim::riscv
