// Tells when no processor can ever go on, and which wait is the cause.
#pragma once

#include <optional>
#include <vector>

#include "sim/machine/chip.hpp"

namespace tensim {

// Call between events, with no tick in the queue.
std::optional<Finding> find_deadlock(Chip& chip);

// Where each unfinished processor stands. Those that are running come first.
std::vector<Site> positions(Chip& chip);

}  // namespace tensim
