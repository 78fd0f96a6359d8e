// The functions that SFPU routines approximate, as yardsticks. They come from the host's libm, and model nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/explain/trace.hpp"

namespace tensim::explain {

struct TrueValue {
    std::string formula;
    double value = 0;
};

// For the stage's operands and the call's scalars. It is empty if the call has no such function.
std::optional<TrueValue> true_value_of(std::string_view call, const Stage& stage);

}  // namespace tensim::explain
