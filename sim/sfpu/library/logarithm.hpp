// The logarithms that other routines are built on. None rounds its result to bfloat16.
#pragma once

#include <optional>

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

// Loads all three programmable constants, for `logarithm` and `log_one_plus` alike.
void init_logarithm(Routine& r, bool fp32);

struct LogOptions {
    bool fast = false;             // -0 and denormals are taken as they are, and not as zero.
    std::optional<Float> scale{};  // 1 / ln(base)
    bool base_is_two = false;      // The exponent is then added unscaled, so that powers of two are exact.
    bool scale_is_literal = false;
};

Float logarithm(Routine& r, Float x, bool fp32, const LogOptions& options = {});
Float log_one_plus(Routine& r, Float x, bool fp32);

Float exponent_as_float(Float x);
// The usual cubic for the logarithm of the significand.
Float significand_logarithm(Float x);

// A cubic in the significand, with the constant term first. It ignores the sign, and gives -infinity for +0.
Float cubic_logarithm(Float x, std::initializer_list<Float> coefficients, Float ln2);
// With coefficients that need no init.
Float cubic_logarithm(Float x);

}  // namespace tensim::sfpu
