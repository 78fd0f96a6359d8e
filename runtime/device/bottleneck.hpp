// What limits a run, in a sentence and in its parts.
#pragma once

#include <string>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

struct Bottleneck {
    std::string sentence{};
    std::string bound{};  // "reader", "writer", "compute", or "latency" if they mostly wait for each other.

    // The busiest processor, and what takes most of its time.
    CoreCoord core{};
    Risc processor = Risc::Brisc;
    std::string activity{};
    Location place{};  // It has no line if the activity is to run the kernel's own code.
    double share = 0;  // Of the program's cycles.

    std::string resource{};  // The busiest DRAM bank or NOC link. Empty if none was used.
    double resource_share = 0;

    Cycles program_cycles{};
};

}  // namespace tensim
