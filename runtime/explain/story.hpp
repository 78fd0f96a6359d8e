// Tells a trace as numbered steps, each after those that it takes its operands from.
#pragma once

#include <string>

#include "runtime/explain/explain_case.hpp"

namespace tensim::explain {

struct StoryOptions {
    bool unfold = false;
    bool primitives = false;
};

std::string tell(const Answer& answer, const StoryOptions& options);

}  // namespace tensim::explain
