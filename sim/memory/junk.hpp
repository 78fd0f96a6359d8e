// What memory holds before anything is written: never zero, and the same on every run.
#pragma once

#include <cstdint>
#include <span>

namespace tensim {

// `memory` tells the memories apart. A byte depends only on that and on its address.
void fill_with_junk(std::span<uint8_t> bytes, uint32_t memory, uint64_t address);

}  // namespace tensim
