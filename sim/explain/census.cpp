#include "sim/explain/census.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "sim/explain/history.hpp"
#include "sim/explain/rows.hpp"
#include "sim/explain/working.hpp"
#include "sim/machine/api.hpp"

namespace tensim::explain {
namespace {

bool is_finite(uint32_t bits) { return numerics::exponent_of(bits) != numerics::kMaxExponent; }

// An infinity or a NaN that only passes through was produced somewhere else.
bool is_new(double result, bool from_infinity, bool from_nan) {
    return !from_nan && (std::isnan(result) || (std::isinf(result) && !from_infinity));
}

bool is_new(LaneHistory history, uint32_t bits) {
    return !is_finite(bits) && history.has(LaneHistory::kFloat | LaneHistory::kFromDest) &&
           is_new(value_of(bits), history.has(LaneHistory::kFromInfinity), history.has(LaneHistory::kFromNan));
}

Outcome outcome_of(LaneHistory history, uint32_t bits) {
    if (is_new(history, bits)) {
        return numerics::is_nan(bits) ? Outcome::Special : Outcome::Saturated;
    }
    if (history.has(LaneHistory::kRounded | LaneHistory::kFromNan | LaneHistory::kFloat)) {
        return Outcome::Special;
    }
    if (history.has(LaneHistory::kFlushed) && numerics::magnitude_of(bits) == 0) {
        return Outcome::Flushed;
    }
    return history.has(LaneHistory::kRounded) ? Outcome::Rounded : Outcome::Exact;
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
    const bool spares_operands = writes_l1 || std::holds_alternative<tensix::Unpack>(issued.op);
    if (!run.done) {
        if (!spares_operands) {
            *old_registers_ = run.registers;
        }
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
        judge_sums(issued, {spares_operands ? run.registers : *old_registers_, writes_l1 ? old_l1_ : l1},
                   {run.registers, l1});
    }
}

Census::Entry& Census::entry_of(const Origin& origin, abi::Call call, std::string_view stage) {
    const auto [place, is_new] = places_.try_emplace({origin.pc, origin.stack, stage}, entries_.size());
    if (is_new) {
        entries_.push_back({origin, tensim::name_of(call), stage});
    }
    return entries_[place->second];
}

bool Census::judge_sum(const TileOpIssued& issued, size_t index, const CoreState& before, const CoreState& after,
                       Entry& entry) {
    recipes_.fill(issued, index, recipe_);
    if (recipe_.terms.empty()) {
        return false;
    }
    bool from_infinity = false;
    bool from_nan = false;
    operands_.clear();
    for (const auto& [element, role] : recipe_.operands) {
        const double value = before.number_in(element).value();
        from_infinity = from_infinity || std::isinf(value);
        from_nan = from_nan || std::isnan(value);
        operands_.push_back(before.is_blank(element.cell) ? std::nullopt : std::optional(Exact(value)));
    }
    const Number kept = after.number_in(recipe_.result);
    ++entry.elements[static_cast<size_t>(outcome_of(evaluate(recipe_, operands_).real(), kept))];
    return options_.stop_at_non_finite && is_new(kept.value(), from_infinity, from_nan);
}

void Census::judge_sums(const TileOpIssued& issued, const CoreState& before, const CoreState& after) {
    using tensix::kRowLanes;
    const std::vector<Cell>& results = recipes_.results_of(issued);
    if (results.empty()) {
        return;
    }
    recipes_.fill(issued, 0, recipe_);
    Entry& entry = entry_of(issued.origin, issued.call, recipe_.name);
    const bool only_non_finite = !options_.count && results[0].is_register();
    const bool by_rows = !only_non_finite && has_even_rows(issued);
    for (size_t first = 0; first < results.size(); first += kRowLanes) {
        const size_t last = std::min(first + kRowLanes, results.size()) - 1;
        RowOutcomes row;
        if (by_rows && last - first + 1 == kRowLanes && results[first].bits != 0 && results[last].bits != 0) {
            recipes_.fill(issued, first, recipe_);
            recipes_.fill(issued, last, row_end_);
            row = judge_row(recipe_, row_end_, before, after);
            entry.elements[static_cast<size_t>(Outcome::Exact)] += row.exact.count();
            entry.elements[static_cast<size_t>(Outcome::Rounded)] += row.rounded.count();
        }
        const auto settled = row.exact | row.rounded;
        for (size_t index = first; !settled.all() && index <= last; ++index) {
            const Cell& cell = results[index];
            const bool skipped =
                settled[index - first] || cell.bits == 0 || (only_non_finite && is_finite(after.bits_in(cell)));
            if (!skipped && judge_sum(issued, index, before, after, entry)) {
                stop(issued, index, before, after);
                return;
            }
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
    const auto& op = std::get<tensix::VectorOp>(issued.op);
    const RoutineMap& map = recipes_.map_of(op);
    const std::vector<LaneHistory> histories = histories_of(op, map, before);
    Entry* entry = nullptr;
    for (size_t index = 0; index < results.size(); ++index) {
        const LaneHistory history = histories[index];
        const uint32_t bits = after.bits_in(results[index]);
        if (results[index].space != Space::Dest) {
            continue;
        }
        const Origin origin = map.origin_of(index, issued.origin);
        if (entry == nullptr || entry->origin.pc != origin.pc || entry->origin.stack != origin.stack) {
            entry = &entry_of(origin, issued.call, Recipe::kRoutine);
        }
        ++entry->elements[static_cast<size_t>(outcome_of(history, bits))];
        if (options_.stop_at_non_finite && is_new(history, bits)) {
            TileOpIssued store = issued;
            store.origin = origin;
            stop(store, index, before, after);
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
