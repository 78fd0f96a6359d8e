// Cuts an SFPU program, which works on all lanes at once, down to what one element needs.
#include "sim/explain/recipe.hpp"

namespace tensim::explain {
namespace {

using sfpu::Step;

bool writes(const Step& step) { return step.kind == Step::Kind::Store || step.kind == Step::Kind::Keep; }
bool reads(const Step& step) { return step.kind == Step::Kind::Load || step.kind == Step::Kind::Recall; }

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
    std::map<Cell, Lane> stored;
    for (uint32_t index = 0; index < program_->steps.size(); ++index) {
        const Step& step = program_->steps[index];
        for (uint32_t lane = 0; (reads(step) || writes(step)) && lane < step.width; ++lane) {
            const Cell cell = cell_of(op, 0, step, lane);
            if (writes(step)) {
                stored.insert_or_assign(cell, Lane{index, lane});
            } else if (const auto store = stored.find(cell); store != stored.end()) {
                reloads_.emplace(Lane{index, lane}, store->second);
            }
        }
    }
    for (const auto& [cell, store] : stored) {
        stores_.push_back(store);
    }
}

RoutineMap::Lane RoutineMap::source_of(Lane lane) const {
    for (;;) {
        const Step& step = program_->steps[lane.step];
        if (step.kind == Step::Kind::Constant) {
            return {lane.step, 0};
        }
        if (step.kind == Step::Kind::Permute) {
            lane = {step.operands[0], step.indices[lane.lane]};
        } else if (writes(step)) {
            lane.step = step.operands[0];
        } else if (const auto reload = reloads_.find(lane); reload != reloads_.end()) {
            lane = reload->second;
        } else {
            return lane;
        }
    }
}

void RoutineMap::results(const tensix::VectorOp& op, uint32_t core, std::vector<Cell>& cells) const {
    for (const Lane& store : stores_) {
        cells.push_back(cell_of(op, core, program_->steps[store.step], store.lane));
    }
}

void RoutineMap::recipe(const tensix::VectorOp& op, uint32_t core, size_t index, Recipe& recipe) const {
    const std::vector<Step>& steps = program_->steps;
    recipe.name = "SFPU";
    recipe.form = Recipe::Form::Routine;
    recipe.result = {cell_of(op, core, steps[stores_[index].step], stores_[index].lane), encoding_of(op.width)};

    // Operands come from earlier steps, so walking down the map meets all that it gains.
    std::map<Lane, uint32_t> needed{{stored_in(index), 0}};
    for (auto next = needed.end(); next != needed.begin();) {
        const Lane lane = (--next)->first;
        for (uint32_t i = 0; i < steps[lane.step].operand_count(); ++i) {
            needed.emplace(source_of({steps[lane.step].operands[i], lane.lane}), 0);
        }
    }
    std::map<Cell, uint32_t> operands;
    for (auto& [lane, number] : needed) {
        const Step& step = steps[lane.step];
        number = static_cast<uint32_t>(recipe.primitives.size());
        Primitive& primitive = recipe.primitives.emplace_back();
        if (reads(step)) {
            const Cell cell = cell_of(op, core, step, lane.lane);
            const auto [operand, is_new] = operands.emplace(cell, recipe.operands.size());
            if (is_new) {
                const Encoding encoding = cell.space == Space::Kept ? Encoding::Float32 : encoding_of(op.width);
                recipe.operands.push_back(is_random_state(cell)
                                              ? Operand{{cell, Encoding::UInt32}, Operand::Role::Context}
                                              : Operand{{cell, encoding}, Operand::Role::Anything});
            }
            primitive = {.kind = Primitive::Kind::Operand, .word = operand->second};
        } else if (step.kind == Step::Kind::Lanewise) {
            primitive = {Primitive::Kind::Lanewise, step.op};
            for (uint32_t i = 0; i < step.operand_count(); ++i) {
                primitive.arguments[i] = needed.at(source_of({step.operands[i], lane.lane}));
            }
        } else {
            primitive.word = step.kind == Step::Kind::Table ? step.indices[lane.lane] : step.value;
        }
    }
    recipe.wide = recipe.operands.size() >= tensix::kRowLanes;
}

}  // namespace tensim::explain
