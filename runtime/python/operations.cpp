// The requests of `tensim.ops`, and of the stock operations in `tensim.ttnn`.
#include "runtime/ops/operations.hpp"

#include <algorithm>
#include <bit>

#include "runtime/base/text.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/python/session.hpp"

namespace tensim::python {
namespace {

template <typename Choice>
std::optional<Choice> choice_at(const JsonValue& object, const std::string& key,
                                std::span<const std::string_view> names) {
    const std::optional<JsonValue> value = object.find(key);
    return value ? std::optional(static_cast<Choice>(value->choice(key, names))) : std::nullopt;
}

std::optional<bool> flag_at(const JsonValue& object, const std::string& key) {
    const std::optional<JsonValue> value = object.find(key);
    return value ? std::optional(value->boolean()) : std::nullopt;
}

// As its bits, since JSON has no infinity or NaN.
double double_of(const JsonValue& value) { return std::bit_cast<double>(value.wide_number()); }

Shape shape_at(const JsonValue& object, const std::string& key) {
    Shape shape;
    std::ranges::transform(object.items_at(key), std::back_inserter(shape),
                           [](const JsonValue& extent) { return extent.number(); });
    return shape;
}

ops::Choices choices_of(const JsonValue& json) {
    return {choice_at<ops::Form>(json, "form", ops::kFormNames), choice_at<ops::Split>(json, "split", ops::kSplitNames),
            json.number_at("block"), json.number_at("cores"), flag_at(json, "tune").value_or(false)};
}

class Call {
public:
    Call(ops::Context& context, const Device& device, const JsonValue& json)
        : context_(context), json_(json), as_ttnn_(flag_at(json, "as_ttnn").value_or(false)) {
        for (const JsonValue& operand : json.items_at("operands")) {
            const std::optional<JsonValue> id = operand.find("tensor");
            operands_.push_back(id ? ops::Operand(ops::borrow(tensor_at(*id, device)))
                                   : double_of(operand.at("number")));
        }
        // Each is a tensor's description, of which one part counts.
        if (const std::optional<JsonValue> given = json.find("memory_of")) {
            const TensorSpec spec = parse_tensor(*given).spec;
            memory_ = {spec.memory, spec.shard};
        }
        if (const std::optional<JsonValue> given = json.find("dtype_of")) {
            format_ = parse_tensor(*given).spec.format;
        }
        if (const std::optional<JsonValue> id = json.find("output_tensor")) {
            given_result_ = ops::borrow(tensor_at(*id, device));
        }
    }

    ops::Held run() {
        const std::string name = json_.at("name").string();
        const auto layout = choice_at<Layout>(json_, "layout", split("tile row_major", " "));
        if (name == "tilize") {
            const std::optional<Shape> shape =
                json_.find("shape") ? std::optional(shape_at(json_, "shape")) : std::nullopt;
            return ops::tilize(context_, tensor(0),
                               {{memory_, as_ttnn_}, shape_at(json_, "start"), shape, json_.at("bits").number()});
        }
        if (name == "untilize") {
            return ops::untilize(context_, tensor(0), {memory_, as_ttnn_});
        }
        if (name == "fill") {
            return ops::fill(context_, shape_at(json_, "shape"), json_.at("bits").number(),
                             {format_.value_or(DataFormat::Bfloat16), layout, memory_.value_or(ops::Memory{})});
        }
        if (name == "matmul") {
            const auto fidelity = static_cast<MathFidelity>(json_.at("fidelity").number());
            return ops::matmul(context_, tensor(0), tensor(1),
                               {fidelity, json_.at("fp32_dest").boolean(), format_, memory_});
        }
        if (name == "scaled_sum") {
            return scaled_sum();
        }
        return std::ranges::count(ops::kReductionNames, name) > 0 ? reduce(layout) : elementwise();
    }

private:
    [[nodiscard]] const ops::Held& tensor(size_t index) const { return std::get<ops::Held>(operands_.at(index)); }

    ops::Held reduce(std::optional<Layout> layout) {
        ops::ReduceOptions options{{},
                                   json_.at("keepdim").boolean(),
                                   static_cast<float>(double_of(json_.at("scalar"))),
                                   flag_at(json_, "fast").value_or(false),
                                   layout,
                                   memory_,
                                   as_ttnn_};
        for (const JsonValue& dim : json_.items_at("dim")) {
            options.dims.push_back(static_cast<int32_t>(dim.word()));
        }
        return ops::reduce(context_,
                           static_cast<ops::Reduction>(json_.at("name").choice("operation", ops::kReductionNames)),
                           tensor(0), options);
    }

    ops::Held elementwise() {
        const auto arithmetic =
            static_cast<ops::Arithmetic>(json_.at("name").choice("operation", ops::kArithmeticNames));
        const ops::Unit unit =
            choice_at<ops::Unit>(json_, "unit", ops::kUnitNames)
                .value_or(ops::ttnn_unit(arithmetic, operands_.at(0), operands_.at(1), flag_at(json_, "fast")));
        return ops::elementwise(context_, arithmetic, unit, operands_[0], operands_[1],
                                {format_, memory_, given_result_});
    }

    ops::Held scaled_sum() {
        const std::vector<JsonValue> given = json_.items_at("units");
        std::array<ops::Unit, 3> units{};
        if (given.size() != units.size()) {
            json_.at("units").fail("expected one for each of the two sums, and one for the product");
        }
        std::ranges::transform(given, units.begin(), [](const JsonValue& unit) {
            return static_cast<ops::Unit>(unit.choice("unit", ops::kUnitNames));
        });
        return ops::scaled_sum(context_, {operands_.at(0), operands_.at(1), operands_.at(2), operands_.at(3)}, units,
                               {format_, memory_});
    }

    ops::Context& context_;
    const JsonValue& json_;
    bool as_ttnn_;
    std::vector<ops::Operand> operands_;
    std::optional<ops::Memory> memory_;
    std::optional<DataFormat> format_;
    ops::Held given_result_;
};

Reply plan_json(const ops::Plan& plan, bool chosen) {
    Reply json{{"chosen", chosen},
               {"parts", {plan.parts.height, plan.parts.width}},
               {"block", plan.block},
               {"tail", plan.blocked_extent % plan.block},
               {"predicted", plan.predicted.count}};
    if (plan.form) {
        json["form"] = ops::kFormNames[static_cast<size_t>(*plan.form)];
    }
    if (plan.split) {
        json["split"] = ops::kSplitNames[static_cast<size_t>(*plan.split)];
    }
    if (plan.simulated) {
        json["simulated"] = plan.simulated->count;
    }
    return json;
}

Reply steps_json(const std::vector<ops::Step>& steps) {
    Reply json = Reply::array();
    for (const ops::Step& step : steps) {
        json.push_back({{"name", step.name}, {"plans", Reply::array()}});
        for (const ops::Plan& plan : step.plans) {
            json.back()["plans"].push_back(plan_json(plan, &plan == &step.plans[step.chosen]));
        }
    }
    return json;
}

// What the earlier launches of an operation add to the report of the next.
void add_earlier(const Reply& earlier, Reply& next) {
    for (const char* key : {"cycles", "kernels_built"}) {
        next[key] = earlier[key].get<uint64_t>() + next[key].get<uint64_t>();
    }
    next["printed"] = earlier["printed"].get<std::string>() + next["printed"].get<std::string>();
    next["diagnostics"].insert(next["diagnostics"].begin(), earlier["diagnostics"].begin(),
                               earlier["diagnostics"].end());
}

struct LaunchFailed {};

}  // namespace

Reply Session::operate(const Request& request) {
    cancel_ = false;
    Reply reply;
    const auto launcher = [&](const Program& program) {
        Reply next = launch(program, request);
        if (!reply.is_null()) {
            add_earlier(reply, next);
        }
        reply = std::move(next);
        if (std::ranges::any_of(reply["diagnostics"],
                                [](const Reply& found) { return found["severity"] == "error"; })) {
            throw LaunchFailed{};
        }
    };
    ops::Context context(device_, compiler_, launcher, choices_of(request.json), &cancel_);
    try {
        const Tensor result = context.keep(Call(context, device_, request.json).run());
        const TensorSpec& spec = result.paging.spec();
        reply["result"] = {{"facts", facts_about(result)},
                           {"shape", spec.shape},
                           {"dtype", facts_of(spec.format).name},
                           {"tiled", spec.layout == Layout::Tile},
                           {"sharded", spec.shard.has_value()}};
    } catch (const LaunchFailed&) {  // NOLINT(bugprone-empty-catch): the reply has the fault.
    }
    reply["plan"] = ops::describe(context.steps());
    reply["steps"] = steps_json(context.steps());
    return reply;
}

}  // namespace tensim::python
