#include "sim/explain/capture.hpp"

#include <cstring>
#include <utility>

#include "sim/explain/routine.hpp"

namespace tensim::explain {
namespace {

using Kind = Value::Kind;

// The bits of the cell from which a number was read.
uint32_t cell_bits(const Number& number, const Cell& cell) {
    if (cell.is_register()) {
        return number.bits;
    }
    if (is_block(number.encoding)) {
        return number.block & 0xFFU;
    }
    return number.encoding == Encoding::Bfloat16 ? number.bits >> 16 : number.bits;
}

std::optional<uint32_t> joined_bits(const Trace& trace, const Value& whole) {
    uint64_t bits = 0;
    for (const ValueId id : whole.sources) {
        const Value& part = trace[id];
        if (!part.bits) {
            return std::nullopt;
        }
        bits |= part.cell.bit < whole.cell.bit ? *part.bits >> (whole.cell.bit - part.cell.bit)
                                               : uint64_t{*part.bits} << (part.cell.bit - whole.cell.bit);
    }
    return low_bits(bits, whole.cell.bits);
}

// Only the stage that filled a register knows its type, unless it wrote a bare constant.
void agree_on_type(Stage& source, Operand::Role role, Number& operand) {
    Encoding& given = source.kept.encoding;
    if (role == Operand::Role::Anything || (is_float(given) && is_float(operand.encoding))) {
        operand.encoding = given;
    } else if (source.recipe.form == Recipe::Form::Routine && source.operands.empty()) {
        given = operand.encoding;
    }
}

void follow_only_the_largest(Value& value) {
    const auto size_of = [&](size_t index) {
        return std::pair(value.sources[index] != kNoValue, numerics::magnitude_of(value.stage->operands[index].bits));
    };
    size_t largest = 0;
    for (size_t index = 1; index < value.sources.size(); ++index) {
        const bool larger = size_of(index) > size_of(largest);
        value.sources[larger ? std::exchange(largest, index) : index] = kNoValue;
    }
}

}  // namespace

uint32_t bits_in(Memories& memories, const Cell& cell) {
    std::array<uint8_t, sizeof(uint64_t)> bytes{};
    memories.read({cell.space == Space::Dram ? Node::Kind::Dram : Node::Kind::Worker, cell.unit}, cell.byte(),
                  std::span(bytes).first(divide_up(cell.end(), 8) - cell.byte()));
    return low_bits(std::bit_cast<uint64_t>(bytes) >> cell.bit % 8, cell.bits);
}

std::vector<std::optional<Exact>> Stage::exact_operands() const {
    std::vector<std::optional<Exact>> values;
    values.reserve(operands.size());
    for (size_t index = 0; index < operands.size(); ++index) {
        values.push_back(blank[index] ? std::nullopt : std::optional(Exact(operands[index].value())));
    }
    return values;
}

std::optional<Real> Stage::exact() const {
    if (recipe.form != Recipe::Form::Sum && recipe.form != Recipe::Form::Maximum) {
        return std::nullopt;
    }
    return evaluate(recipe, exact_operands()).real();
}

Capture::Capture(Trace& trace) : trace_(trace) {
    for (ValueId id = 0; id < trace.size(); ++id) {
        const Value& value = trace[id];
        const bool found_in_memory =
            value.kind == Kind::Initial || value.kind == Kind::Argument || value.kind == Kind::Written;
        if (value.kind == Kind::Computed || (found_in_memory && value.cell.space != Space::Payload)) {
            by_record_.push_back(id);
        }
    }
    std::ranges::sort(by_record_, {}, [&](ValueId id) { return trace[id].record; });
}

std::span<const ValueId> Capture::values_of_record() {
    while (next_ < by_record_.size() && trace_[by_record_[next_]].record < record_) {
        ++next_;
    }
    size_t end = next_;
    while (end < by_record_.size() && trace_[by_record_[end]].record == record_) {
        ++end;
    }
    return std::span(by_record_).subspan(next_, end - next_);
}

void Capture::read_memory() {
    for (const ValueId id : values_of_record()) {
        trace_[id].bits = bits_in(*memories_, trace_[id].cell);
    }
    ++record_;
}

void Capture::begin_program(Memories& memories) {
    memories_ = &memories;
    read_memory();
}

void Capture::on(const BytesWritten& /*write*/) { read_memory(); }

void Capture::on(const TileOpRun& run) {
    const std::span<const ValueId> ids = values_of_record();
    const CoreState state{run.registers, memories_->l1[run.issued.origin.processor.core]};
    if (run.done && !ids.empty()) {
        tensix::execute(run.issued.op, *bench_registers_, bench_l1_);
    }
    for (const ValueId id : ids) {
        Value& value = trace_[id];
        Stage& stage = *value.stage;
        if (!run.done) {
            stage.operands.reserve(stage.recipe.operands.size());
            for (const Operand& operand : stage.recipe.operands) {
                stage.operands.push_back(state.number_in(operand.element));
                stage.blank.push_back(state.is_blank(operand.element.cell));
                transplant(state, operand.element, *bench_registers_, bench_l1_);
            }
            continue;
        }
        of_this_call_.push_back(&stage);
        stage.kept = state.number_in(stage.recipe.result);
        value.bits = state.bits_in(value.cell);
        if (CoreState{*bench_registers_, bench_l1_}.bits_in(value.cell) != value.bits) {
            value.kind = Kind::Unexplained;
            value.sources.clear();
        }
    }
    record_ += run.done ? 1 : 0;
}

void Capture::on(const CallMade& call) {
    for (Stage* stage : of_this_call_) {
        std::copy_n(call.arguments.begin(), std::min(call.arguments.size(), stage->arguments.size()),
                    stage->arguments.begin());
    }
    of_this_call_.clear();
}

void Capture::check_link(ValueId source, uint32_t bits) {
    Value& value = trace_[source];
    if (value.bits && value.bits != bits) {
        value.kind = Kind::Changed;
        value.sources.clear();
    }
    value.bits = bits;
}

void Capture::finish_stage(Value& value) {
    Stage& stage = *value.stage;
    for (size_t index = 0; index < value.sources.size(); ++index) {
        if (value.sources[index] == kNoValue) {
            continue;
        }
        const Operand& operand = stage.recipe.operands[index];
        Number& number = stage.operands[index];
        check_link(value.sources[index], cell_bits(number, operand.element.cell));
        if (const Value& source = trace_[value.sources[index]];
            source.kind == Kind::Computed && source.cell.is_register() && !stage.blank[index]) {
            agree_on_type(*source.stage, operand.role, number);
        }
    }
    if (stage.recipe.form == Recipe::Form::Routine) {
        const std::vector<bool> matters = work_out_routine(stage);
        for (size_t index = 0; index < matters.size(); ++index) {
            value.sources[index] = matters[index] ? value.sources[index] : kNoValue;
        }
        if (stage.primitives.back().bits != stage.kept.bits) {
            value.kind = Kind::Unexplained;
            value.sources.clear();
        }
    } else if (stage.recipe.form == Recipe::Form::SharedExponent) {
        follow_only_the_largest(value);
    } else if (stage.recipe.is_copy() && stage.recipe.operands[0].role == Operand::Role::Anything &&
               !is_float(stage.operands[0].encoding)) {
        stage.kept.encoding = stage.operands[0].encoding;
    }
}

void Capture::finish(uint32_t element_bits) {
    for (const ValueId id : sources_first(trace_)) {
        Value& value = trace_[id];
        switch (value.kind) {
            case Kind::Fresh: value.bits = 0; break;
            case Kind::Moved: value.bits = trace_[value.sources[0]].bits; break;
            case Kind::Joined: value.bits = joined_bits(trace_, value); break;
            case Kind::Computed: finish_stage(value); break;
            default: break;
        }
    }
    check_link(0, element_bits);
}

}  // namespace tensim::explain
