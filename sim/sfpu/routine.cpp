#include "sim/sfpu/routine.hpp"

#include <algorithm>
#include <numeric>

#include "sim/arch/p150.hpp"
#include "sim/numerics/tile_math.hpp"

namespace tensim::sfpu {
namespace {

constexpr size_t kMaxSteps = 200'000;
constexpr uint32_t kEntriesPerFace = 8;
constexpr uint32_t kTileValues = numerics::kTileValues;

bool is_run_in_one_tile(const Indices& elements) {
    return std::adjacent_find(elements.begin(), elements.end(), [](uint32_t a, uint32_t b) { return b != a + 1; }) ==
               elements.end() &&
           elements.front() / kTileValues == elements.back() / kTileValues;
}

}  // namespace

Indices faces_of(uint32_t vector_mode) {
    switch (vector_mode) {
        case static_cast<uint32_t>(VectorMode::RC): return {0, 1, 2, 3};
        case static_cast<uint32_t>(VectorMode::R): return {0, 1};
        case static_cast<uint32_t>(VectorMode::C): return {0, 2};
        default: return {0};
    }
}

Value emit(LaneOp op, Value a, Value b, Value c) {
    if (op == LaneOp::Select && a.routine == nullptr && (a.word == 0 || a.word == ~0U)) {
        return a.word != 0 ? b : c;
    }
    const std::array operands{a, b, c};
    const auto* varying = std::find_if(operands.begin(), operands.end(), [](Value v) { return v.routine != nullptr; });
    if (varying == operands.end()) {
        return {nullptr, numerics::apply(op, a.word, b.word, c.word)};
    }
    Routine& routine = *varying->routine;
    Step step{Step::Kind::Lanewise, op, routine.program_.steps[varying->word].width};
    for (uint32_t index = 0; index < step.operand_count(); ++index) {
        step.operands[index] = routine.step_of(operands[index], step.width);
    }
    // The vector form is given three operands whatever it uses.
    std::fill(step.operands.begin() + step.operand_count(), step.operands.end(), step.operands[0]);
    return routine.append(std::move(step));
}

Value Routine::append(Step step) {
    if (program_.steps.size() == kMaxSteps) {
        refuse("with more than " + std::to_string(kMaxSteps) + " steps");
    }
    step.place = place_;
    program_.steps.push_back(std::move(step));
    return {this, static_cast<uint32_t>(program_.steps.size() - 1)};
}

uint32_t Routine::step_of(Value value, uint32_t width) {
    if (value.routine == nullptr) {
        return append({.value = value.word}).word;
    }
    if (program_.steps[value.word].width != width) {
        throw std::logic_error("an SFPU routine mixes values of different widths");
    }
    return value.word;
}

uint32_t Routine::arg(size_t index) {
    arguments_read_ = std::max(arguments_read_, index + 1);
    return request_.arguments.at(index);
}

std::span<const uint8_t> Routine::read_l1(uint32_t address, uint32_t bytes) {
    has_read_l1_ = true;
    return read_l1_(address, bytes);
}

void Routine::cover(Indices elements) {
    if (elements.empty()) {
        refuse("over no elements");
    }
    if (!confined_) {
        covered_ = std::move(elements);
    }
}

void Routine::confine(Indices elements, void (*build)(Routine&)) {
    cover(std::move(elements));
    confined_ = true;
    build(*this);
    confined_ = false;
}

void Routine::cover(uint32_t vector_mode, uint32_t entries) {
    const Indices faces = faces_of(vector_mode);
    const uint32_t room = kEntriesPerFace * (faces.size() == 1 ? 4 * p150::kDestTiles : faces[1]);
    if (entries > room) {
        refuse("with so many iterations that it meets an element twice");
    }
    Indices elements;
    for (const uint32_t face : faces) {
        for (uint32_t lane = 0; lane < entries * numerics::kSfpuLanes; ++lane) {
            elements.push_back(
                element_of_lane(face * kEntriesPerFace + lane / numerics::kSfpuLanes, lane % numerics::kSfpuLanes));
        }
    }
    std::sort(elements.begin(), elements.end());
    cover(std::move(elements));
}

Step Routine::dest_access(Step::Kind kind, uint32_t slot) {
    const uint32_t last = covered_.empty() ? 0 : *std::max_element(covered_.begin(), covered_.end());
    program_.uses_dest = true;
    program_.highest_slot = std::max({program_.highest_slot, slot, slot + last / kTileValues});
    Step step{.kind = kind,
              .width = covered_.empty() ? kTileValues : static_cast<uint32_t>(covered_.size()),
              .value = slot % p150::kDestTiles * kTileValues};
    if (!covered_.empty() && is_run_in_one_tile(covered_)) {
        step.value += covered_.front();
    } else {
        step.indices = covered_;
        for (uint32_t& element : step.indices) {
            element += step.value;
        }
    }
    return step;
}

// Seen at the other width, the rows of DEST interleave with those of other tiles.
void Routine::require_width(bool wide_dest) const {
    if (wide() != wide_dest) {
        refuse(wide_dest ? "on 32-bit integers without fp32_dest_acc_en" : "on 16-bit integers with fp32_dest_acc_en");
    }
}

Int Routine::load_lane(uint32_t slot) { return Int(append(dest_access(Step::Kind::Load, slot))); }

void Routine::store_lane(uint32_t slot, Int value, Mask where) {
    Step step = dest_access(Step::Kind::Store, slot);
    step.operands[0] = step_of(select(where, value, load_lane(slot)), step.width);
    append(std::move(step));
}

Float Routine::load(uint32_t slot) { return as_float(load_lane(slot)); }

void Routine::store(uint32_t slot, Float value, Mask where) {
    store_lane(slot, Int(emit(wide() ? LaneOp::StoreFp32 : LaneOp::StoreBf16, value)), where);
}

Int Routine::load_int(uint32_t slot) {
    require_width(true);
    return load_lane(slot);
}

void Routine::store_int(uint32_t slot, Int value, Mask where) {
    require_width(true);
    store_lane(slot, value, where);
}

Int Routine::load_uint16(uint32_t slot) {
    require_width(false);
    return Int(emit(LaneOp::LoadUInt16, load_lane(slot)));
}

void Routine::store_uint16(uint32_t slot, Int value, Mask where) {
    require_width(false);
    store_lane(slot, Int(emit(LaneOp::StoreUInt16, value)), where);
}

Float Routine::permute(Float value, Indices from) {
    if (value.routine == nullptr) {
        return value;
    }
    if (from.empty() || *std::max_element(from.begin(), from.end()) >= program_.steps[value.word].width) {
        throw std::logic_error("an SFPU routine takes a lane that does not exist");
    }
    const auto width = static_cast<uint32_t>(from.size());
    return Float(
        append({.kind = Step::Kind::Permute, .width = width, .operands = {value.word}, .indices = std::move(from)}));
}

Int Routine::lane_constants(std::span<const uint32_t> numbers) {
    return Int(append({.kind = Step::Kind::Table,
                       .width = static_cast<uint32_t>(numbers.size()),
                       .indices = {numbers.begin(), numbers.end()}}));
}

Float Routine::constant(size_t index) {
    const std::optional<uint32_t>& own = program_.sets_constants.at(index);
    const std::optional<uint32_t>& constant = own ? own : request_.constants[index];
    program_.reads_unset_constant = program_.reads_unset_constant || !constant;
    if (!own && index < kConstantRegisters) {
        program_.reads_constants.set(index);
    }
    return as_float(constant.value_or(0));
}

void Routine::set_constant(size_t index, Value constant) {
    if (constant.routine != nullptr) {
        throw std::logic_error("a programmable constant of the SFPU depends on data");
    }
    program_.sets_constants.at(index) = constant.word;
}

Float Routine::recall(uint32_t kept_register) {
    if (!program_.kept.test(kept_register)) {
        program_.recalled.set(kept_register);
    }
    return Float(append({.kind = Step::Kind::Recall, .width = numerics::kSfpuLanes, .value = kept_register}));
}

void Routine::keep(uint32_t kept_register, Value value) {
    const uint32_t operand = step_of(value, numerics::kSfpuLanes);
    append({.kind = Step::Kind::Keep, .width = numerics::kSfpuLanes, .operands = {operand}, .value = kept_register});
    program_.kept.set(kept_register);
}

void Routine::spares(std::initializer_list<uint32_t> kept_registers, std::string_view preparation) {
    for (const uint32_t kept_register : kept_registers) {
        program_.spared.set(kept_register);
    }
    program_.spared_preparation = preparation;
}

void Routine::amounts_to(numerics::BinaryOp op, numerics::StoreRounding rounding, uint32_t a, uint32_t b,
                         uint32_t result) {
    const auto start_of = [](uint32_t slot) { return static_cast<uint32_t>(slot % p150::kDestTiles * kTileValues); };
    if (!wide() && !confined_ && covered_.empty()) {
        program_.arithmetic = {op, rounding, start_of(a), start_of(b), start_of(result)};
    }
}

Program Routine::take_program() {
    finish(program_);
    return std::move(program_);
}

}  // namespace tensim::sfpu
