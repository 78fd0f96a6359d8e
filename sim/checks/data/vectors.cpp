// Follows undefined lanes through a program of the vector unit.
#include <algorithm>

#include "sim/checks/data/tiles.hpp"
#include "sim/tensix/data_side.hpp"
#include "sim/tensix/vector_trace.hpp"

namespace tensim::undefined {
namespace {

using numerics::kSfpuLanes;
using numerics::kTileValues;
using numerics::LaneOp;
using sfpu::Step;

// A lane of an operand.
struct Lane {
    Tag tag = kDefined;
    uint32_t value = 0;

    [[nodiscard]] bool is(uint32_t bits) const { return tag == kDefined && value == bits; }
};

// A mask can hide an undefined lane. A factor of zero cannot, as the lane may be NaN or infinite.
Tag tag_of(LaneOp op, const std::array<Lane, 3>& operands) {
    const auto& [a, b, c] = operands;
    if ((op == LaneOp::And && (a.is(0) || b.is(0))) || (op == LaneOp::Or && (a.is(~0U) || b.is(~0U)))) {
        return kDefined;
    }
    if (op == LaneOp::Select && (a.is(0) || a.is(~0U))) {
        return a.is(0) ? c.tag : b.tag;
    }
    if (op == LaneOp::Select && b.tag == kDefined && c.is(b.value)) {
        return kDefined;
    }
    return std::max({a.tag, b.tag, c.tag});
}

// One bit for each slot that a program loads from before anything has written to it.
uint32_t blank_slots(const tensix::VectorOp& op, const tensix::WrittenRows& written) {
    bool all_written = true;
    for (uint32_t rest = op.program->loaded_slots; rest != 0; rest &= rest - 1) {
        const auto slot = static_cast<uint32_t>(std::countr_zero(rest));
        all_written = all_written && written.has(op.slot_of(slot * uint32_t{kTileValues}));
    }
    if (all_written) {
        return 0;
    }
    uint32_t blank = 0;
    uint32_t stored = 0;
    for (const Step& step : op.program->steps) {
        if ((step.kind == Step::Kind::Load || step.kind == Step::Kind::Store) && step.width != 0) {
            const tensix::DestSlot slot = op.slot_of(step.element(0));
            (step.kind == Step::Kind::Store ? stored : blank) |= (written.has(slot) ? 0 : 1U << slot.index) & ~stored;
        }
    }
    return blank;
}

class VectorFollower {
public:
    VectorFollower(const tensix::VectorOp& op, EngineTags& tags) : op_(op), steps_(op.program->steps), tags_(tags) {
        tags.kept.resize(size_t{sfpu::kKeptRegisters} * kSfpuLanes);
        for (size_t slot = 0; slot < dest_.size(); ++slot) {
            dest_[slot] = tags.dest[slot].lanes();
        }
    }

    void mark_blank(uint32_t slots, const TileOpRun& run, Histories& histories) {
        for (uint32_t slot = 0; slot < dest_.size(); ++slot) {
            if ((slots >> slot & 1) != 0) {
                blank_[slot] = histories.begin_in_dest({run.issued.origin, run.issued.call},
                                                       slot % dest_capacity(run.issued.config));
                dest_[slot].fill(blank_[slot]);
            }
        }
    }

    // Where a lane of a load, a store, a recall or a keep goes.
    Tag& place_of(const Step& step, uint32_t lane) {
        if (step.kind == Step::Kind::Recall || step.kind == Step::Kind::Keep) {
            return tags_.kept[step.value * kSfpuLanes + lane];
        }
        return dest_[op_.slot_of(step.element(lane)).index][step.element(lane) % kTileValues];
    }

    bool reads_undefined() {
        return std::ranges::any_of(steps_, [&](const Step& step) {
            bool found = false;
            for (uint32_t lane = 0; reads(step) && !found && lane < step.width; ++lane) {
                found = place_of(step, lane) != kDefined;
            }
            return found;
        });
    }

    void define_results() {
        for (const Step& step : steps_) {
            for (uint32_t lane = 0; writes(step) && lane < step.width; ++lane) {
                place_of(step, lane) = kDefined;
            }
        }
    }

    // Masks are known only as the program runs, so it is run once more, on a copy of the registers.
    void follow(const TileOpRun& run, Histories& histories) {
        scratch_.resize(op_.program->scratch_lanes + kSfpuLanes);
        const auto registers = std::make_unique<tensix::Registers>(*values_of(run.engine));
        tensix::trace(op_, *registers, [&](const Step& step, const uint32_t* values) {
            for (uint32_t lane = 0; lane < step.width; ++lane) {
                (writes(step) ? place_of(step, lane) : scratch_[step.home + lane]) = result_of(step, lane, values);
            }
            // A predicated store puts a blank slot's other lanes back, and they must still be known as such.
            if (step.kind == Step::Kind::Lanewise && (step.op < LaneOp::Select || blank_ == decltype(blank_){})) {
                histories.extend(std::span(scratch_).subspan(step.home, step.width), Stage::Computed,
                                 {run.issued.origin, run.issued.call});
            }
        });
    }

    void put_back() {
        for (size_t slot = 0; slot < dest_.size(); ++slot) {
            std::ranges::replace(dest_[slot], blank_[slot], kDefined);
            tags_.dest[slot].assign(dest_[slot]);
        }
        if (std::ranges::all_of(tags_.kept, [](Tag tag) { return tag == kDefined; })) {
            tags_.kept.clear();
        }
    }

private:
    static bool reads(const Step& step) { return step.kind == Step::Kind::Load || step.kind == Step::Kind::Recall; }
    static bool writes(const Step& step) { return step.kind == Step::Kind::Store || step.kind == Step::Kind::Keep; }

    [[nodiscard]] Lane operand(const Step& step, uint32_t index, uint32_t lane, const uint32_t* values) const {
        const Step& source = steps_[step.operands[index]];
        return source.kind == Step::Kind::Constant ? Lane{kDefined, source.value}
                                                   : Lane{scratch_[source.home + lane], values[source.home + lane]};
    }

    Tag result_of(const Step& step, uint32_t lane, const uint32_t* values) {
        if (reads(step)) {
            return place_of(step, lane);
        }
        if (writes(step) || step.kind == Step::Kind::Permute) {
            return operand(step, 0, writes(step) ? lane : step.indices[lane], values).tag;
        }
        std::array<Lane, 3> operands{};
        for (uint32_t index = 0, count = std::min(step.operand_count(), 3U); index < count; ++index) {
            operands[index] = operand(step, index, lane, values);
        }
        return tag_of(step.op, operands);
    }

    const tensix::VectorOp& op_;
    const std::vector<Step>& steps_;
    EngineTags& tags_;
    std::array<TileTags::Lanes, p150::kDestTiles> dest_{};
    std::array<Tag, p150::kDestTiles> blank_{};  // What marks the lanes of each blank slot.
    std::vector<Tag> scratch_;
};

}  // namespace

void follow_vector(const tensix::VectorOp& op, const TileOpRun& run, EngineTags& tags, Histories& histories) {
    const uint32_t blank = blank_slots(op, run.engine.written);
    if (blank == 0 && tags.kept.empty() && std::ranges::none_of(tags.dest, &TileTags::any)) {
        return;
    }
    VectorFollower follower(op, tags);
    follower.mark_blank(blank, run, histories);
    if (follower.reads_undefined()) {
        follower.follow(run, histories);
    } else {
        follower.define_results();
    }
    follower.put_back();
}

}  // namespace tensim::undefined
