// Checks a program against a device, and chooses where its CBs, arguments and semaphores go.
#pragma once

#include <memory>
#include <vector>

#include "runtime/device/allocator.hpp"
#include "runtime/program/program.hpp"
#include "sim/checks/buffers.hpp"
#include "sim/machine/launch.hpp"

namespace tensim {

// Words that the host puts in L1 before the launch.
struct L1Write {
    uint32_t core;
    L1Addr address;
    Words words;
};

struct Placement {
    ProgramLaunch launch;  // Complete but for the kernels' images.
    std::vector<std::vector<CoreCoord>> kernel_cores;
    std::vector<std::shared_ptr<const CbFormats>> kernel_formats;
    std::vector<L1Write> writes;
    std::vector<Scratchpad> scratchpads{};
};

// Throws `BadInput`.
Placement place_program(const Program& program, const Grid& grid, L1Bounds l1);

}  // namespace tensim
