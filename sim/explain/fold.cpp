#include "sim/explain/fold.hpp"

#include <map>
#include <set>

#include "sim/explain/reasons.hpp"
#include "sim/numerics/sfpu.hpp"

namespace tensim::explain {
namespace {

constexpr size_t kLeastRepeats = 4;

const Recipe* recipe_of(const Value& value) {
    return value.kind == Value::Kind::Computed ? &value.stage->recipe : nullptr;
}

bool is_arithmetic(const Value& value) {
    const Recipe* recipe = recipe_of(value);
    return recipe != nullptr && !recipe->is_copy() && !recipe->operands.empty();
}

bool is_wide(const Value& value) { return is_arithmetic(value) && value.stage->recipe.wide; }

// A row of DEST that was only cleared has no story.
ValueId source_of(const Value& value, size_t index) {
    return recipe_of(value) != nullptr && value.stage->blank[index] ? kNoValue : value.sources[index];
}

// Runs the members again in another arithmetic. `compute` takes a computed value, and its operands where they are
// members'.
template <typename T, typename Compute>
std::optional<T> rework(const Trace& trace, const Fold& fold, Compute compute) {
    std::map<ValueId, T> results;
    for (const ValueId id : fold.members) {
        const Value& value = trace[id];
        std::vector<std::optional<T>> operands;
        for (const ValueId source : value.sources) {
            const auto known = results.find(source);
            operands.push_back(known == results.end() ? std::nullopt : std::optional(known->second));
        }
        std::optional<T> result = operands.size() == 1 ? operands[0] : std::nullopt;
        if (recipe_of(value) != nullptr) {
            operands.resize(value.stage->operands.size());
            result = compute(value, std::move(operands));
        }
        if (!result) {
            return std::nullopt;
        }
        results.emplace(id, std::move(*result));
    }
    return results.at(fold.members.back());
}

// With `by_phases`, a product is only what its fidelity multiplies.
std::optional<Real> unrounded_result(const Trace& trace, const Fold& fold, bool by_phases) {
    const auto compute = [by_phases](const Value& value, std::vector<std::optional<Exact>> operands) {
        const Stage& stage = *value.stage;
        const std::vector<std::optional<Exact>> held = stage.exact_operands();
        for (size_t index = 0; index < operands.size(); ++index) {
            operands[index] = operands[index] ? operands[index] : held[index];
        }
        std::optional<Exact> result = stage.exact() ? std::optional(evaluate(stage.recipe, operands)) : std::nullopt;
        if (const auto fidelity = fidelity_of(*value.issued); result && fidelity && by_phases) {
            *result += left_out_by(stage, *fidelity) * Exact(-1);
        }
        return result;
    };
    const std::optional<Exact> exact = rework<Exact>(trace, fold, compute);
    return exact ? std::optional(exact->real()) : std::nullopt;
}

}  // namespace

Folder::Folder(const Trace& trace, std::function<size_t(ValueId)> line_of)
    : trace_(trace), line_of_(std::move(line_of)), heights_(trace.size()) {
    for (const ValueId id : sources_first(trace)) {
        for (const ValueId source : trace[id].sources) {
            heights_[id] = std::max(heights_[id], source == kNoValue ? 0 : heights_[source] + 1);
        }
    }
}

// The source through which an accumulation would have come.
ValueId Folder::before(ValueId id) const {
    const Value& value = trace_[id];
    ValueId tallest = kNoValue;
    for (size_t index = 0; index < value.sources.size(); ++index) {
        const ValueId source = source_of(value, index);
        if (source != kNoValue && recipe_of(value) != nullptr &&
            value.stage->recipe.operands[index].role == Operand::Role::Carried) {
            return source;
        }
        if (source != kNoValue && (tallest == kNoValue || heights_[source] > heights_[tallest])) {
            tallest = source;
        }
    }
    return is_wide(value) || (value.kind == Value::Kind::Joined && value.sources.size() > 1) ? kNoValue : tallest;
}

// The value, and the sources of it up to the first that is no copy.
std::vector<ValueId> Folder::past_copies(ValueId id) const {
    std::vector<ValueId> way{id};
    while (!is_arithmetic(trace_[way.back()]) && before(way.back()) != kNoValue) {
        way.push_back(before(way.back()));
    }
    return way;
}

// Back to the loop's first turn. It is empty if the line does not repeat.
std::vector<ValueId> Folder::chain_to(ValueId last) const {
    std::vector<ValueId> chain;
    size_t repeats = 0;
    size_t length = 0;
    for (ValueId id = last; id != kNoValue; id = before(id)) {
        chain.push_back(id);
        if (is_arithmetic(trace_[id]) && line_of_(id) == line_of_(last)) {
            ++repeats;
            length = chain.size();
        }
    }
    // The packer adds only to accumulate, so for it two turns make a loop.
    if (repeats < (trace_[last].cell.is_register() ? kLeastRepeats : 2)) {
        return {};
    }
    std::set<size_t> lines;
    for (size_t index = 0; index < chain.size(); ++index) {
        if (is_arithmetic(trace_[chain[index]])) {
            if (lines.insert(line_of_(chain[index])).second && index >= length) {
                break;
            }
            length = std::max(length, index + 1);
        }
    }
    chain.resize(length);
    return chain;
}

std::optional<Fold> Folder::fold_at(ValueId last) const {
    std::vector<ValueId> found = is_arithmetic(trace_[last]) ? chain_to(last) : std::vector<ValueId>{};
    if (found.empty() && !is_wide(trace_[last])) {
        return std::nullopt;
    }
    found.resize(std::max<size_t>(found.size(), 1), last);
    std::set<ValueId> members(found.begin(), found.end());
    std::set<ValueId> operands;
    for (size_t next = 0; next < found.size(); ++next) {
        const Value& member = trace_[found[next]];
        for (size_t index = 0; index < member.sources.size(); ++index) {
            const ValueId source = source_of(member, index);
            if (source == kNoValue || members.contains(source)) {
                continue;
            }
            // A partial sum belongs to the fold. A sum that went through memory to be multiplied does not.
            const std::vector<ValueId> way = past_copies(source);
            if (is_wide(trace_[way.back()]) && trace_[way.back()].level / 2 == trace_[last].level / 2) {
                std::ranges::copy_if(way, std::back_inserter(found),
                                     [&](ValueId id) { return members.insert(id).second; });
            } else {
                operands.insert(source);
            }
        }
    }
    Fold fold{{}, {operands.begin(), operands.end()}};
    const std::vector<ValueId> none;
    fold.members = sources_first(
        trace_, {last}, [&](ValueId id) -> const auto& { return members.contains(id) ? trace_[id].sources : none; });
    std::erase_if(fold.members, [&](ValueId id) { return !members.contains(id); });
    ValueId first = last;
    while (members.contains(before(first))) {
        first = before(first);
    }
    if (before(first) != kNoValue &&
        (is_wide(trace_[first]) || is_arithmetic(trace_[past_copies(before(first)).back()]))) {
        fold.start = before(first);
    }
    return fold;
}

std::optional<Real> exact_result(const Trace& trace, const Fold& fold) { return unrounded_result(trace, fold, false); }

Reasons reasons_for(const Trace& trace, const Fold& fold, const Real& exact) {
    LongSum sum{.exact = exact,
                .multiplied = unrounded_result(trace, fold, true).value_or(exact),
                .kept = trace[fold.members.back()].stage->kept};
    if (same_result(nearest_even(exact, sum.kept.encoding).bits, sum.kept.bits)) {
        return {};
    }
    for (const ValueId id : fold.members) {
        const Value& member = trace[id];
        if (const auto fidelity = recipe_of(member) == nullptr ? std::nullopt : fidelity_of(*member.issued)) {
            sum.fidelity = std::min(sum.fidelity, *fidelity);
            const Stage& stage = *member.stage;
            if (is_wide(member) && outcome_of(stage.exact().value_or(Real{}), stage.kept) != Outcome::Exact) {
                sum.dots_in = stage.kept.encoding;
            }
        }
    }
    return sum_reasons(sum);
}

std::optional<Number> sfpu_result(const Trace& trace, const Fold& fold) {
    const auto add_up = [](const Value& value, const std::vector<std::optional<uint32_t>>& operands) {
        const Stage& stage = *value.stage;
        const Recipe& recipe = stage.recipe;
        const auto bits = [&](uint32_t index) {
            return index == Term::kNone ? numerics::kOne : operands[index].value_or(stage.operands[index].bits);
        };
        std::vector<Term> terms = recipe.terms;
        if (!terms.empty() && terms.back().second == Term::kNone) {  // What DEST held comes first.
            std::rotate(terms.begin(), terms.end() - 1, terms.end());
        }
        uint32_t sum = 0;
        for (const Term& term : terms) {
            sum = numerics::sfpu_multiply_add(bits(term.first) ^ (term.negative ? numerics::kSignBit : 0),
                                              bits(term.second), sum);
        }
        const bool plain = recipe.form == Recipe::Form::Sum && recipe.relu.mode == numerics::ReluMode::Off;
        return plain && is_float(stage.kept.encoding) ? std::optional(sum) : std::nullopt;
    };
    const std::optional<uint32_t> sum = rework<uint32_t>(trace, fold, add_up);
    return sum ? std::optional(Number{Encoding::Float32, *sum}) : std::nullopt;
}

}  // namespace tensim::explain
