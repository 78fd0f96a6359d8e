#include "runtime/explain/story.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/explain/scene.hpp"

namespace tensim::explain {
namespace {

using Kind = Value::Kind;

constexpr size_t kMostToldOperands = 3;

class Story {
public:
    Story(const Answer& answer, const StoryOptions& options)
        : trace_(answer.trace), options_(options), scene_(answer), folder_(trace_, [this](ValueId id) {
              return line_numbers_.try_emplace(scene_.line(id), line_numbers_.size()).first->second;
          }) {}

    std::string tell() {
        std::string text;
        for (const ValueId id : sources_first(trace_, {0}, [this](ValueId of) { return sources_told(of); })) {
            if (is_silent(id)) {
                steps_[id] = steps_.at(trace_[id].sources[0]);
            } else {
                steps_[id] = ++count_;
                text += heading(id) + body(id);
            }
        }
        return text + hints();
    }

private:
    // A payload is part of the write that lands from it.
    [[nodiscard]] bool is_silent(ValueId id) const {
        const Value& value = trace_[id];
        return value.sources.size() == 1 &&
               (value.cell.space == Space::Payload ||
                (value.kind == Kind::Joined && trace_[value.sources[0]].cell == value.cell));
    }

    std::vector<ValueId> sources_told(ValueId id) {
        if (std::optional<Fold> fold = options_.unfold ? std::nullopt : folder_.fold_at(id)) {
            const Fold& kept = folds_.emplace(id, std::move(*fold)).first->second;
            return kept.operands.size() <= kMostToldOperands ? kept.operands : std::vector{kept.start};
        }
        std::vector<ValueId> sources = trace_[id].sources;
        for (size_t index = 0; trace_[id].kind == Kind::Computed && index < sources.size(); ++index) {
            sources[index] = trace_[id].stage->blank[index] ? kNoValue : sources[index];
        }
        return sources;
    }

    [[nodiscard]] std::string step_text(ValueId id) const { return fmt::format("#{}", steps_.at(id)); }

    std::string heading(ValueId id) {
        const std::string title = folds_.contains(id) ? "accumulation" : scene_.title(id);
        const std::string& line = scene_.line(id);
        std::string text = fmt::format("\n{:<5} {}", step_text(id), title);
        if (line.empty() || trace_[id].kind == Kind::Changed) {
            return text + "\n";
        }
        text += fmt::format("  {}  {}\n", line, scene_.moment(id));
        const std::string source = std::exchange(last_line_, line) == line ? "" : scene_.source_text(id);
        return source.empty() ? text : fmt::format("{}{}| {}\n", text, kStepIndent, source);
    }

    std::string body(ValueId id) {
        const Value& value = trace_[id];
        if (const auto fold = folds_.find(id); fold != folds_.end()) {
            std::map<ValueId, std::string> told;
            for (const ValueId operand : fold->second.operands) {
                if (operand == fold->second.start || fold->second.operands.size() <= kMostToldOperands) {
                    told[operand] = step_text(operand);
                }
            }
            return fold_text(scene_, fold->second, told);
        }
        switch (value.kind) {
            case Kind::Computed: return table(stage_rows(value), kStepIndent);
            case Kind::Moved:
                return fmt::format("{}moves {} to {}\n", kStepIndent, step_text(value.sources[0]),
                                   scene_.memory_text(value.cell, value.program));
            case Kind::Joined: return joined_text(value);
            default: return table({scene_.leaf_row(id)}, kStepIndent);
        }
    }

    [[nodiscard]] std::string joined_text(const Value& whole) const {
        std::vector<std::string> parts;
        for (const ValueId id : whole.sources) {
            const Cell& part = trace_[id].cell;
            const uint64_t first = std::max(part.bit, whole.cell.bit);
            const uint64_t last = std::min(part.end(), whole.cell.end()) - 1;
            parts.push_back(last + 1 - first == part.bits
                                ? step_text(id)
                                : fmt::format("bits {} to {} of {}", first - part.bit, last - part.bit, step_text(id)));
        }
        return fmt::format("{}{} bits are read as one value. From the lowest: {}\n", kStepIndent, whole.cell.bits,
                           fmt::join(parts, ", "));
    }

    std::vector<Row> stage_rows(const Value& value) {
        const Stage& stage = *value.stage;
        std::vector<Row> rows;
        for (size_t index = 0; index < stage.operands.size(); ++index) {
            std::string remark = "a constant";
            if (index < value.sources.size() && is_random_state(stage.recipe.operands[index].element.cell)) {
                remark = "the state of the random number generator";
            } else if (index < value.sources.size()) {
                const Operand& operand = stage.recipe.operands[index];
                if (value.sources[index] == kNoValue ||
                    (stage.blank[index] && operand.role == Operand::Role::Carried)) {
                    continue;
                }
                remark = fmt::format("{}, in {}",
                                     stage.blank[index] ? "not written since DEST was cleared"
                                                        : "from " + step_text(value.sources[index]),
                                     place_text(operand.element.cell, *value.issued));
            }
            rows.push_back(row_of(line_of(operand_label(stage, index), stage.operands[index], remark)));
        }
        has_routine_ = has_routine_ || !stage.recipe.primitives.empty();
        for (const Line& line : working_of(stage, *value.issued, options_.primitives)) {
            rows.push_back(row_of(line));
        }
        return rows;
    }

    [[nodiscard]] std::string hints() const {
        std::string text = folds_.empty() ? "" : "--unfold shows each stage of an accumulation.\n";
        text += has_routine_ && !options_.primitives ? "--primitives shows each instruction of an SFPU routine.\n" : "";
        return text.empty() ? text : "\n" + text;
    }

    const Trace& trace_;
    StoryOptions options_;
    Scene scene_;
    std::map<std::string, size_t> line_numbers_;
    Folder folder_;
    std::map<ValueId, Fold> folds_;
    std::map<ValueId, size_t> steps_;
    size_t count_ = 0;
    std::string last_line_;
    bool has_routine_ = false;
};

std::string verdict_of(const Answer& answer) {
    if (!answer.expected) {
        return "";
    }
    return answer.expected->bits == answer.number.bits
               ? ", as expected"
               : fmt::format(", but {} is expected", to_string(*answer.expected));
}

}  // namespace

std::string tell(const Answer& answer, const StoryOptions& options) {
    return printable(fmt::format("{} = {}{}\n{}", element_text(answer.tensors[answer.tensor], answer.element),
                                 to_string(answer.number), verdict_of(answer), Story(answer, options).tell()));
}

}  // namespace tensim::explain
