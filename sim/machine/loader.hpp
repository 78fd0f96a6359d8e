// Does the firmware's work before a kernel starts.
#pragma once

#include "sim/machine/chip.hpp"
#include "sim/machine/launch.hpp"

namespace tensim {

// A kernel whose globals do not fit is reported in the chip's findings.
void load_program(Chip& chip, const ProgramLaunch& program);

}  // namespace tensim
