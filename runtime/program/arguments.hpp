// Where a Metal 2.0 kernel's named arguments and bindings lie among its argument words, in tt-metal's order.
//
// Compile time: the unnamed words, then each tensor's. Per core: the named words, then the unnamed.
// Common: the named words, the tensors' addresses, the scratchpads' addresses, then the unnamed.
#pragma once

#include "runtime/program/program.hpp"

namespace tensim {

bool is_metal2(const KernelSpec& kernel);

// Throws `BadInput` unless each name can be used in C++, is given once, and has a value on every core.
void check_names(const KernelSpec& kernel, const std::vector<CoreCoord>& cores);

std::vector<std::string> runtime_argument_names(const KernelSpec& kernel);
Named<Binding> bindings_of(const KernelSpec& kernel, Binding::Kind kind);

Words compile_time_words(const KernelSpec& kernel);
Words common_words(const KernelSpec& kernel, const Words& scratchpad_addresses);
Words core_words(const CoreArgs& args);

}  // namespace tensim
