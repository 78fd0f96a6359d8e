#include "sim/explain/rows.hpp"

#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <utility>

namespace tensim::explain {
namespace {

using numerics::kTileValues;
using tensix::kRowLanes;
using Row = std::array<double, kRowLanes>;

const numerics::Tile& tile_of(const tensix::Registers& registers, const Cell& cell) {
    if (cell.space == Space::Dest) {
        return registers.dest.tile({static_cast<uint32_t>(cell.lane() / kTileValues)});
    }
    return cell.space == Space::SrcA ? registers.src_a() : registers.src_b();
}

template <typename Word>
void read_floats(const void* first, size_t stride_bytes, Row& row) {
    for (size_t lane = 0; lane < kRowLanes; ++lane) {
        Word word = 0;
        std::memcpy(&word, static_cast<const uint8_t*>(first) + lane * stride_bytes, sizeof word);
        row[lane] = value_of(uint32_t{word} << (32 - 8 * sizeof word));
    }
}

Row values_between(const CoreState& state, const Element& first, const Element& last) {
    const uint64_t stride = (last.cell.bit - first.cell.bit) / (kRowLanes - 1);
    Row row;
    if (!is_float(first.encoding) || is_block(first.encoding)) {
        const uint32_t exponent_stride = (last.exponent_at - first.exponent_at) / (kRowLanes - 1);
        Element element = first;
        for (double& value : row) {
            value = state.number_in(element).value();
            element.cell.bit += stride;
            element.exponent_at += exponent_stride;
        }
    } else if (first.cell.is_register()) {
        read_floats<uint32_t>(&tile_of(state.registers, first.cell).lanes[first.cell.lane() % kTileValues], stride / 8,
                              row);
    } else {
        const std::span<uint8_t> bytes = state.l1.span(L1Addr{static_cast<uint32_t>(first.cell.byte())},
                                                       static_cast<uint32_t>((last.cell.end() - first.cell.bit) / 8));
        (first.cell.bits == 16 ? read_floats<uint16_t> : read_floats<uint32_t>)(bytes.data(), stride / 8, row);
    }
    return row;
}

}  // namespace

bool has_even_rows(const TileOpIssued& issued) {
    using namespace tensix;
    if (const auto* pack = std::get_if<Pack>(&issued.op)) {
        return pack->kept.columns == KeptLanes{}.columns && pack->stage.relu.mode == numerics::ReluMode::Off;
    }
    return std::holds_alternative<Unpack>(issued.op) || std::holds_alternative<Move>(issued.op) ||
           std::holds_alternative<MoveToSource>(issued.op) || std::holds_alternative<FpuBinary>(issued.op) ||
           std::holds_alternative<FpuProduct>(issued.op);
}

RowOutcomes judge_row(const Recipe& first, const Recipe& last, const CoreState& before, const CoreState& after) {
    if (first.form != Recipe::Form::Sum || first.terms.empty() || first.terms.size() != last.terms.size()) {
        return {};
    }
    const auto operand = [&](uint32_t index) {
        return values_between(before, first.operands[index].element, last.operands[index].element);
    };
    const auto value_of_term = [&](const Term& term) {
        Row value = operand(term.first);
        if (term.second != Term::kNone) {  // The product of two floats fits in a double.
            std::ranges::transform(value, operand(term.second), value.begin(), std::multiplies{});
        }
        if (term.negative) {
            std::ranges::transform(value, value.begin(), std::negate{});
        }
        return value;
    };
    Row sum = value_of_term(first.terms[0]);
    Row lost{};
    for (const Term& term : std::span(first.terms).subspan(1)) {
        const Row addend = value_of_term(term);
        for (size_t lane = 0; lane < kRowLanes; ++lane) {
            const double old = std::exchange(sum[lane], sum[lane] + addend[lane]);
            lost[lane] += std::abs(lost_in(sum[lane], old, addend[lane]));
        }
    }
    const Row kept = values_between(after, first.result, last.result);
    const bool floats = is_float(first.result.encoding);
    uint32_t exact = 0;
    uint32_t rounded = 0;
    for (size_t lane = 0; lane < kRowLanes; ++lane) {
        const double error = kept[lane] - sum[lane];
        if (lost[lane] == 0 && std::isfinite(error)) {
            const bool normal = floats && std::abs(sum[lane]) >= std::numeric_limits<float>::min();
            exact |= uint32_t{error == 0} << lane;
            rounded |= uint32_t{error != 0 && normal} << lane;
        }
    }
    return {exact, rounded};
}

}  // namespace tensim::explain
