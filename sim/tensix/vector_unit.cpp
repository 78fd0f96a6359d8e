#include "sim/tensix/vector_unit.hpp"

#include <vector>

#include "sim/numerics/random.hpp"
#include "sim/sfpu/plan.hpp"
#include "sim/tensix/vector_trace.hpp"

namespace tensim::tensix {
namespace {

using numerics::kTileValues;
using sfpu::Step;

class Executor {
public:
    Executor(const VectorOp& op, Registers& registers) : op_(op), program_(*op.program), registers_(registers) {
        thread_local std::vector<Tile> scratch;
        scratch.resize(std::max(scratch.size(), size_t{program_.scratch_lanes} / kTileValues + 1));
        scratch_ = scratch.front().lanes.data();
    }

    [[nodiscard]] const uint32_t* scratch() const { return scratch_; }

    void run(const Step& step) {
        uint32_t* out = scratch_ + step.home;
        switch (step.kind) {
            case Step::Kind::Constant: std::fill_n(out, numerics::kSfpuLanes, step.value); break;
            case Step::Kind::Table: std::copy(step.indices.begin(), step.indices.end(), out); break;
            case Step::Kind::Lanewise:
                numerics::apply_to_lanes(step.op, {operand(step, 0), operand(step, 1), operand(step, 2)}, step.width,
                                         out);
                break;
            case Step::Kind::Load: load(step, out); break;
            case Step::Kind::Store: store(step, operand(step, 0)); break;
            case Step::Kind::Permute: {
                const numerics::LaneSpan from = operand(step, 0);
                std::transform(step.indices.begin(), step.indices.end(), out,
                               [&from](uint32_t lane) { return from[lane]; });
                break;
            }
            case Step::Kind::Recall: std::copy_n(registers_.kept[step.value].data(), step.width, out); break;
            case Step::Kind::Keep:
                std::copy_n(operand(step, 0).lanes, step.width, registers_.kept[step.value].data());
                break;
        }
    }

    // For a program that has a plan: `in` and `out` take the place of DEST.
    void run_on(const Tile& in, Tile& out) {
        for (const Step& step : program_.steps) {
            if (step.kind == Step::Kind::Load) {
                std::ranges::copy(in.lanes, scratch_ + step.home);
            } else if (step.kind == Step::Kind::Store) {
                std::copy_n(operand(step, 0).lanes, kTileValues, out.lanes.begin());
            } else {
                run(step);
            }
        }
    }

private:
    [[nodiscard]] numerics::LaneSpan operand(const Step& step, size_t index) const {
        const Step& source = program_.steps[step.operands[index]];
        return {scratch_ + source.home, source.kind == Step::Kind::Constant};
    }

    void load(const Step& step, uint32_t* out) const {
        const HalfTile* halves = registers_.dest.halves(op_.slot_of(step.value));
        if (step.indices.empty() && step.width == kTileValues && halves != nullptr) {
            numerics::widen(*halves, out);
        } else if (step.indices.empty()) {
            const Tile& tile = registers_.dest.tile(op_.slot_of(step.value));
            std::copy_n(&tile.lanes[step.value % kTileValues], step.width, out);
        }
        for (const uint32_t element : step.indices) {
            *out++ = registers_.dest.tile(op_.slot_of(element)).lanes[element % kTileValues];
        }
    }

    void store(const Step& step, numerics::LaneSpan value) const {
        if (step.width == kTileValues && step.indices.empty() && !value.uniform) {
            const DestSlot slot = op_.slot_of(step.value);
            if (op_.width == DestWidth::Bits32 ||
                !numerics::narrow(value.lanes, registers_.dest.overwrite_halves(slot))) {
                std::copy_n(value.lanes, kTileValues, registers_.dest.overwrite(slot).lanes.data());
            }
            return;
        }
        for (uint32_t lane = 0; lane < step.width; ++lane) {
            const uint32_t element = step.element(lane);
            registers_.dest.modify(op_.slot_of(element)).lanes[element % kTileValues] = value[lane];
        }
    }

    const VectorOp& op_;
    const sfpu::Program& program_;
    Registers& registers_;
    uint32_t* scratch_;
};

void step_generator(const sfpu::Program& program, Registers& registers) {
    if (program.recalled[sfpu::kRandomState]) {
        for (uint32_t& lane : registers.kept[sfpu::kRandomState]) {
            lane = numerics::random_after(lane, registers.random_steps_due);
        }
    }
    registers.random_steps_due = program.kept[sfpu::kRandomState] ? 0 : registers.random_steps_due + program.roundings;
}

bool look_up(const sfpu::Plan& plan, const VectorOp& op, Registers& registers) {
    HalfTile narrowed;
    const HalfTile* in = registers.dest.halves(op.slot_of(plan.from));
    if (in == nullptr && !numerics::narrow(registers.dest.tile(op.slot_of(plan.from)).lanes.data(), narrowed)) {
        return false;
    }
    in = in != nullptr ? in : &narrowed;
    if (!plan.has_table() && !plan.count_run([&](const Tile& x, Tile& y) { Executor(op, registers).run_on(x, y); })) {
        return false;
    }
    const DestSlot to = op.slot_of(plan.to);
    plan.gives_halves() ? plan.look_up(*in, registers.dest.overwrite_halves(to))
                        : plan.look_up(*in, registers.dest.overwrite(to));
    return true;
}

bool calculate(const sfpu::Arithmetic& form, const VectorOp& op, Dest& dest) {
    const HalfTile* a = dest.halves(op.slot_of(form.a));
    const HalfTile* b = dest.halves(op.slot_of(form.b));
    if (a == nullptr || b == nullptr || !numerics::is_moderate(*a) || !numerics::is_moderate(*b)) {
        return false;
    }
    numerics::sfpu_moderate_tile(form.op, form.rounding, *a, *b, dest.overwrite_halves(op.slot_of(form.result)));
    return true;
}

}  // namespace

void run(const VectorOp& op, Registers& registers, L1& /*l1*/) {
    step_generator(*op.program, registers);
    if ((op.program->plan && look_up(*op.program->plan, op, registers)) ||
        (op.program->arithmetic && calculate(*op.program->arithmetic, op, registers.dest))) {
        return;
    }
    Executor executor(op, registers);
    for (const Step& step : op.program->steps) {
        executor.run(step);
    }
}

void trace(const VectorOp& op, Registers& registers, const std::function<void(const Step&, const uint32_t*)>& visit) {
    step_generator(*op.program, registers);
    Executor executor(op, registers);
    for (const Step& step : op.program->steps) {
        executor.run(step);
        visit(step, executor.scratch());
    }
}

Cycles duration(const VectorOp& op) { return {op.program->cycles}; }

}  // namespace tensim::tensix
