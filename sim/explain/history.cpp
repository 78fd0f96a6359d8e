#include "sim/explain/history.hpp"

#include "sim/explain/routine.hpp"

namespace tensim::explain {
namespace {

using numerics::kTileValues;
using numerics::LaneOp;
using sfpu::Step;

constexpr uint8_t kOrigins = LaneHistory::kFromDest | LaneHistory::kFromInfinity | LaneHistory::kFromNan;

uint8_t flags_of_loaded(uint32_t bits) {
    if (numerics::exponent_of(bits) != numerics::kMaxExponent) {
        return LaneHistory::kFromDest;
    }
    return LaneHistory::kFromDest | (numerics::is_nan(bits) ? LaneHistory::kFromNan : LaneHistory::kFromInfinity);
}

// Runs the program again, and keeps every step's lanes with their flags.
class Historian {
public:
    Historian(const tensix::VectorOp& op, const RoutineMap& map, const CoreState& before)
        : op_(op),
          steps_(op.program->steps),
          map_(map),
          before_(before),
          storage_(map.lanes() / kTileValues + 1),
          bits_(storage_.front().lanes.data()),
          flags_(map.lanes()) {}

    void run(uint32_t index) {
        const Step& step = steps_[index];
        uint32_t* out = bits_ + map_.place_of({index, 0});
        switch (step.kind) {
            case Step::Kind::Constant: std::fill_n(out, numerics::kSfpuLanes, step.value); break;
            case Step::Kind::Table: std::ranges::copy(step.indices, out); break;
            case Step::Kind::Lanewise:
                numerics::apply_to_lanes(step.op, {bits_of(step, 0), bits_of(step, 1), bits_of(step, 2)}, step.width,
                                         out);
                inherit(index);
                judge(index);
                break;
            case Step::Kind::Store:
            case Step::Kind::Keep: break;
            default: fetch(index);
        }
    }

    [[nodiscard]] LaneHistory history_of(RoutineMap::Lane lane) const { return {flags_[map_.place_of(lane)]}; }

private:
    // An operand that the step lacks reads as its first.
    [[nodiscard]] numerics::LaneSpan bits_of(const Step& step, size_t operand) const {
        return bits_of(step.operands[operand < step.operand_count() ? operand : 0]);
    }

    [[nodiscard]] numerics::LaneSpan bits_of(uint32_t index) const {
        return {bits_ + map_.place_of({index, 0}), steps_[index].kind == Step::Kind::Constant};
    }

    uint8_t* flags_of(uint32_t index) { return &flags_[map_.place_of({index, 0})]; }

    void fetch(uint32_t index) {
        const Step& step = steps_[index];
        for (uint32_t lane = 0; lane < step.width; ++lane) {
            const size_t to = map_.place_of({index, lane});
            if (const RoutineMap::Lane from = map_.source_of({index, lane}); from.step != index) {
                bits_[to] = bits_[map_.place_of(from)];
                flags_[to] = flags_[map_.place_of(from)];
                continue;
            }
            const uint32_t element = step.element(lane);
            bits_[to] = step.kind == Step::Kind::Load
                            ? before_.registers.dest.tile(op_.slot_of(element)).lanes[element % kTileValues]
                            : before_.bits_in(cell_of(op_, 0, step, lane));
            flags_[to] = flags_of_loaded(bits_[to]);
        }
    }

    // A select takes its losses only from the side that it chose.
    void inherit(uint32_t index) {
        const Step& step = steps_[index];
        const bool selects = step.op == LaneOp::Select;
        const numerics::LaneSpan condition = bits_of(step, 0);
        uint8_t* out = flags_of(index);
        std::fill_n(out, step.width, is_float_store(step.op) ? LaneHistory::kFloat : 0);
        for (uint32_t operand = 0; operand < step.operand_count(); ++operand) {
            const uint8_t* in = flags_of(step.operands[operand]);
            const uint32_t width = steps_[step.operands[operand]].kind == Step::Kind::Constant ? 0 : step.width;
            if (selects && operand != 0) {
                for (uint32_t lane = 0; lane < width; ++lane) {
                    out[lane] |= (condition[lane] != 0) == (operand == 1) ? in[lane] : uint8_t{0};
                }
                continue;
            }
            const uint8_t inherited = selects ? kOrigins : kOrigins | LaneHistory::kRounded | LaneHistory::kFlushed;
            std::transform(in, in + width, out, out, [inherited](uint8_t from, uint8_t own) {
                return static_cast<uint8_t>(own | (from & inherited));
            });
        }
    }

    void judge(uint32_t index) {
        const Step& step = steps_[index];
        const numerics::LaneSpan result = bits_of(index);
        uint8_t* out = flags_of(index);
        if (const std::optional<uint32_t> unrounded = rounded_to_even_by(steps_, index)) {
            const numerics::LaneSpan given = bits_of(*unrounded);
            for (uint32_t lane = 0; lane < step.width; ++lane) {
                out[lane] |= given[lane] == result[lane] ? uint8_t{0} : LaneHistory::kRounded;
            }
        }
        if (!exact_result(step.op, 0, 0, 0)) {
            return;
        }
        const std::array in{bits_of(step, 0), bits_of(step, 1), bits_of(step, 2)};
        const Encoding encoding = encoding_after(step.op);
        for (uint32_t lane = 0; lane < step.width; ++lane) {
            const bool nothing_new =
                (out[lane] & LaneHistory::kRounded) != 0 && numerics::magnitude_of(result[lane]) != 0;
            if (nothing_new || (is_float_store(step.op) && in[0][lane] == result[lane])) {
                continue;
            }
            const Real exact = exact_result(step.op, in[0][lane], in[1][lane], in[2][lane]).value_or(Real{});
            const Outcome outcome = outcome_of(exact, Number{encoding, result[lane]});
            out[lane] |= outcome == Outcome::Exact ? uint8_t{0} : LaneHistory::kRounded;
            out[lane] |= outcome == Outcome::Flushed ? LaneHistory::kFlushed : uint8_t{0};
        }
    }

    const tensix::VectorOp& op_;
    const std::vector<Step>& steps_;
    const RoutineMap& map_;
    const CoreState& before_;
    std::vector<numerics::Tile> storage_;  // For its alignment.
    uint32_t* bits_;
    std::vector<uint8_t> flags_;
};

}  // namespace

std::vector<LaneHistory> histories_of(const tensix::VectorOp& op, const RoutineMap& map, const CoreState& before) {
    Historian historian(op, map, before);
    for (uint32_t index = 0; index < op.program->steps.size(); ++index) {
        historian.run(index);
    }
    std::vector<LaneHistory> histories(map.stores());
    for (size_t index = 0; index < histories.size(); ++index) {
        histories[index] = historian.history_of(map.stored_in(index));
    }
    return histories;
}

}  // namespace tensim::explain
