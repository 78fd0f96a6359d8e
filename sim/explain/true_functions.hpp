// The functions that SFPU routines approximate, as yardsticks. They come from the host's libm, and model nothing.
#pragma once

#include <string_view>

namespace tensim::explain {

struct TrueFunction {
    std::string_view call;
    std::string_view formula;
    unsigned operands;
    double (*value)(double a, double b);
};

// Null if there is none for that call.
const TrueFunction* true_function_of(std::string_view call);

}  // namespace tensim::explain
