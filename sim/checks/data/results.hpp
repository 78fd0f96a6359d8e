// Looks for undefined data among the elements of the tensors that a program has written.
#pragma once

#include "sim/checks/data/histories.hpp"

namespace tensim::undefined {

// Padding is not looked at, and neither is what the program has left alone.
void check_results(const BufferMap& buffers, Shadow& shadow, Histories& histories);

}  // namespace tensim::undefined
