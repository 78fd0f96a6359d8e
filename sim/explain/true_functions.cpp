#include "sim/explain/true_functions.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace tensim::explain {

const TrueFunction* true_function_of(std::string_view call) {
    static constexpr TrueFunction kFunctions[] = {
        {"exp_tile", "exp(a)", 1, [](double a, double) { return std::exp(a); }},
        {"exp2_tile", "exp2(a)", 1, [](double a, double) { return std::exp2(a); }},
        {"expm1_tile", "expm1(a)", 1, [](double a, double) { return std::expm1(a); }},
        {"log_tile", "log(a)", 1, [](double a, double) { return std::log(a); }},
        {"log1p_tile", "log1p(a)", 1, [](double a, double) { return std::log1p(a); }},
        {"sqrt_tile", "sqrt(a)", 1, [](double a, double) { return std::sqrt(a); }},
        {"cbrt_tile", "cbrt(a)", 1, [](double a, double) { return std::cbrt(a); }},
        {"sin_tile", "sin(a)", 1, [](double a, double) { return std::sin(a); }},
        {"cos_tile", "cos(a)", 1, [](double a, double) { return std::cos(a); }},
        {"tan_tile", "tan(a)", 1, [](double a, double) { return std::tan(a); }},
        {"asin_tile", "asin(a)", 1, [](double a, double) { return std::asin(a); }},
        {"acos_tile", "acos(a)", 1, [](double a, double) { return std::acos(a); }},
        {"atan_tile", "atan(a)", 1, [](double a, double) { return std::atan(a); }},
        {"sinh_tile", "sinh(a)", 1, [](double a, double) { return std::sinh(a); }},
        {"cosh_tile", "cosh(a)", 1, [](double a, double) { return std::cosh(a); }},
        {"tanh_tile", "tanh(a)", 1, [](double a, double) { return std::tanh(a); }},
        {"asinh_tile", "asinh(a)", 1, [](double a, double) { return std::asinh(a); }},
        {"acosh_tile", "acosh(a)", 1, [](double a, double) { return std::acosh(a); }},
        {"atanh_tile", "atanh(a)", 1, [](double a, double) { return std::atanh(a); }},
        {"erf_tile", "erf(a)", 1, [](double a, double) { return std::erf(a); }},
        {"erfc_tile", "erfc(a)", 1, [](double a, double) { return std::erfc(a); }},
        {"recip_tile", "1 / a", 1, [](double a, double) { return 1 / a; }},
        {"rsqrt_tile", "1 / sqrt(a)", 1, [](double a, double) { return 1 / std::sqrt(a); }},
        {"sigmoid_tile", "sigmoid(a)", 1, [](double a, double) { return 1 / (1 + std::exp(-a)); }},
        {"silu_tile", "a * sigmoid(a)", 1, [](double a, double) { return a / (1 + std::exp(-a)); }},
        {"gelu_tile", "gelu(a)", 1, [](double a, double) { return a * std::erfc(-a / std::sqrt(2.0)) / 2; }},
        {"softsign_tile", "a / (1 + |a|)", 1, [](double a, double) { return a / (1 + std::abs(a)); }},
        {"mish_tile", "mish(a)", 1, [](double a, double) { return a * std::tanh(std::log1p(std::exp(a))); }},
        {"mul_binary_tile", "a * b", 2, [](double a, double b) { return a * b; }},
        {"div_binary_tile", "a / b", 2, [](double a, double b) { return a / b; }},
        {"power_binary_tile", "pow(a, b)", 2, [](double a, double b) { return std::pow(a, b); }},
    };
    const TrueFunction* found = std::ranges::find(kFunctions, call, &TrueFunction::call);
    return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace tensim::explain
