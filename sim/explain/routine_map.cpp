// Cuts an SFPU program, which works on all lanes at once, down to what one element needs.
#include "sim/explain/recipe.hpp"

namespace tensim::explain {
namespace {

using sfpu::Step;

bool writes(const Step& step) { return step.kind == Step::Kind::Store || step.kind == Step::Kind::Keep; }
bool reads(const Step& step) { return step.kind == Step::Kind::Load || step.kind == Step::Kind::Recall; }

constexpr size_t kDestLanes = p150::kDestTiles * numerics::kTileValues;
constexpr size_t kCells = kDestLanes + sfpu::kKeptRegisters * numerics::kSfpuLanes;

size_t number_of(const Cell& cell) { return cell.lane() + (cell.space == Space::Kept ? kDestLanes : 0); }

}  // namespace

Cell cell_of(const tensix::VectorOp& op, uint32_t core, const Step& step, uint32_t lane) {
    if (step.kind == Step::Kind::Recall || step.kind == Step::Kind::Keep) {
        return lanes_at(Space::Kept, core, step.value * numerics::kSfpuLanes + lane);
    }
    const uint32_t element = step.element(lane);
    return lanes_at(Space::Dest, core,
                    op.slot_of(element).index * numerics::kTileValues + element % numerics::kTileValues);
}

RoutineMap::RoutineMap(const tensix::VectorOp& op) : program_(op.program) {
    std::vector<std::optional<Lane>> stored(kCells);
    for (uint32_t index = 0; index < program_->steps.size(); ++index) {
        const Step& step = program_->steps[index];
        const bool moves = reads(step) || writes(step) || step.kind == Step::Kind::Permute;
        extents_.push_back({lanes_, moves ? sources_.size() : Extent::kNone, step.kind == Step::Kind::Constant});
        lanes_ += divide_up(std::max(step.width, 1U), numerics::kSfpuLanes) * numerics::kSfpuLanes;
        for (uint32_t lane = 0; moves && lane < step.width; ++lane) {
            if (step.kind == Step::Kind::Permute) {
                sources_.push_back(source_of({step.operands[0], step.indices[lane]}));
                continue;
            }
            std::optional<Lane>& last = stored[number_of(cell_of(op, 0, step, lane))];
            if (writes(step)) {
                sources_.push_back(source_of({step.operands[0], lane}));
                last = Lane{index, lane};
            } else {
                sources_.push_back(last ? source_of(*last) : Lane{index, lane});
            }
        }
    }
    for (const std::optional<Lane>& store : stored) {
        if (store) {
            stores_.push_back(*store);
        }
    }
}

// In the order of the program. Operands come from earlier steps, so one walk down meets them all.
std::vector<RoutineMap::Lane> RoutineMap::needed_for(Lane result) const {
    numbers_.resize(lanes_);
    std::vector<bool> step_needed(result.step + 1);
    const auto need = [&](Lane lane) {
        numbers_[place_of(lane)] = 1;
        step_needed[lane.step] = true;
    };
    need(result);
    std::vector<Lane> needed;
    for (uint32_t index = result.step + 1; index-- > 0;) {
        if (!step_needed[index]) {
            continue;
        }
        const Step& step = program_->steps[index];
        const uint32_t operands = step.operand_count();
        for (uint32_t lane = std::max(step.width, 1U); lane-- > 0;) {
            if (numbers_[place_of({index, lane})] == 0) {
                continue;
            }
            needed.push_back({index, lane});
            for (uint32_t i = 0; i < operands; ++i) {
                need(source_of({step.operands[i], lane}));
            }
        }
    }
    std::ranges::reverse(needed);
    return needed;
}

void RoutineMap::results(const tensix::VectorOp& op, uint32_t core, std::vector<Cell>& cells) const {
    cells.resize(stores_.size());
    for (size_t index = 0; index < stores_.size(); ++index) {
        cells[index] = cell_of(op, core, program_->steps[stores_[index].step], stores_[index].lane);
    }
}

void RoutineMap::recipe(const tensix::VectorOp& op, uint32_t core, size_t index, Recipe& recipe) const {
    const std::vector<Step>& steps = program_->steps;
    recipe.name = Recipe::kRoutine;
    recipe.form = Recipe::Form::Routine;
    recipe.result = {cell_of(op, core, steps[stores_[index].step], stores_[index].lane), encoding_of(op.width)};

    const std::vector<Lane> needed = needed_for(stored_in(index));
    recipe.primitives.reserve(needed.size());
    operand_numbers_.resize(kCells);
    for (const Lane& lane : needed) {
        const Step& step = steps[lane.step];
        Primitive& primitive = recipe.primitives.emplace_back();
        numbers_[place_of(lane)] = static_cast<uint32_t>(recipe.primitives.size());
        if (reads(step)) {
            const Cell cell = cell_of(op, core, step, lane.lane);
            uint32_t& operand = operand_numbers_[number_of(cell)];
            if (operand >= recipe.operands.size() || recipe.operands[operand].element.cell != cell) {
                operand = static_cast<uint32_t>(recipe.operands.size());
                const Encoding encoding = cell.space == Space::Kept ? Encoding::Float32 : encoding_of(op.width);
                recipe.operands.push_back(is_random_state(cell)
                                              ? Operand{{cell, Encoding::UInt32}, Operand::Role::Context}
                                              : Operand{{cell, encoding}, Operand::Role::Anything});
            }
            primitive = {.kind = Primitive::Kind::Operand, .word = operand};
        } else if (step.kind == Step::Kind::Lanewise) {
            primitive = {Primitive::Kind::Lanewise, step.op};
            for (uint32_t i = 0; i < step.operand_count(); ++i) {
                primitive.arguments[i] = numbers_[place_of(source_of({step.operands[i], lane.lane}))] - 1;
            }
        } else {
            primitive.word = step.kind == Step::Kind::Table ? step.indices[lane.lane] : step.value;
        }
    }
    for (const Lane& lane : needed) {
        numbers_[place_of(lane)] = 0;
    }
    recipe.wide = recipe.operands.size() >= tensix::kRowLanes;
}

}  // namespace tensim::explain
