#include "sim/sfpu/program.hpp"

#include <map>

#include "sim/arch/p150.hpp"
#include "sim/numerics/tile_math.hpp"
#include "sim/sfpu/cost.hpp"
#include "sim/sfpu/plan.hpp"

namespace tensim::sfpu {
namespace {

using numerics::kSfpuLanes;

bool has_effect(const Step& step) { return step.kind == Step::Kind::Store || step.kind == Step::Kind::Keep; }

void drop_unused(std::vector<Step>& steps) {
    std::vector<bool> used(steps.size());
    for (size_t index = steps.size(); index-- > 0;) {
        used[index] = used[index] || has_effect(steps[index]);
        for (uint32_t i = 0; used[index] && i < steps[index].operand_count(); ++i) {
            used[steps[index].operands[i]] = true;
        }
    }
    std::vector<uint32_t> new_index(steps.size());
    std::vector<Step> kept;
    for (size_t index = 0; index < steps.size(); ++index) {
        if (used[index]) {
            new_index[index] = static_cast<uint32_t>(kept.size());
            for (uint32_t& operand : kept.emplace_back(std::move(steps[index])).operands) {
                operand = new_index[operand];
            }
        }
    }
    steps = std::move(kept);
}

// Reusing homes keeps a long routine within the host's first-level cache.
uint32_t assign_homes(std::vector<Step>& steps) {
    std::vector<uint32_t> uses(steps.size());
    for (const Step& step : steps) {
        std::for_each_n(step.operands.begin(), step.operand_count(), [&uses](uint32_t operand) { ++uses[operand]; });
    }
    std::map<uint32_t, std::vector<uint32_t>> free_by_rows;
    uint32_t end = 0;
    for (Step& step : steps) {
        if (std::vector<uint32_t>& free = free_by_rows[rows_of(step)]; !has_effect(step) && free.empty()) {
            step.home = end;
            end += rows_of(step) * kSfpuLanes;
        } else if (!has_effect(step)) {
            step.home = free.back();
            free.pop_back();
        }
        std::for_each_n(step.operands.begin(), step.operand_count(), [&](uint32_t operand) {
            if (--uses[operand] == 0) {
                free_by_rows[rows_of(steps[operand])].push_back(steps[operand].home);
            }
        });
    }
    return end;
}

void note_slots(const Step& step, Program& program) {
    uint32_t slots = 0;
    for (uint32_t lane = 0; lane < step.width; ++lane) {
        slots |= 1U << step.element(lane) / numerics::kTileValues % p150::kDestTiles;
    }
    if (step.kind == Step::Kind::Load) {
        program.loaded_slots |= slots & ~program.stored_slots;
    } else {
        program.stored_slots |= slots;
    }
}

}  // namespace

uint32_t Step::operand_count() const {
    if (kind == Kind::Lanewise) {
        return numerics::facts_of(op).operands;
    }
    return kind == Kind::Store || kind == Kind::Permute || kind == Kind::Keep ? 1 : 0;
}

uint32_t rows_of(const Step& step) { return std::max((step.width + kSfpuLanes - 1) / kSfpuLanes, 1U); }

bool is_instruction(const Step& step) {
    return step.kind == Step::Kind::Lanewise ? step.op < numerics::LaneOp::StoreBf16
                                             : step.kind == Step::Kind::Load || step.kind == Step::Kind::Store;
}

void finish(Program& program) {
    drop_unused(program.steps);
    program.scratch_lanes = assign_homes(program.steps);
    for (const Step& step : program.steps) {
        program.instructions += is_instruction(step) ? rows_of(step) : 0;
        const bool rounds = step.op == numerics::LaneOp::RoundToBf16 || step.op == numerics::LaneOp::RoundToInteger;
        program.roundings += rounds ? rows_of(step) : 0;
        if (step.kind == Step::Kind::Load || step.kind == Step::Kind::Store) {
            note_slots(step, program);
        }
    }
    program.cycles = cycles_as_written(program);
    program.plan = plan_for(program);
}

}  // namespace tensim::sfpu
