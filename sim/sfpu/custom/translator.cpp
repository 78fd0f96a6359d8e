#include "sim/sfpu/custom/translator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/sfpu/custom/fields.hpp"
#include "sim/sfpu/custom/fusion.hpp"
#include "sim/sfpu/custom/helpers.hpp"
#include "sim/sfpu/custom/unit.hpp"

namespace tensim::sfpu::custom {
namespace {

// In operations and steps. A scalar that changes with every call would otherwise fill the host's memory.
constexpr size_t kMostCached = 400'000;

// clang-format off
constexpr std::array kPrimitives{
    LaneOp::Greater, LaneOp::Equal, LaneOp::SignMask, LaneOp::Select, LaneOp::AbsFloat, LaneOp::ApproxReciprocal,
    LaneOp::Min, LaneOp::Max, LaneOp::Exponent, LaneOp::Mantissa, LaneOp::SetSign, LaneOp::SetExponent,
    LaneOp::AddExponent, LaneOp::SetMantissa, LaneOp::SwapSignMagnitude, LaneOp::IntAdd, LaneOp::IntSubtract,
    LaneOp::IntAbs, LaneOp::Multiply23Low, LaneOp::Multiply23High, LaneOp::And, LaneOp::Or, LaneOp::Xor, LaneOp::Shift,
    LaneOp::ShiftArithmetic, LaneOp::LeadingZeros,
};
// clang-format on
static_assert(kPrimitives.size() == static_cast<size_t>(Op::Held) - static_cast<size_t>(Op::Greater));

bool draws(const Operation& operation) {
    const Fields fields{operation.op == Op::Instruction ? operation.number : 0};
    switch (fields.opcode()) {
        case Opcode::SFPMOV: return fields.mode() == 8;
        case Opcode::SFPCAST: return fields.mode() == 1;
        case Opcode::SFP_STOCH_RND: return fields.at(21, 3) == 1;
        default:
            return operation.op == Op::Random || (operation.op == Op::ToFloat && operation.mode != 0) ||
                   (operation.op == Op::Round && operation.mode >> 4 == 1);
    }
}

// The card's compiler chooses the registers of SFPI's vectors, so any of them may be overwritten.
bool allocates(const Operation& operation) {
    return operation.op > Op::Instruction && operation.op != Op::ReadRegister && operation.op != Op::WriteRegister;
}

// The general registers whose old contents reach DEST, other than in lanes that a write has left alone.
RegisterSet relied_on(const Program& program) {
    RegisterSet registers;
    std::vector<bool> matters(program.steps.size());
    for (size_t index = program.steps.size(); index-- > 0;) {
        const Step& step = program.steps[index];
        if (!matters[index] && step.kind != Step::Kind::Store) {
            continue;
        }
        if (step.kind == Step::Kind::Recall && step.value < kFirstCustomRegister) {
            registers.set(step.value);
        }
        for (uint32_t i = 0; i < step.operand_count(); ++i) {
            const bool is_old_register =
                step.op == LaneOp::Select && i == 2 && program.steps[step.operands[i]].kind == Step::Kind::Recall;
            matters[step.operands[i]] = matters[step.operands[i]] || !is_old_register;
        }
    }
    return registers;
}

class Builder {
public:
    Builder(const Recording& recording, const std::vector<Operation>& operations, Translation& translation)
        : operations_(operations),
          translation_(translation),
          request_(recording.request),
          routine_(request_, read_l1_),
          unit_(routine_, recording, std::ranges::any_of(operations, draws), translation.doubts),
          values_(operations.size()) {}

    void run() {
        Place place = translation_.place = operations_[1].place;
        try {
            for (size_t index = 1; index < operations_.size(); ++index) {
                place = operations_[index].place;
                unit_.at(place);
                const bool was_unset = routine_.has_read_unset_constant();
                values_[index] = value_of(operations_[index]);
                translation_.unset_constant = was_unset ? translation_.unset_constant : place;
            }
            translation_.predication = unit_.finish();
        } catch (const Unsupported& error) {
            throw Refusal(error.what(), place);
        } catch (const std::logic_error&) {
            throw Refusal("that uses a routine of the library in a way that it does not allow", place);
        }
        finish();
    }

private:
    void finish() {
        Program program = routine_.take_program();
        const bool draws_numbers = program.recalled[kRandomState];
        program.recalled = relied_on(program).set(kRandomState, draws_numbers);
        if (std::ranges::none_of(operations_, allocates)) {
            program.spared |= RegisterSet((1U << kGeneralRegisters) - 1);
        }
        program.spared.set(kRecorded).set(kIndexTracking, !unit_.configured_lanes());
        const auto store = std::ranges::find(program.steps, Step::Kind::Store, &Step::kind);
        translation_.place = store != program.steps.end() ? store->place : translation_.place;
        translation_.program = std::make_shared<const Program>(std::move(program));
    }

    [[nodiscard]] Int operand(const Operation& operation, size_t index) const {
        return Int(values_[operation.operands[index]]);
    }

    [[nodiscard]] Float term(const Operation& operation, size_t index, uint8_t negation = 0) const {
        const Float value = as_float(operand(operation, index));
        return (operation.mode & negation) != 0 ? -value : value;
    }

    [[nodiscard]] Value arithmetic(const Operation& operation) const {
        const Float first = term(operation, 0, operation.op == Op::Add ? 0 : kNegateFirst);
        switch (operation.op) {
            case Op::Add:
                return mad((operation.mode & kNegateFirst) != 0 ? -1.0F : 1.0F, first,
                           term(operation, 1, kNegateAddend));
            case Op::Multiply: return first * term(operation, 1);
            case Op::MultiplyAdd: return mad(first, term(operation, 1), term(operation, 2, kNegateAddend));
            case Op::Negate: return -first;
            default: return first;
        }
    }

    Value primitive(const Operation& operation) {
        const LaneOp op = kPrimitives[static_cast<size_t>(operation.op) - static_cast<size_t>(Op::Greater)];
        if ((operation.mode & abi::vector::kUnverified) != 0) {
            unit_.unverified(fmt::format("with this form of {}", numerics::facts_of(op).instruction));
        }
        const Mask result(emit(op, operand(operation, 0), operand(operation, 1), operand(operation, 2)));
        return (operation.mode & abi::vector::kInverted) != 0 ? !result : result;
    }

    Value value_of(const Operation& operation) {
        const Int first = operand(operation, 0);
        if (operation.op == Op::Assign || is_arithmetic(operation.op)) {
            const Int value(arithmetic(operation));
            return operation.operands[kOldLanes] == 0 ? value
                                                      : select(unit_.enabled(), value, operand(operation, kOldLanes));
        }
        if (operation.op >= Op::Greater && operation.op < Op::Held) {
            return primitive(operation);
        }
        switch (operation.op) {
            case Op::Constant: return Int(operation.number);
            case Op::Load: return unit_.load(operation.row, operation.mode);
            case Op::ReadRegister: return unit_.read(operation.mode);
            case Op::Round: return unit_.round(first, operation.mode & 7U, operation.mode >> 4U, operand(operation, 1));
            case Op::ToFloat: return unit_.to_float(first, operation.mode != 0);
            case Op::Rotate: return unit_.rotate(first, operation.mode == 0);
            case Op::Transpose:
                return unit_.transposed({first, operand(operation, 1), operand(operation, 2), operand(operation, 3)},
                                        operation.mode);
            case Op::Rows: return unit_.rows(operation.mode);
            case Op::Lookup:
                return unit_.lookup(as_float(first), operation.mode, table(operation, 1), table(operation, 2));
            case Op::Random: return unit_.draw();
            case Op::Helper:
                return run_helper(routine_, static_cast<abi::vector::Helper>(operation.mode), as_float(first),
                                  operation.number);
            case Op::Held: return routine_.recall(operation.number);
            default: perform(operation); return {};
        }
    }

    [[nodiscard]] std::array<Int, 3> table(const Operation& lookup, size_t index) const {
        const Operation& words = operations_[lookup.operands[index]];
        return {operand(words, 0), operand(words, 1), operand(words, 2)};
    }

    void perform(const Operation& operation) {
        const Int first = operand(operation, 0);
        switch (operation.op) {
            case Op::Instruction: run_instruction(unit_, operation.number, operation.row); break;
            case Op::Store: unit_.store(operation.row, operation.mode, first); break;
            case Op::WriteRegister:
                if (operation.mode < kGeneralRegisters) {
                    unit_.write(operation.mode, first);
                } else {
                    unit_.configure(operation.mode, first);
                }
                break;
            case Op::Push: unit_.push(); break;
            case Op::Narrow: unit_.narrow(Mask(Value(first))); break;
            case Op::Else: unit_.complement(); break;
            case Op::Pop: unit_.pop(); break;
            case Op::Arguments: request_.arguments[operation.mode] = operation.number; break;
            case Op::Routine:
                if (const Mask lanes = unit_.enabled(); lanes.routine != nullptr || lanes.word != ~0U) {
                    Routine::refuse("that calls a whole routine of the library under a condition");
                }
                run_entry(routine_, operation.number, operation.row, operation.mode);
                request_.arguments = {};
                break;
            case Op::Hold: routine_.keep(operation.number, first); break;
            default: break;
        }
    }

    const std::vector<Operation>& operations_;
    Translation& translation_;
    Request request_;
    L1Reader read_l1_ = [](uint32_t, uint32_t) -> std::span<const uint8_t> { Routine::refuse("that reads L1"); };
    Routine routine_;
    Unit unit_;
    std::vector<Value> values_;
};

}  // namespace

size_t Translator::Hash::operator()(const Recording& recording) const {
    static_assert(std::has_unique_object_representations_v<Operation>);
    const std::string_view bytes(reinterpret_cast<const char*>(recording.operations.data()),
                                 recording.operations.size() * sizeof(Operation));
    return std::hash<std::string_view>()(bytes) + recording.request.constants[0].value_or(0);
}

const Translation& Translator::translate(const Recording& recording, const IsStraight& is_straight) {
    if (const auto found = translations_.find(recording); found != translations_.end()) {
        return found->second;
    }
    if (size_ > kMostCached) {
        translations_.clear();
        straight_.clear();
        size_ = 0;
    }
    // The card's compiler must inline every function that passes vectors.
    const auto remembered = [&](Place from, Place to) {
        if (from.stack != to.stack) {
            return true;
        }
        const auto [entry, is_new] = straight_.try_emplace(uint64_t{from.pc} << 32 | to.pc);
        return entry->second = is_new ? is_straight(from, to) : entry->second;
    };
    Translation translation;
    const std::vector<Operation> operations = fuse(recording, remembered, translation);
    Builder(recording, operations, translation).run();
    size_ += operations.size() + translation.program->steps.size();
    return translations_.emplace(recording, std::move(translation)).first->second;
}

}  // namespace tensim::sfpu::custom
