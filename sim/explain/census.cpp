#include "sim/explain/census.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "sim/explain/routine.hpp"
#include "sim/explain/working.hpp"
#include "sim/machine/api.hpp"

namespace tensim::explain {
namespace {

bool is_finite(uint32_t bits) { return numerics::exponent_of(bits) != numerics::kMaxExponent; }

// An infinity or a NaN that only passes through was produced somewhere else.
bool is_new(double result, bool from_infinity, bool from_nan) {
    return !from_nan && (std::isnan(result) || (std::isinf(result) && !from_infinity));
}

Outcome outcome_of(const LaneHistory& history, uint32_t bits) {
    if (history.is_float && history.from_dest && is_new(value_of(bits), history.from_infinity, history.from_nan)) {
        return numerics::is_nan(bits) ? Outcome::Special : Outcome::Saturated;
    }
    if (history.rounded && history.from_nan && history.is_float) {
        return Outcome::Special;
    }
    if (history.flushed && numerics::magnitude_of(bits) == 0) {
        return Outcome::Flushed;
    }
    return history.rounded ? Outcome::Rounded : Outcome::Exact;
}

}  // namespace

void Census::on(const TileOpRun& run) {
    const TileOpIssued& issued = run.issued;
    if (std::holds_alternative<tensix::ClearDest>(issued.op)) {
        return;
    }
    L1& l1 = memories_.l1[issued.origin.processor.core];
    const Cell reach = Recipes::reach_of(issued)[0];
    const bool writes_l1 = reach.space == Space::L1;
    if (!run.done) {
        *old_registers_ = run.registers;
        const L1Addr address{static_cast<uint32_t>(reach.byte())};
        if (writes_l1) {
            std::ranges::copy(l1.span(address, reach.bits / 8), old_l1_.span(address, reach.bits / 8).begin());
        }
    } else if (!Recipes::knows(issued)) {
        findings_.add({kind::kUnverified,
                       Severity::Note,
                       fmt::format("what {} does to each element cannot be explained", tensim::name_of(issued.call)),
                       {{issued.origin}}});
    } else if (std::holds_alternative<tensix::VectorOp>(issued.op)) {
        judge_routine(issued, {*old_registers_, l1}, {run.registers, l1});
    } else {
        judge_sums(issued, {*old_registers_, writes_l1 ? old_l1_ : l1}, {run.registers, l1});
    }
}

Census::Entry& Census::entry_of(const TileOpIssued& issued) {
    recipes_.fill(issued, 0, recipe_);
    const auto [place, is_new] =
        places_.try_emplace({issued.origin.pc, issued.origin.stack, recipe_.name}, entries_.size());
    if (is_new) {
        entries_.push_back({issued.origin, tensim::name_of(issued.call), recipe_.name});
    }
    return entries_[place->second];
}

void Census::judge_sums(const TileOpIssued& issued, const CoreState& before, const CoreState& after) {
    const std::vector<Cell>& results = recipes_.results_of(issued);
    if (results.empty()) {
        return;
    }
    Entry& entry = entry_of(issued);
    std::vector<std::optional<Exact>> operands;
    for (size_t index = 0; index < results.size(); ++index) {
        const Cell& cell = results[index];
        if (cell.bits == 0 || (!options_.count && cell.is_register() && is_finite(after.bits_in(cell)))) {
            continue;
        }
        recipes_.fill(issued, index, recipe_);
        if (recipe_.terms.empty()) {
            continue;
        }
        bool from_infinity = false;
        bool from_nan = false;
        operands.clear();
        for (const auto& [element, role] : recipe_.operands) {
            const double value = before.number_in(element).value();
            from_infinity = from_infinity || std::isinf(value);
            from_nan = from_nan || std::isnan(value);
            operands.push_back(before.is_blank(element.cell) ? std::nullopt : std::optional(Exact(value)));
        }
        const Number kept = after.number_in(recipe_.result);
        ++entry.elements[static_cast<size_t>(outcome_of(evaluate(recipe_, operands).real(), kept))];
        if (options_.stop_at_non_finite && is_new(kept.value(), from_infinity, from_nan)) {
            stop(issued, index, before, after);
            return;
        }
    }
}

void Census::judge_routine(const TileOpIssued& issued, const CoreState& before, const CoreState& after) {
    const std::vector<Cell>& results = recipes_.results_of(issued);
    if (results.empty() || (!options_.count && std::ranges::all_of(results, [&](const Cell& cell) {
            return is_finite(after.bits_in(cell));
        }))) {
        return;
    }
    Entry& entry = entry_of(issued);
    const auto& op = std::get<tensix::VectorOp>(issued.op);
    const std::vector<LaneHistory> histories = histories_of(op, recipes_.map_of(op), results.size(), before);
    for (size_t index = 0; index < results.size(); ++index) {
        const LaneHistory& history = histories[index];
        const uint32_t bits = after.bits_in(results[index]);
        if (results[index].space != Space::Dest) {
            continue;
        }
        ++entry.elements[static_cast<size_t>(outcome_of(history, bits))];
        if (options_.stop_at_non_finite && history.is_float && history.from_dest &&
            is_new(value_of(bits), history.from_infinity, history.from_nan)) {
            stop(issued, index, before, after);
            return;
        }
    }
}

void Census::stop(const TileOpIssued& issued, size_t index, const CoreState& before, const CoreState& after) {
    constexpr size_t kMostShown = 4;
    recipes_.fill(issued, index, recipe_);
    std::vector<Element> elements;
    for (const auto& [element, role] : recipe_.operands) {
        if (role != Operand::Role::Context && !before.is_blank(element.cell)) {
            elements.push_back(element);
        }
    }
    const size_t count = elements.size();
    if (count > kMostShown) {
        std::ranges::sort(elements, std::greater{}, [&](const Element& element) {
            return std::pair(numerics::magnitude_of(before.number_in(element).bits), element.cell);
        });
        elements.resize(kMostShown);
    }
    std::vector<std::string> operands;
    operands.reserve(elements.size());
    for (const Element& element : elements) {
        operands.push_back(
            fmt::format("{} in {}", to_string(before.number_in(element)), place_text(element.cell, issued)));
    }
    const std::string remark = fmt::format(
        "{} {}", count > kMostShown ? fmt::format("the largest of its {} operands are", count) : "it comes from",
        fmt::join(operands, " and "));
    findings_.add(
        {kind::kNonFinite,
         Severity::Error,
         fmt::format("{} produces {} in {}", tensim::name_of(issued.call), to_string(after.number_in(recipe_.result)),
                     place_text(recipe_.result.cell, issued)),
         {{issued.origin, remark}},
         "--stop-on-nonfinite also stops at padding and unused lanes; `tensim explain` traces an output element"});
}

}  // namespace tensim::explain
