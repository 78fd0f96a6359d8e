// What the host tells the checks about a device's memory.
#pragma once

#include "sim/checks/buffers.hpp"
#include "sim/checks/data/shadow.hpp"

namespace tensim {

struct HostMemory {
    std::vector<Buffer> tensors;
    undefined::Shadow& shadow;
    bool written_by_address = false;
    std::vector<Scratchpad> scratchpads{};
};

}  // namespace tensim
