// The parameters of compute: its calls, and the engine. Their values are in compute.cpp.
#pragma once

#include "sim/arch/timing/param.hpp"

namespace tensim::timing {

extern const Param kTensixInstruction;
extern const Param kHandshake;
extern const Param kTileCall;
extern const Param kBlockStep;
extern const Param kConfigureCall;
extern const Param kUnpackPer2KiB;
extern const Param kPackPer2KiB;
extern const Param kFpuPhase;
extern const Param kFpuLatency;
extern const Param kSfpuInstruction;

}  // namespace tensim::timing
