#include "runtime/ops/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/table.hpp"

namespace tensim::ops {
namespace {

Cycles cycles_of(const Plan& plan) { return plan.simulated.value_or(plan.predicted); }

bool belongs_to(Extent parts, Split split, Extent units, uint32_t cores) {
    switch (split) {
        case Split::Height: return parts.width == 1;
        case Split::Width: return parts.height == 1;
        case Split::Both: break;
    }
    return cores < 4 || ((parts.height > 1 || units.height == 1) && (parts.width > 1 || units.width == 1));
}

// Every block size on each split of the plan's kind.
std::vector<Plan> predicted_plans(const Step& step, Plan plan, uint32_t cores, const Choices& choices,
                                  const Predictor& predict) {
    std::vector<Plan> plans;
    for (const Extent parts : useful_splits(step.units, cores)) {
        if (plan.split && !belongs_to(parts, *plan.split, step.units, cores)) {
            continue;
        }
        plan.parts = parts;
        plan.blocked_extent = largest_part(step.units, parts).width;
        for (const uint32_t block : allowed_blocks(plan.blocked_extent, step.block_limit, choices)) {
            plan.block = std::min(block, plan.blocked_extent);
            plan.predicted = predict(plan);
            plans.push_back(plan);
        }
    }
    return plans;
}

// Keeps the best plan of single units, and each plan that has the parts of the best of all.
void add_shortlist(Step& step, const std::vector<Plan>& plans) {
    const Plan& best = plans[best_of(plans)];
    const Plan* single = nullptr;
    const Plan* blocked = nullptr;
    for (const Plan& plan : plans) {
        const Plan*& kept = plan.block == 1 ? single : blocked;
        kept = kept == nullptr || plan.predicted < kept->predicted ? &plan : kept;
    }
    for (const Plan& plan : plans) {
        const bool beside_best = plan.parts.height == best.parts.height && plan.parts.width == best.parts.width;
        if (&plan == single || &plan == blocked || (beside_best && plan.block > 1)) {
            step.plans.push_back(plan);
        }
    }
}

std::string size_text(Extent extent) { return fmt::format("{} x {}", extent.height, extent.width); }

std::string block_text(const Plan& plan) {
    const uint32_t tail = plan.blocked_extent % plan.block;
    const std::string blocks = plan.block == 1 ? "one at a time"
                               : tail == 0     ? fmt::format("blocks of {}", plan.block)
                                               : fmt::format("blocks of {}, tail of {}", plan.block, tail);
    return plan.dest_block ? fmt::format("{} in DEST, depth {}", size_text(*plan.dest_block), blocks) : blocks;
}

std::string block_reason(const Step& step, const Plan& plan) {
    const uint32_t perfect = perfect_tile_factor(plan.blocked_extent, step.block_limit);
    if (plan.block == perfect) {
        return fmt::format("the perfect factor of {}, up to {}", plan.blocked_extent, step.block_limit);
    }
    const uint32_t tail = plan.blocked_extent % plan.block;
    return fmt::format("{}in place of {}, the perfect factor of {} up to {}",
                       tail == 0 ? "" : fmt::format("with a tail of {}, ", tail), perfect, plan.blocked_extent,
                       step.block_limit);
}

std::string_view split_name(const Plan& plan) {
    return plan.split ? kSplitNames[static_cast<size_t>(*plan.split)] : "list";
}

std::string reason(const Step& step) {
    const Plan& chosen = step.plans[step.chosen];
    if (step.plans.size() == 1) {
        return "there is no other way";
    }
    const Plan& slowest = *std::ranges::max_element(step.plans, {}, cycles_of);
    return fmt::format("it has the fewest {} cycles; the slowest alternative, on {}, takes {:.2f} times as long",
                       chosen.simulated ? "simulated" : "predicted",
                       counted(uint64_t{slowest.parts.height} * slowest.parts.width, "core"),
                       static_cast<double>(cycles_of(slowest).count) / static_cast<double>(cycles_of(chosen).count));
}

std::string alternatives(const Step& step) {
    const Plan& chosen = step.plans[step.chosen];
    std::vector<Row> rows{{"", "form", "split", "cores", "block", "predicted", "simulated"}};
    for (const Plan& plan : step.plans) {
        rows.push_back({&plan == &chosen ? "*" : "",
                        std::string(kFormNames[static_cast<size_t>(plan.form.value_or(Form::Packer))]),
                        std::string(split_name(plan)), size_text(plan.parts), block_text(plan),
                        std::to_string(plan.predicted.count),
                        plan.simulated ? std::to_string(plan.simulated->count) : "-"});
    }
    for (Row& row : rows) {
        row.back() = chosen.simulated ? row.back() : "";
        row.emplace_back();
        if (!chosen.form) {
            row.erase(row.begin() + 1);
        }
    }
    return table(rows, "", chosen.form ? 0b1100000 : 0b110000);
}

std::string step_text(const Step& step) {
    const Plan& plan = step.plans[step.chosen];
    std::string text = fmt::format("step: {}, over {} {}s\n", step.name, size_text(step.units), step.unit);
    if (plan.form) {
        text += fmt::format("form: {}\n", kFormNames[static_cast<size_t>(*plan.form)]);
    }
    text += fmt::format("split: {}, in {} parts of at most {} {}s, one for each core\n", split_name(plan),
                        size_text(plan.parts), size_text(largest_part(step.units, plan.parts)), step.unit);
    text += fmt::format("block: {}, {}\n", plan.block, block_reason(step, plan));
    return text + fmt::format("why: {}\n{}", reason(step), alternatives(step));
}

}  // namespace

std::vector<uint32_t> allowed_blocks(uint32_t extent, uint32_t limit, const Choices& choices) {
    if (!choices.block) {
        return block_sizes(extent, limit);
    }
    if (*choices.block == 0 || *choices.block > limit) {
        throw BadInput("block", fmt::format("this operation takes 1 to {}, and not {}", limit, *choices.block));
    }
    return {*choices.block};
}

void add_plans(Step& step, std::optional<Form> form, uint32_t cores, const Choices& choices, const Predictor& predict) {
    for (const Split split : {Split::Height, Split::Width, Split::Both}) {
        // With a single row or column, splitting both is the same as splitting the other.
        const bool repeats = split == Split::Both && (std::min(step.units.height, step.units.width) == 1 || cores < 4);
        const bool lone = split == Split::Width && step.units.height == 1 && step.units.width == 1;
        if (choices.split ? split == *choices.split : !repeats && !lone) {
            add_shortlist(step, predicted_plans(step, {.form = form, .split = split}, cores, choices, predict));
        }
    }
}

void add_list_plans(Step& step, uint32_t cores, const Choices& choices, const Predictor& predict) {
    if (choices.split) {
        throw BadInput("split", "this operation's work is one list, which has no height or width");
    }
    add_shortlist(step, predicted_plans(step, {}, cores, choices, predict));
}

// Where DRAM is the limit, plans differ by about a tenth as their requests happen to meet.
std::vector<Plan*> close_calls(std::vector<Plan>& plans) {
    const Cycles least = plans[best_of(plans)].predicted;
    std::vector<Plan*> close;
    for (Plan& plan : plans) {
        if (plan.predicted <= least + least / 10) {
            close.push_back(&plan);
        }
    }
    return close.size() > 1 ? close : std::vector<Plan*>{};
}

size_t best_of(const std::vector<Plan>& plans) {
    const auto rank = [](const Plan& plan) { return std::pair(!plan.simulated, cycles_of(plan)); };
    return static_cast<size_t>(std::ranges::min_element(plans, {}, rank) - plans.begin());
}

std::string describe(const std::vector<Step>& steps) {
    std::string text;
    for (const Step& step : steps) {
        text += (text.empty() ? "" : "\n") + step_text(step);
    }
    return text;
}

}  // namespace tensim::ops
