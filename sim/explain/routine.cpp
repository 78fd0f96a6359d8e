#include "sim/explain/routine.hpp"

#include <cmath>

namespace tensim::explain {
namespace {

using numerics::LaneOp;
using sfpu::Step;

// The library rounds to nearest-even with integer instructions: (x + 0x7fff + ...) & 0xffff0000.
// `Graph` gives a node's `op`, its `argument`s, and its `constant` if it is one.
template <typename Graph>
std::optional<uint32_t> before_rounding_to_even(const Graph& graph, uint32_t node) {
    if (graph.op(node) != LaneOp::And || graph.constant(graph.argument(node, 1)) != numerics::kBf16Mask) {
        return std::nullopt;
    }
    const uint32_t outer = graph.argument(node, 0);
    if (graph.op(outer) != LaneOp::IntAdd) {
        return std::nullopt;
    }
    const uint32_t inner = graph.argument(outer, 0);
    const bool biased = graph.op(inner) == LaneOp::IntAdd && graph.constant(graph.argument(inner, 1)) == 0x7FFF;
    return biased ? std::optional(graph.argument(inner, 0)) : std::nullopt;
}

class LaneGraph {
public:
    explicit LaneGraph(const Stage& stage) : stage_(stage), primitives_(stage.recipe.primitives) {}

    [[nodiscard]] LaneOp op(uint32_t node) const { return primitives_[node].op; }
    [[nodiscard]] uint32_t argument(uint32_t node, size_t index) const { return primitives_[node].arguments[index]; }
    [[nodiscard]] uint32_t bits(uint32_t node) const { return stage_.primitives[node].bits; }
    [[nodiscard]] uint32_t last() const { return static_cast<uint32_t>(primitives_.size() - 1); }
    [[nodiscard]] std::optional<uint32_t> constant(uint32_t node) const {
        return primitives_[node].kind == Primitive::Kind::Constant ? std::optional(bits(node)) : std::nullopt;
    }

    // The argument that a select took, if it took all its bits from one.
    [[nodiscard]] std::optional<uint32_t> chosen_by(uint32_t node) const {
        if (op(node) != LaneOp::Select || (bits(argument(node, 0)) != 0 && bits(argument(node, 0)) != ~0U)) {
            return std::nullopt;
        }
        return argument(node, bits(argument(node, 0)) != 0 ? 1 : 2);
    }

    [[nodiscard]] uint32_t past_selects(uint32_t node) const {
        while (const std::optional<uint32_t> chosen = chosen_by(node)) {
            node = *chosen;
        }
        return node;
    }

    [[nodiscard]] uint32_t past_roundings(uint32_t node) const {
        for (node = past_selects(node);; node = past_selects(node)) {
            if (is_float_store(op(node)) || op(node) == LaneOp::RoundToBf16) {
                node = argument(node, 0);
            } else if (const auto even = before_rounding_to_even(*this, node);
                       even && numerics::round_to_bf16_even(bits(*even)) == bits(node)) {
                node = *even;
            } else {
                return node;
            }
        }
    }

private:
    const Stage& stage_;
    const std::vector<Primitive>& primitives_;
};

// Adds `a * b`, or `a` alone, unless one of them is more than an operand or a constant with a sign.
bool add_term(Stage& stage, const LaneGraph& graph, std::initializer_list<uint32_t> factors) {
    std::vector<uint32_t> operands;
    bool negative = false;
    for (uint32_t node : factors) {
        for (node = graph.past_selects(node); graph.op(node) == LaneOp::Negate;) {
            node = graph.past_selects(graph.argument(node, 0));
            negative = !negative;
        }
        const Primitive& primitive = stage.recipe.primitives[node];
        if (primitive.kind == Primitive::Kind::Operand && is_float(stage.operands[primitive.word].encoding)) {
            operands.push_back(primitive.word);
        } else if (primitive.kind != Primitive::Kind::Constant) {
            return false;
        } else if (numerics::magnitude_of(primitive.word) == numerics::kOne && factors.size() == 2 &&
                   (!operands.empty() || node != graph.past_selects(*std::rbegin(factors)))) {
            negative = negative != numerics::is_negative(primitive.word);
        } else {
            operands.push_back(static_cast<uint32_t>(stage.operands.size()));
            stage.operands.push_back({Encoding::Float32, primitive.word});
        }
    }
    if (!operands.empty()) {
        stage.recipe.terms.push_back({operands[0], operands.size() > 1 ? operands[1] : Term::kNone, negative});
    }
    return !operands.empty();
}

void recognise_arithmetic(Stage& stage, const LaneGraph& graph) {
    const size_t operands = stage.operands.size();
    const uint32_t core = graph.past_roundings(graph.last());
    bool known = false;
    if (graph.op(core) == LaneOp::MultiplyAdd || graph.op(core) == LaneOp::Multiply) {
        known = (graph.op(core) == LaneOp::Multiply || add_term(stage, graph, {graph.argument(core, 2)})) &&
                add_term(stage, graph, {graph.argument(core, 0), graph.argument(core, 1)});
    } else if (!graph.constant(core)) {
        known = add_term(stage, graph, {core});
    }
    if (known) {
        stage.recipe.form = Recipe::Form::Sum;
    } else {
        stage.recipe.terms.clear();
        stage.operands.resize(operands);
    }
    stage.blank.assign(stage.operands.size(), false);
}

struct StepGraph {
    [[nodiscard]] LaneOp op(uint32_t node) const { return steps[node].op; }
    [[nodiscard]] uint32_t argument(uint32_t node, size_t index) const { return steps[node].operands[index]; }
    [[nodiscard]] std::optional<uint32_t> constant(uint32_t node) const {
        return steps[node].kind == Step::Kind::Constant ? std::optional(steps[node].value) : std::nullopt;
    }

    const std::vector<Step>& steps;
};

}  // namespace

bool is_float_store(LaneOp op) { return op == LaneOp::StoreBf16 || op == LaneOp::StoreFp32; }

Encoding encoding_after(LaneOp op) {
    switch (op) {
        case LaneOp::StoreBf16: return Encoding::Bfloat16;
        case LaneOp::StoreUInt16: return Encoding::UInt16Lane;
        case LaneOp::RoundToInteger: return Encoding::SignMagnitude;
        case LaneOp::SignMagnitudeToFloat:
        case LaneOp::StoreFp32: return Encoding::Float32;
        case LaneOp::Exponent:
        case LaneOp::Mantissa: return Encoding::Int32;
        default: return op <= LaneOp::RoundToBf16 ? Encoding::Float32 : Encoding::Int32;
    }
}

std::optional<uint32_t> rounded_to_even_by(const std::vector<Step>& steps, uint32_t step) {
    return before_rounding_to_even(StepGraph{steps}, step);
}

std::optional<Real> exact_result(LaneOp op, uint32_t a, uint32_t b, uint32_t c) {
    switch (op) {
        case LaneOp::MultiplyAdd: return exact_sum(value_of(a) * value_of(b), value_of(c));
        case LaneOp::Multiply: return Real{value_of(a) * value_of(b)};
        case LaneOp::ApproxReciprocal: return Real{1 / value_of(a)};
        case LaneOp::SignMagnitudeToFloat: return Real{Number{Encoding::SignMagnitude, a}.value()};
        case LaneOp::RoundToInteger: return Real{c == 0 ? std::abs(value_of(a)) : value_of(a)};
        case LaneOp::RoundToBf16:
        case LaneOp::StoreBf16:
        case LaneOp::StoreFp32: return Real{value_of(a)};
        default: return std::nullopt;
    }
}

std::optional<size_t> final_store_of(const Stage& stage) {
    const LaneGraph graph(stage);
    const uint32_t last = graph.past_selects(graph.last());
    return is_float_store(graph.op(last)) ? std::optional<size_t>(last) : std::nullopt;
}

size_t before_last_rounding(const Stage& stage) {
    const LaneGraph graph(stage);
    return graph.past_roundings(graph.last());
}

std::vector<bool> work_out_routine(Stage& stage) {
    const std::vector<Primitive>& primitives = stage.recipe.primitives;
    const LaneGraph graph(stage);
    stage.primitives.reserve(primitives.size());
    for (const Primitive& primitive : primitives) {
        const auto node = static_cast<uint32_t>(stage.primitives.size());
        const auto [a, b, c] = primitive.arguments;
        if (primitive.kind != Primitive::Kind::Lanewise) {
            const bool is_operand = primitive.kind == Primitive::Kind::Operand;
            stage.primitives.push_back(is_operand ? stage.operands[primitive.word]
                                                  : Number{Encoding::Float32, primitive.word});
            continue;
        }
        stage.primitives.push_back(
            {encoding_after(primitive.op), numerics::apply(primitive.op, graph.bits(a), graph.bits(b), graph.bits(c))});
        if (const std::optional<uint32_t> chosen = graph.chosen_by(node)) {
            stage.primitives.back().encoding = stage.primitives[*chosen].encoding;
        } else if (before_rounding_to_even(graph, node)) {
            stage.primitives.back().encoding = Encoding::Float32;
        }
    }
    const Encoding last = stage.primitives.back().encoding;
    if (!is_float(last) && (stage.kept.encoding == Encoding::Float32 || last == Encoding::UInt16Lane)) {
        stage.kept.encoding = last;
    }

    std::vector<bool> operand_matters(stage.operands.size());
    std::vector<bool>& matters = stage.primitive_matters;
    matters.resize(primitives.size());
    matters.back() = true;
    for (uint32_t node = graph.last() + 1; node-- > 0;) {
        const Primitive& primitive = primitives[node];
        if (matters[node] && primitive.kind == Primitive::Kind::Operand) {
            operand_matters[primitive.word] = true;
        } else if (matters[node] && primitive.kind == Primitive::Kind::Lanewise) {
            const std::optional<uint32_t> chosen = graph.chosen_by(node);
            std::for_each_n(primitive.arguments.begin(), chosen ? 1 : numerics::facts_of(primitive.op).operands,
                            [&](uint32_t argument) { matters[argument] = true; });
            matters[chosen.value_or(node)] = true;
        }
    }
    recognise_arithmetic(stage, graph);
    return operand_matters;
}

}  // namespace tensim::explain
