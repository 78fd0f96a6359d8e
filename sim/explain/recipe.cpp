#include "sim/explain/recipe.hpp"

#include <cmath>

namespace tensim::explain {
namespace {

using namespace tensix;
using numerics::kFaceSide;
using numerics::kFaceValues;
using numerics::kTileValues;
using Role = Operand::Role;

constexpr size_t kRows = kTileValues / kRowLanes;

Space space_of(Source source) { return source == Source::A ? Space::SrcA : Space::SrcB; }

// Where a lane's value lies among those in L1.
std::optional<uint32_t> stored_value(const Layout& layout, size_t lane) {
    return layout == Layout{} ? static_cast<uint32_t>(lane) : value_of(layout, static_cast<uint32_t>(lane));
}

Encoding unpacked_encoding(const Unpack& op) {
    switch (op.from.format) {
        case DataFormat::UInt16: return Encoding::UInt16Lane;
        case DataFormat::UInt8: return Encoding::IntegerSource;
        default: break;
    }
    if (op.to_dest) {
        return encoding_of(op.from.format);
    }
    return op.from.value_bits() == 32 && op.width == DestWidth::Bits32 ? Encoding::Tf32 : Encoding::Bfloat16;
}

Encoding encoding_in_dest(const Pack& op) {
    switch (op.to.format) {
        case DataFormat::UInt16: return Encoding::UInt16Lane;
        case DataFormat::UInt8: return Encoding::SignMagnitude;
        case DataFormat::Int32:
        case DataFormat::UInt32: return encoding_of(op.to.format);
        default: return encoding_of(op.stage.width);
    }
}

// Each record has a `reach`, a `result` for each index below `count`, and a `fill`.
class Cook {
public:
    explicit Cook(uint32_t core) : core_(core) {}

    using Reach = std::array<Cell, 4>;
    [[nodiscard]] Reach reach(const Unpack& op) const { return {lanes_at(space_of(op.source), core_, 0, kTileValues)}; }
    [[nodiscard]] Reach reach(const MoveToSource& op) const {
        return {lanes_at(space_of(op.source), core_, 0, kTileValues)};
    }
    [[nodiscard]] Reach reach(const Move& op) const { return {dest(op.dest, 0, op.faces * kFaceLanes)}; }
    [[nodiscard]] Reach reach(const FpuBinary& op) const { return {dest(op.dest, 0, kTileValues)}; }
    [[nodiscard]] Reach reach(const FpuMax& op) const {
        return {dest(op.dest, op.dest_row * kRowLanes, 4 * kRowLanes)};
    }
    [[nodiscard]] Reach reach(const ClearDest& op) const { return {dest(op.first, 0, op.count * kTileValues)}; }
    [[nodiscard]] Reach reach(const Pack& op) const {
        return {bytes_at({.unit = core_, .offset = op.to.address.offset}, static_cast<uint32_t>(op.to.extent()))};
    }
    [[nodiscard]] Reach reach(const FpuProduct& op) const {
        Reach faces{};
        for (size_t face = 0; face < std::min<size_t>(op.mode.count, faces.size()); ++face) {
            faces[face] = dest(op.dest, op.mode.products[face].dest_row * kRowLanes, op.mode.rows * kRowLanes);
        }
        return faces;
    }
    [[nodiscard]] Reach reach(const TurnRow& op) const {
        if (op.into == TurnRow::Into::SourceA) {
            return {lanes_at(Space::SrcA, core_, 0, kFaceValues), dest(op.dest, op.row * kRowLanes, kRowLanes)};
        }
        return {dest(op.dest, op.row * kRowLanes, kFaceValues)};
    }

    // Unless a record says otherwise, it writes every lane that it reaches.
    template <typename Record>
    void results(const Record& op, std::vector<Cell>& cells) const {
        for (const Cell& range : reach(op)) {
            const size_t first = cells.size();
            cells.resize(first + range.bits / 32, lanes_at(range.space, core_, range.lane()));
            for (size_t lane = 0; first + lane < cells.size(); ++lane) {
                cells[first + lane].bit += lane * 32;
            }
        }
    }

    void results(const FpuBinary& op, std::vector<Cell>& cells) const {
        results<FpuBinary>(op, cells);
        for (size_t lane = 0; lane < kTileValues; lane += kRowLanes) {
            if (!b_lane_of(op, lane)) {
                std::fill_n(&cells[lane], kRowLanes, Cell{});
            }
        }
    }

    // The lanes, and then the exponent of each row.
    void results(const Pack& op, std::vector<Cell>& cells) const {
        const bool block = facts_of(op.to.format).block_float;
        cells.resize(kTileValues + (block ? kRows : 0));
        op.to.layout.for_each_row([&](uint32_t lane, uint32_t value) {
            const Cell first = in_l1(op.to, value).cell;
            for (uint32_t column = 0; column < op.to.layout.columns; ++column) {
                cells[lane + column] = first;
                cells[lane + column].bit += column * first.bits;
            }
            if (block) {
                cells[kTileValues + lane / kRowLanes] = exponent_cell(op.to, value);
            }
        });
    }

    void fill(const Unpack& op, size_t lane, Recipe& recipe) const {
        begin(recipe, "unpack", {lanes_at(space_of(op.source), core_, lane), unpacked_encoding(op)});
        if (const auto value = stored_value(op.from.layout, source_lane(op.arrangement, static_cast<uint32_t>(lane)))) {
            add_term(recipe, {in_l1(op.from, *value)});
        }
    }

    void fill(const Move& op, size_t lane, Recipe& recipe) const {
        const size_t from = source_lane(op.arrangement, static_cast<uint32_t>(lane));
        Operand operand{
            {op.source ? lanes_at(space_of(*op.source), core_, from) : dest(op.dest, from), Encoding::Float32},
            Role::Anything};
        begin(recipe, op.source ? "DEST store" : "move within DEST", {dest(op.dest, lane), encoding_of(op.width)});
        if (op.kind == MoveKind::Integer) {
            operand = {{operand.element.cell, Encoding::IntegerSource}};
            recipe.result.encoding = Encoding::SignMagnitude;
        }
        if (op.kind == MoveKind::LowHalf) {
            operand = {{operand.element.cell, Encoding::UInt16Lane}};
            recipe.result.encoding = Encoding::UInt16;
        }
        add_term(recipe, operand);
        if (op.kind == MoveKind::LowHalf) {
            add(recipe, {recipe.result, Role::Context});
        }
    }

    void fill(const MoveToSource& op, size_t lane, Recipe& recipe) const {
        begin(recipe, "DEST to source",
              {lanes_at(space_of(op.source), core_, lane), op.tf32 ? Encoding::Tf32 : Encoding::Bfloat16});
        if (op.first_lane + lane < kTileValues) {
            add_term(recipe, {{dest(op.from, op.first_lane + lane), Encoding::Float32}, Role::Anything});
        }
    }

    void fill(const FpuBinary& op, size_t lane, Recipe& recipe) const {
        constexpr std::array<std::string_view, 3> kNames{"FPU add", "FPU subtract", "FPU multiply"};
        const bool integers = op.input == FpuInput::Integers;
        begin(recipe, kNames[static_cast<size_t>(op.mode.op)], sum_in(op.dest, lane, op.mode.width, integers));
        const uint32_t a = add(recipe, source(Space::SrcA, lane, recipe.result));
        const uint32_t b = add(recipe, source(Space::SrcB, b_lane_of(op, lane).value_or(0), recipe.result));
        if (op.mode.op == BinaryOp::Multiply) {
            recipe.terms.push_back({a, b});
        } else {
            recipe.terms.push_back({a});
            recipe.terms.push_back({b, Term::kNone, op.mode.op == BinaryOp::Subtract});
        }
        if (op.mode.accumulate) {
            add_term(recipe, {recipe.result, Role::Carried});
        }
    }

    // Products that share a face of DEST all go into its lanes.
    void fill(const FpuProduct& op, size_t index, Recipe& recipe) const {
        const numerics::ProductMode& mode = op.mode;
        const size_t lane = index % (mode.rows * kFaceSide);
        const uint8_t dest_row = mode.products[index / (mode.rows * kFaceSide)].dest_row;
        begin(recipe, "FPU dot product", sum_in(op.dest, dest_row * kFaceSide + lane, mode.width, mode.integers));
        recipe.wide = true;
        for (const numerics::FaceProduct& product : std::span(mode.products).first(mode.count)) {
            for (size_t k = 0; product.dest_row == dest_row && k < mode.depth * kFaceSide; ++k) {
                const size_t a = product.a_faces[k / kFaceSide] * kFaceValues + k % kFaceSide * kFaceSide;
                const size_t b = product.b_faces[k / kFaceSide] * kFaceValues + k % kFaceSide;
                const uint32_t first = add(recipe, source(Space::SrcA, a + lane % kFaceSide, recipe.result));
                recipe.terms.push_back(
                    {first, add(recipe, source(Space::SrcB, b + lane - lane % kFaceSide, recipe.result))});
            }
        }
        add_term(recipe, {recipe.result, Role::Carried});
    }

    void fill(const FpuMax& op, size_t index, Recipe& recipe) const {
        begin(recipe, "FPU maximum", sum_in(op.dest, op.dest_row * kRowLanes + index, op.width, false));
        if (index < kRowLanes) {
            recipe.form = Recipe::Form::Maximum;
            recipe.wide = true;
            for (size_t row = 0; row < op.a_rows; ++row) {
                add_term(recipe, source(Space::SrcA, op.a_face * kFaceValues + row * kRowLanes + index, recipe.result));
            }
            add_term(recipe, {recipe.result, Role::Carried});
        }
    }

    void fill(const TurnRow& op, size_t index, Recipe& recipe) const {
        const Reach ranges = reach(op);
        const Cell& range = ranges[index / kFaceValues];
        begin(recipe, "row to column",
              {lanes_at(range.space, core_, range.lane() + index % kFaceValues), encoding_of(op.width)});
        const bool in_column = index < kFaceValues && index % kRowLanes == 0;
        if (in_column || (index < kRowLanes && op.into == TurnRow::Into::DestAndAdded)) {
            const size_t from = op.row * kRowLanes + (in_column ? index / kRowLanes : index);
            add_term(recipe, {{dest(op.dest, from), encoding_of(op.width)}});
        } else if (index < kRowLanes && op.into == TurnRow::Into::Dest && op.row != 0) {
            add_term(recipe, {{dest(op.dest, index * kRowLanes), encoding_of(op.width)}});
        }
    }

    void fill(const ClearDest& op, size_t index, Recipe& recipe) const {
        begin(recipe, "clear DEST", {dest(op.first, index), Encoding::Float32});
    }

    void fill(const Pack& op, size_t index, Recipe& recipe) const {
        const size_t lane = index < kTileValues ? index : (index - kTileValues) * kRowLanes;
        const uint32_t value = stored_value(op.to.layout, lane).value_or(0);
        begin(recipe, op.accumulate ? "pack and add" : "pack", in_l1(op.to, value));
        recipe.relu = op.stage.relu;
        if (index >= kTileValues) {
            recipe.form = Recipe::Form::SharedExponent;
            recipe.result = {exponent_cell(op.to, value), Encoding::UInt8};
        } else if (op.kept.has(static_cast<uint32_t>(lane))) {
            add_term(recipe, {{dest(op.source, lane), encoding_in_dest(op)}});
        } else {
            recipe.relu = {};
        }
        if (op.accumulate) {
            add_term(recipe, {recipe.result, Role::Carried});
        }
        for (size_t column = 0; facts_of(op.to.format).block_float && column < kRowLanes; ++column) {
            const size_t neighbour = lane - lane % kRowLanes + column;
            const bool decides = index >= kTileValues && op.kept.has(static_cast<uint32_t>(neighbour));
            add(recipe, {{dest(op.source, neighbour), encoding_in_dest(op)}, decides ? Role::Value : Role::Context});
        }
    }

private:
    [[nodiscard]] Cell dest(DestSlot slot, size_t lane, size_t count = 1) const {
        return lanes_at(Space::Dest, core_, slot.index * kTileValues + lane, count);
    }

    [[nodiscard]] Element sum_in(DestSlot slot, size_t lane, DestWidth width, bool integers) const {
        return {dest(slot, lane), integers ? Encoding::SignMagnitude : encoding_of(width)};
    }

    // How a source register is read follows from the type of the sum.
    [[nodiscard]] Operand source(Space space, size_t lane, const Element& sum) const {
        const Encoding floats = sum.encoding == Encoding::Bfloat16 ? Encoding::Bfloat16 : Encoding::Tf32;
        return {{lanes_at(space, core_, lane), is_float(sum.encoding) ? floats : Encoding::IntegerSource}};
    }

    [[nodiscard]] Cell exponent_cell(const Stored& stored, uint32_t value) const {
        return bytes_at({.unit = core_, .offset = stored.address.offset + Stored::exponent_offset_of(value)}, 1);
    }

    [[nodiscard]] Element in_l1(const Stored& stored, uint32_t value) const {
        const uint64_t bit = uint64_t{stored.address.offset + stored.exponent_bytes} * 8 + value * stored.value_bits();
        return {{Space::L1, core_, bit, stored.value_bits()},
                encoding_of(stored.format),
                static_cast<uint32_t>(exponent_cell(stored, value).byte())};
    }

    static void begin(Recipe& recipe, std::string_view name, const Element& result) {
        recipe.name = name;
        recipe.result = result;
    }

    static uint32_t add(Recipe& recipe, const Operand& operand) {
        recipe.operands.push_back(operand);
        return static_cast<uint32_t>(recipe.operands.size() - 1);
    }

    static void add_term(Recipe& recipe, const Operand& operand) { recipe.terms.push_back({add(recipe, operand)}); }

    uint32_t core_;
};

template <typename Record>
concept Cooked = requires(const Cook& cook, const Record& op) {
    cook.reach(op);
};

Exact rectified(const Exact& value, numerics::Relu relu) {
    using numerics::ReluMode;
    const double threshold = value_of(numerics::unpack_bf16(relu.threshold));
    const double size = value.real().value;
    if (std::signbit(size) || (relu.mode == ReluMode::AboveThreshold && size <= threshold)) {
        return Exact(0);
    }
    return relu.mode == ReluMode::UpToThreshold && size > threshold ? Exact(threshold) : value;
}

}  // namespace

Exact evaluate(const Recipe& recipe, std::span<const std::optional<Exact>> operands) {
    std::optional<Exact> total;
    for (const Term& term : recipe.terms) {
        const std::optional<Exact>& first = operands[term.first];
        if (!first && term.second == Term::kNone) {
            continue;
        }
        Exact value = first.value_or(Exact(0));
        if (term.second != Term::kNone) {
            value = value * operands[term.second].value_or(Exact(0));
        }
        if (term.negative) {
            value = value * Exact(-1);
        }
        if (recipe.relu.mode != numerics::ReluMode::Off && &term == recipe.terms.data()) {
            value = rectified(value, recipe.relu);
        }
        if (total && recipe.form == Recipe::Form::Sum) {
            *total += value;
        } else if (!total || value.real().value > total->real().value || std::isnan(value.real().value)) {
            total = std::move(value);
        }
    }
    return total.value_or(Exact(0));
}

bool Recipes::knows(const TileOpIssued& issued) {
    return std::holds_alternative<VectorOp>(issued.op) ||
           std::visit([]<typename Record>(const Record& /*op*/) { return Cooked<Record>; }, issued.op);
}

std::array<Cell, 4> Recipes::reach_of(const TileOpIssued& issued) {
    const uint32_t core = issued.origin.processor.core;
    const Cell dest = lanes_at(Space::Dest, core, 0, p150::kDestTiles * kTileValues);
    const Cell kept = lanes_at(Space::Kept, core, 0, sfpu::kKeptRegisters * numerics::kSfpuLanes);
    return std::visit(
        [&]<typename Record>(const Record& op) -> std::array<Cell, 4> {
            if constexpr (Cooked<Record>) {
                return Cook(core).reach(op);
            } else if constexpr (std::is_same_v<Record, VectorOp>) {
                return {dest, kept};
            } else {
                return {dest, kept, lanes_at(Space::SrcA, core, 0, kTileValues),
                        lanes_at(Space::SrcB, core, 0, kTileValues)};
            }
        },
        issued.op);
}

const RoutineMap& Recipes::map_of(const VectorOp& op) {
    constexpr size_t kMostMaps = 256;  // A kernel can make any number of programs.
    if (routines_.size() > kMostMaps) {
        routines_.clear();
    }
    return routines_.try_emplace(op.program.get(), op).first->second;
}

const std::vector<Cell>& Recipes::results_of(const TileOpIssued& issued) {
    const uint32_t core = issued.origin.processor.core;
    results_.clear();
    std::visit(
        [&]<typename Record>(const Record& op) {
            if constexpr (Cooked<Record>) {
                Cook(core).results(op, results_);
            } else if constexpr (std::is_same_v<Record, VectorOp>) {
                map_of(op).results(op, core, results_);
            }
        },
        issued.op);
    return results_;
}

void Recipes::fill(const TileOpIssued& issued, size_t index, Recipe& recipe) {
    const uint32_t core = issued.origin.processor.core;
    recipe.form = Recipe::Form::Sum;
    recipe.wide = false;
    recipe.relu = {};
    recipe.operands.clear();
    recipe.terms.clear();
    recipe.primitives.clear();
    std::visit(
        [&]<typename Record>(const Record& op) {
            if constexpr (Cooked<Record>) {
                Cook(core).fill(op, index, recipe);
            } else if constexpr (std::is_same_v<Record, VectorOp>) {
                map_of(op).recipe(op, core, index, recipe);
            }
        },
        issued.op);
}

}  // namespace tensim::explain
