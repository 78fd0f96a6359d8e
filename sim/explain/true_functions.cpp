#include "sim/explain/true_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

namespace tensim::explain {
namespace {

using numerics::LaneOp;

struct Given {
    double a;
    double b;
    double c;
    double k;
    double m;
};

struct TrueFunction {
    std::string_view call;
    std::string_view formula;  // {0} and {1} stand for k and m.
    unsigned operands;
    double (*value)(Given x);
    std::array<size_t, 2> scalars{};  // Which words of the stub's call hold k and m.
};

double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }
double log_add_exp(double x, double y) {
    return x == y ? x + std::numbers::ln2 : std::max(x, y) + std::log1p(std::exp(-std::abs(x - y)));
}
double elu(double x, double depth, double width = 1) { return x > 0 ? x : depth * std::expm1(x / width); }

// (1 + tanh(y)) / 2 is sigmoid(2y), which does not cancel.
double gelu_by_tanh(double x) { return x * sigmoid(std::sqrt(8 / std::numbers::pi) * (x + 0.044715 * x * x * x)); }

constexpr TrueFunction kFunctions[] = {
    {"exp2_tile", "exp2(a)", 1, [](Given x) { return std::exp2(x.a); }},
    {"expm1_tile", "expm1(a)", 1, [](Given x) { return std::expm1(x.a); }},
    {"log_tile", "log(a)", 1, [](Given x) { return std::log(x.a); }},
    {"log_with_base_tile", "log(a) * {0}", 1, [](Given x) { return std::log(x.a) * x.k; }, {3}},
    {"log1p_tile", "log1p(a)", 1, [](Given x) { return std::log1p(x.a); }},
    {"sqrt_tile", "sqrt(a)", 1, [](Given x) { return std::sqrt(x.a); }},
    {"cbrt_tile", "cbrt(a)", 1, [](Given x) { return std::cbrt(x.a); }},
    {"sin_tile", "sin(a)", 1, [](Given x) { return std::sin(x.a); }},
    {"cos_tile", "cos(a)", 1, [](Given x) { return std::cos(x.a); }},
    {"tan_tile", "tan(a)", 1, [](Given x) { return std::tan(x.a); }},
    {"asin_tile", "asin(a)", 1, [](Given x) { return std::asin(x.a); }},
    {"acos_tile", "acos(a)", 1, [](Given x) { return std::acos(x.a); }},
    {"atan_tile", "atan(a)", 1, [](Given x) { return std::atan(x.a); }},
    {"sinh_tile", "sinh(a)", 1, [](Given x) { return std::sinh(x.a); }},
    {"cosh_tile", "cosh(a)", 1, [](Given x) { return std::cosh(x.a); }},
    {"tanh_tile", "tanh(a)", 1, [](Given x) { return std::tanh(x.a); }},
    {"asinh_tile", "asinh(a)", 1, [](Given x) { return std::asinh(x.a); }},
    {"acosh_tile", "acosh(a)", 1, [](Given x) { return std::acosh(x.a); }},
    {"atanh_tile", "atanh(a)", 1, [](Given x) { return std::atanh(x.a); }},
    {"erf_tile", "erf(a)", 1, [](Given x) { return std::erf(x.a); }},
    {"erfc_tile", "erfc(a)", 1, [](Given x) { return std::erfc(x.a); }},
    {"recip_tile", "1 / a", 1, [](Given x) { return 1 / x.a; }},
    {"rsqrt_tile", "1 / sqrt(a)", 1, [](Given x) { return 1 / std::sqrt(x.a); }},
    {"power_tile", "pow(a, {0})", 1, [](Given x) { return std::pow(x.a, x.k); }, {2}},
    {"rpow_tile", "pow({0}, a)", 1, [](Given x) { return std::pow(x.k, x.a); }, {2}},
    {"sigmoid_tile", "sigmoid(a)", 1, [](Given x) { return sigmoid(x.a); }},
    {"silu_tile", "a * sigmoid(a)", 1, [](Given x) { return x.a * sigmoid(x.a); }},
    {"gelu_tile", "gelu(a)", 1, [](Given x) { return x.a * std::erfc(-x.a / std::numbers::sqrt2) / 2; }},
    {"gelu_tanh_tile", "gelu(a) by its tanh formula", 1, [](Given x) { return gelu_by_tanh(x.a); }},
    {"softsign_tile", "a / (1 + |a|)", 1, [](Given x) { return x.a / (1 + std::abs(x.a)); }},
    {"mish_tile", "mish(a)", 1, [](Given x) { return x.a * std::tanh(log_add_exp(x.a, 0)); }},
    {"elu_tile", "elu(a) with alpha {0}", 1, [](Given x) { return elu(x.a, x.k); }, {1}},
    {"celu_tile", "celu(a) with alpha {0}", 1, [](Given x) { return elu(x.a, x.k, x.k); }, {1}},
    {"selu_tile", "{0} * elu(a) with alpha {1}", 1, [](Given x) { return x.k * elu(x.a, x.m); }, {1, 2}},
    {"softplus_tile",
     "softplus(a) with beta {0} and threshold {1}",
     1,
     [](Given x) { return x.a * x.k > x.m ? x.a : log_add_exp(x.a * x.k, 0) / x.k; },
     {3, 5}},
    {"mul_binary_tile", "a * b", 2, [](Given x) { return x.a * x.b; }},
    {"div_binary_tile", "a / b", 2, [](Given x) { return x.a / x.b; }},
    {"power_binary_tile", "pow(a, b)", 2, [](Given x) { return std::pow(x.a, x.b); }},
    {"atan2_binary_tile", "atan2(a, b)", 2, [](Given x) { return std::atan2(x.a, x.b); }},
    {"logaddexp_binary_tile", "log(exp(a) + exp(b))", 2, [](Given x) { return log_add_exp(x.a, x.b); }},
    {"addcmul_tile", "a + {0} * b * c", 3, [](Given x) { return x.a + x.k * x.b * x.c; }, {4}},
    {"addcdiv_tile", "a + {0} * b / c", 3, [](Given x) { return x.a + x.k * x.b / x.c; }, {5}},
    {"lerp_tile", "a + c * (b - a)", 3, [](Given x) { return x.a + x.c * (x.b - x.a); }},
};

// The scale comes from the call or, for the approximation, from its init, so only the instructions can tell it.
float scale_of_exp(const std::vector<Primitive>& primitives) {
    constexpr float kApproximationOffset = 32500.818359375F;
    const auto constant = [&](uint32_t node) {
        return primitives[node].kind == Primitive::Kind::Constant ? std::bit_cast<float>(primitives[node].word) : 0;
    };
    const auto is_operand = [&](uint32_t node) { return primitives[node].kind == Primitive::Kind::Operand; };
    std::vector<Primitive> users;
    for (const Primitive& primitive : primitives) {
        if (primitive.op == LaneOp::MultiplyAdd && constant(primitive.arguments[2]) == kApproximationOffset) {
            return constant(primitive.arguments[0]) / (256 * std::numbers::log2e_v<float>);
        }
        if (primitive.kind == Primitive::Kind::Lanewise && is_operand(primitive.arguments[0])) {
            users.push_back(primitive);
        } else if (primitive.op == LaneOp::MultiplyAdd && is_operand(primitive.arguments[2])) {
            return 1;  // A scaled operand would have no other use.
        }
    }
    if (users.size() == 1 && users[0].op == LaneOp::Multiply) {
        return constant(users[0].arguments[1]);
    }
    return users.size() == 1 && users[0].op == LaneOp::Negate ? -1 : 1;
}

}  // namespace

std::optional<TrueValue> true_value_of(std::string_view call, const Stage& stage) {
    const std::vector<Number>& operands = stage.operands;
    if ((call == "exp_tile" || call == "exp_packthread_tile") && operands.size() == 1) {
        const float scale = scale_of_exp(stage.recipe.primitives);
        return TrueValue{scale == 1 ? "exp(a)" : fmt::format("exp({} * a)", scale),
                         std::exp(scale * operands[0].value())};
    }
    const TrueFunction* function = std::ranges::find(kFunctions, call, &TrueFunction::call);
    if (function == std::end(kFunctions) || function->operands != operands.size()) {
        return std::nullopt;
    }
    const auto k = std::bit_cast<float>(stage.arguments[function->scalars[0]]);
    const auto m = std::bit_cast<float>(stage.arguments[function->scalars[1]]);
    return TrueValue{fmt::format(fmt::runtime(function->formula), k, m),
                     function->value({operands.front().value(), operands[operands.size() / 2].value(),
                                      operands.back().value(), k, m})};
}

}  // namespace tensim::explain
