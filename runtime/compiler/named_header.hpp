// Declares the names of a Metal 2.0 kernel: `args::`, `dfb::`, `sem::`, `tensor::` and `scratch::`.
#pragma once

#include <string>

#include "runtime/compiler/kernel_settings.hpp"

namespace tensim {

// It follows the prelude, and is empty for any other kernel.
std::string named_header(const BuildRequest& request);

}  // namespace tensim
