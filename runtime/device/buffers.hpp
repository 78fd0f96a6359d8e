// Describes a device's tensors to the checks.
#pragma once

#include <vector>

#include "runtime/device/allocator.hpp"
#include "sim/checks/buffers.hpp"

namespace tensim {

// The allocations must outlive the result.
std::vector<Buffer> buffers_of(const Allocations& allocations);

}  // namespace tensim
