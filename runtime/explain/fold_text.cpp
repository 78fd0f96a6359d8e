#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>
#include <utility>

#include "runtime/explain/scene.hpp"

namespace tensim::explain {
namespace {

using Kind = Value::Kind;

// How often each line took part, in the order of first appearance.
class Tally {
public:
    void add(Scene& scene, ValueId id) {
        const Value& value = scene.trace()[id];
        if (value.kind == Kind::Joined || value.cell.space == Space::Payload) {
            return;
        }
        const auto [place, is_new] = places_.try_emplace({scene.title(id), scene.line(id)}, counts_.size());
        if (is_new) {
            counts_.push_back({place->first.first, place->first.second});
        }
        Count& count = counts_[place->second];
        ++count.times;
        if (value.kind == Kind::TooDeep) {
            count.remark = "a greater --depth follows them";
        } else if (const auto exact = value.kind == Kind::Computed ? value.stage->exact() : std::nullopt) {
            count.inexact += outcome_of(*exact, value.stage->kept) == Outcome::Exact ? 0U : 1U;
            count.remark = count.inexact == 0 ? "exact" : fmt::format("{} inexact", count.inexact);
        }
    }

    void append_to(std::vector<Row>& rows, const std::string& label) const {
        for (const Count& count : counts_) {
            rows.push_back({&count == counts_.data() ? label : "", fmt::format("{} x", count.times), count.title,
                            count.line, count.remark});
        }
    }

private:
    struct Count {
        std::string title;
        std::string line;
        uint64_t times = 0;
        uint64_t inexact = 0;
        std::string remark{};
    };

    std::map<std::pair<std::string, std::string>, size_t> places_;
    std::vector<Count> counts_;
};

// "a[3, 0:64]", or "some of" that if the elements do not fill it.
std::string box_text(const LaunchTensor& tensor, const std::set<uint64_t>& elements) {
    Shape low = index_of(tensor, *elements.begin());
    Shape high = low;
    for (const uint64_t element : elements) {
        const Shape index = index_of(tensor, element);
        for (size_t dim = 0; dim < index.size(); ++dim) {
            low[dim] = std::min(low[dim], index[dim]);
            high[dim] = std::max(high[dim], index[dim]);
        }
    }
    std::vector<std::string> ranges;
    uint64_t volume = 1;
    for (size_t dim = 0; dim < low.size(); ++dim) {
        ranges.push_back(low[dim] == high[dim] ? std::to_string(low[dim])
                                               : fmt::format("{}:{}", low[dim], high[dim] + 1));
        volume *= high[dim] - low[dim] + 1;
    }
    return fmt::format("{}{}[{}]", volume == elements.size() ? "" : "some of ", tensor.name, fmt::join(ranges, ", "));
}

void append_operands(Scene& scene, const Fold& fold, const std::map<ValueId, std::string>& told,
                     std::vector<Row>& rows) {
    const Trace& trace = scene.trace();
    std::map<std::string, std::pair<const LaunchTensor*, std::set<uint64_t>>> inputs;
    Tally tally;
    std::vector<ValueId> untold;
    std::ranges::copy_if(fold.operands, std::back_inserter(untold), [&](ValueId id) { return !told.contains(id); });
    for (const ValueId id : sources_first(
             trace, untold, [&](ValueId of) -> const auto& { return trace[of].sources; })) {
        const auto place = trace[id].kind == Kind::Initial ? scene.tensor_at(trace[id].cell) : std::nullopt;
        if (place && place->element && place->tensor->data) {
            inputs[place->tensor->name].first = place->tensor;
            inputs[place->tensor->name].second.insert(*place->element);
        } else if (trace[id].kind != Kind::Fresh || trace[id].cell.space != Space::Dest) {
            tally.add(scene, id);
        }
    }
    std::string label = "inputs";
    for (const auto& [name, input] : inputs) {
        rows.push_back(
            {std::exchange(label, ""), fmt::format("{} x", input.second.size()), box_text(*input.first, input.second)});
    }
    tally.append_to(rows, "through");
}

// The member that moved the result furthest.
std::optional<Line> worst_line(Scene& scene, const Fold& fold) {
    std::optional<Line> line;
    double worst = 0;
    std::map<std::string, size_t> turns;
    for (const ValueId id : fold.members) {
        const Value& value = scene.trace()[id];
        const auto exact = value.kind == Kind::Computed ? value.stage->exact() : std::nullopt;
        if (!exact) {
            continue;
        }
        const Number& kept = value.stage->kept;
        const size_t turn = ++turns[scene.title(id) + scene.line(id)];
        if (const double error = std::abs(kept.value() - exact->value); error > worst) {
            worst = error;
            line = line_of("worst", kept,
                           fmt::format("{}; in place of {}, in turn {} of the {} at {}", error_text(*exact, kept),
                                       value_text(*exact), turn, value.stage->recipe.name, scene.line(id)));
        }
    }
    return line;
}

std::vector<Row> result_rows(Scene& scene, const Fold& fold, const std::map<ValueId, std::string>& told) {
    const Trace& trace = scene.trace();
    std::vector<Row> rows;
    std::set<ValueId> shown;
    for (const ValueId id : fold.members) {
        for (size_t index = 0; trace[id].kind == Kind::Computed && index < trace[id].sources.size(); ++index) {
            if (const ValueId source = trace[id].sources[index]; told.contains(source) && shown.insert(source).second) {
                rows.push_back(row_of(line_of(source == fold.start ? "start" : "operand",
                                              trace[id].stage->operands[index], "from " + told.at(source))));
            }
        }
    }
    const Value& last = trace[fold.members.back()];
    const Number& kept = last.stage->kept;
    const std::string place = fmt::format("{} in {}", name_of(kept.encoding), place_text(last.cell, *last.issued));
    const std::optional<Real> exact = exact_result(trace, fold);
    if (!exact) {
        rows.push_back(row_of(line_of("kept", kept, place)));
        return rows;
    }
    const auto judged = [&](const Number& number, std::string_view how) {
        return fmt::format("{}; {}", error_text(*exact, number), how);
    };
    rows.push_back({"exact", "", value_text(*exact), "of the operands in the registers, had no stage rounded"});
    if (const std::optional<Line> worst = fold.members.size() > 1 ? worst_line(scene, fold) : std::nullopt) {
        rows.push_back(row_of(*worst));
    }
    rows.push_back(row_of(line_of("kept", kept, judged(kept, place))));
    if (const std::optional<Number> sum = sfpu_result(trace, fold); sum && !is_block(kept.encoding)) {
        const Number other = nearest_even({sum->value()}, kept.encoding);
        const Number ieee = nearest_even(*exact, kept.encoding);
        rows.push_back(
            row_of(line_of("SFPU", other, judged(other, "one SFPMAD for each term in float32, then nearest-even"))));
        rows.push_back(row_of(line_of("IEEE", ieee, judged(ieee, "nearest-even, once"))));
        std::vector<Line> reasons;
        add_reasons(reasons_for(trace, fold, *exact), reasons);
        std::ranges::transform(reasons, std::back_inserter(rows), row_of);
    }
    return rows;
}

}  // namespace

std::string fold_text(Scene& scene, const Fold& fold, const std::map<ValueId, std::string>& told) {
    std::vector<Row> rows;
    append_operands(scene, fold, told, rows);
    Tally members;
    for (const ValueId id : fold.members) {
        members.add(scene, id);
    }
    members.append_to(rows, "stages");
    return table(rows, kStepIndent, 0b10) + table(result_rows(scene, fold, told), kStepIndent);
}

}  // namespace tensim::explain
