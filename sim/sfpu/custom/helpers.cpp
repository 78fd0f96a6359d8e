#include "sim/sfpu/custom/helpers.hpp"

#include <algorithm>

#include "kernels/include/tensim/abi.h"
#include "sim/sfpu/library.hpp"
#include "sim/sfpu/library/exponential.hpp"
#include "sim/sfpu/library/lanes.hpp"
#include "sim/sfpu/library/logarithm.hpp"
#include "sim/sfpu/library/roots.hpp"
#include "sim/sfpu/library/rounding.hpp"
#include "sim/sfpu/library/sigmoid.hpp"

namespace tensim::sfpu::custom {

namespace {

// A parabola for a magnitude below 1, and one squaring for each doubling beyond, up to eight.
Float exp_by_squaring(Float x) {
    const Int doublings = exponent(x);
    const Float small = select(doublings >= 0, set_exponent(x, 126), x);
    Float power = polynomial(small, {1.0F, 0x1.b8p-1F, 0.8373F});
    for (int done = 0; done < 8; ++done) {
        power = select(doublings >= done, power * power, power);
    }
    return power;
}

}  // namespace

Float run_helper(Routine& r, abi::vector::Helper helper, Float x, uint32_t settings) {
    using abi::vector::Helper;
    const int steps = static_cast<int>(std::min(settings & 0xFF, 8U));
    const bool first = steps != 0;
    const bool second = settings >> 8 != 0;
    switch (helper) {
        case Helper::ExpCoarse: return exp_coarse(x);
        case Helper::ExpCoarseUnguarded: return exp_coarse_unguarded(x);
        case Helper::ExpFine: return exp_fine(x);
        case Helper::ExpFineUnguarded: return exp_fine_unguarded(x);
        case Helper::PowerOfTwo: return power_of_two(x);
        case Helper::ExpPolynomial: return exp_polynomial(x, first);
        case Helper::ExpBySquaring: return exp_by_squaring(x);
        case Helper::ReciprocalWithoutInit: return reciprocal_with(2.0F, x, 2);
        case Helper::ExpMinusOne: return exp_minus_one(r, x, first);
        case Helper::Reciprocal: return reciprocal(r, x, steps);
        case Helper::ReciprocalUnguarded: return reciprocal_unguarded(r, x, steps);
        case Helper::RoundToEven: return round_to_bf16_even(x);
        case Helper::Sigmoid: return sigmoid(r, x, first);
        case Helper::Tanh: return hyperbolic_tangent(r, x, first);
        case Helper::Logarithm: return logarithm(r, x, first, {.fast = second});
        case Helper::LogOnePlus: return log_one_plus(r, x, first);
        case Helper::CubicLogarithm: return cubic_logarithm(x);
        case Helper::SquareRoot: return square_root(r, x, first, second);
        case Helper::ReciprocalRoot: return reciprocal_root(r, x, first, second);
        case Helper::SquareRootInit: init_square_root(r, first); return x;
        case Helper::NewtonSquareRoot: return newton_square_root(x, steps);
        case Helper::Truncate: return round_toward_zero(x);
        case Helper::Floor: return round_down(x);
        case Helper::Ceiling: return round_up(x);
    }
    Routine::refuse("with a helper that does not exist");
}

void run_entry(Routine& r, uint32_t call, uint32_t row, uint32_t entries) {
    const auto entry = std::ranges::find(library(), static_cast<abi::Call>(call), [](const Entry& each) {
        return abi::call_named(each.name.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
    });
    if (entry == library().end()) {
        Routine::refuse("with a routine that does not exist");
    }
    Indices elements = tabulate(std::max(entries, 1U) * kLanes, [row](uint32_t lane) {
        return element_of_lane(row / 2 + lane / kLanes, lane % kLanes);
    });
    std::ranges::sort(elements);
    r.confine(std::move(elements), entry->build);
}

}  // namespace tensim::sfpu::custom
