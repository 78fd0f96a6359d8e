#include "sim/sfpu/cost.hpp"

#include <algorithm>
#include <string>

#include "sim/arch/timing/compute.hpp"
#include "sim/numerics/tile_math.hpp"

namespace tensim::sfpu {
namespace {

using numerics::LaneOp;

constexpr uint32_t kEntries = numerics::kTileValues / numerics::kSfpuLanes;

bool is(const Step& step, LaneOp first, LaneOp last) {
    return step.kind == Step::Kind::Lanewise && step.op >= first && step.op <= last;
}

bool multiplies(const Step& step) {
    return is(step, LaneOp::MultiplyAdd, LaneOp::Multiply) || is(step, LaneOp::Multiply23Low, LaneOp::Multiply23High);
}

// A conversion is part of its load or store.
uint32_t producer(const Program& program, uint32_t operand) {
    const Step& step = program.steps[operand];
    return is(step, LaneOp::StoreBf16, LaneOp::LoadUInt16) ? step.operands[0] : operand;
}

template <typename Test>
bool any_operand(const Program& program, const Step& step, Test test) {
    return std::any_of(step.operands.begin(), step.operands.begin() + step.operand_count(),
                       [&](uint32_t operand) { return test(producer(program, operand)); });
}

// Every instruction waits for a swap, and for a product if it needs it.
Cycles stalls_of(const Program& program) {
    const Cycles stall = timing::kSfpuLatency.cycles - timing::kSfpuInstruction.cycles;
    Cycles stalls;
    std::optional<uint32_t> product;
    for (uint32_t index = 0; index < program.steps.size(); ++index) {
        const Step& step = program.steps[index];
        if (!is_instruction(step)) {
            continue;
        }
        const bool waits = any_operand(program, step, [&](uint32_t operand) { return operand == product; });
        stalls += stall * rows_of(step) * ((waits ? 1U : 0U) + (is(step, LaneOp::Min, LaneOp::Max) ? 1U : 0U));
        product = multiplies(step) ? std::optional(index) : std::nullopt;
    }
    return stalls;
}

// The card nests conditions where a program combines their masks, with no instruction for that.
uint32_t mask_instructions(const Program& program) {
    std::vector<bool> is_mask(program.steps.size());
    uint32_t count = 0;
    for (size_t index = 0; index < program.steps.size(); ++index) {
        const Step& step = program.steps[index];
        const bool combines = is(step, LaneOp::And, LaneOp::Xor) &&
                              any_operand(program, step, [&](uint32_t operand) -> bool { return is_mask[operand]; });
        is_mask[index] = combines || is(step, LaneOp::Greater, LaneOp::SignMask);
        count += combines ? rows_of(step) : 0;
    }
    return count;
}

// Constants of 16 bits are immediates or stay in registers. A longer one is loaded for each entry.
Cycles constants_of(const Program& program) {
    std::vector<uint32_t> loaded;
    Cycles cycles;
    for (const Step& step : program.steps) {
        for (uint32_t index = 0; step.kind == Step::Kind::Lanewise && index < step.operand_count(); ++index) {
            const Step& operand = program.steps[step.operands[index]];
            const uint32_t high = operand.value >> 16;
            const bool is_long = (operand.value & 0xFFFF) != 0 && high != 0 && high != 0xFFFF;
            if (operand.kind == Step::Kind::Constant && is_long && std::ranges::count(loaded, operand.value) == 0) {
                loaded.push_back(operand.value);
                cycles += timing::kSfpuConstant.cycles * rows_of(step);
            }
        }
    }
    return cycles;
}

Cycles estimate(const Program& program) {
    Cycles turns;
    for (const Step& step : program.steps) {
        turns += timing::kSfpuLoopTurn.cycles * (step.kind == Step::Kind::Store ? rows_of(step) : 0);
    }
    return timing::kSfpuInstruction.cycles * (program.instructions - mask_instructions(program)) + stalls_of(program) +
           constants_of(program) + turns;
}

// The pack thread runs the same code under another name.
std::string name_on_math(const Entry& entry) {
    std::string name(entry.name);
    for (const std::string_view part : {"_packthread", "_pack"}) {
        if (const size_t at = name.find(part); entry.thread == Thread::Pack && at != std::string::npos) {
            name.erase(at, part.size());
        }
    }
    return name;
}

// Only an elementwise routine can be listed. It may cover less than a tile.
std::optional<Cycles> listed(const Entry& entry, const Program& program) {
    const auto primitives = static_cast<uint32_t>(std::ranges::count_if(program.steps, is_instruction));
    const std::string name = name_on_math(entry);
    for (const timing::RoutineCost& cost : timing::routine_costs()) {
        if (cost.primitives == primitives && cost.name == name) {
            return (cost.whole_tile - timing::kSfpuCall.cycles) * program.instructions / primitives / kEntries;
        }
    }
    return std::nullopt;
}

}  // namespace

uint32_t cycles_as_written(const Program& program) {
    return static_cast<uint32_t>((timing::kSfpuInstruction.cycles * program.instructions + stalls_of(program)).count);
}

uint32_t cycles_of_call(const Entry& entry, const Program& program) {
    const std::optional<Cycles> known = listed(entry, program);
    return static_cast<uint32_t>((timing::kSfpuCall.cycles + (known ? *known : estimate(program))).count);
}

}  // namespace tensim::sfpu
