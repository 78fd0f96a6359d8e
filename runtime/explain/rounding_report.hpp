// What `tensim rounding` prints and draws.
#pragma once

#include <string>

#include "runtime/explain/operands.hpp"
#include "sim/explain/comparison.hpp"

namespace tensim::explain {

// "add_tiles", "add_binary_tile<NearestEven>" and the like, and the unit that runs it.
std::string call_of(Route route, BinaryOp op);
std::string_view unit_of(Route route);

// "a + b with bfloat16 operands and 16-bit DEST".
std::string heading_of(const Arithmetic& operation, Encoding operands);

std::string share_text(const Disagreement& counts);

std::string render(const Arithmetic& operation, Encoding operands);
std::string render(const Sweep& sweep, Encoding operands);

std::string draw(const Sweep& sweep, const std::string& title, const std::string& subtitle);

}  // namespace tensim::explain
