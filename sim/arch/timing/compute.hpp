// The parameters of compute: its calls, and the engine. Their values are in compute.cpp.
#pragma once

#include <span>

#include "sim/arch/timing/param.hpp"

namespace tensim::timing {

// What a call costs each thread that has a part in it.
extern const Param kTensixInstruction;
extern const Param kHandshake;
extern const Param kTileCall;
extern const Param kBlockStep;
extern const Param kConfigureCall;
extern const Param kStartupCall;

// What one thread's part costs it beyond that.
extern const Param kUnpackCall;
extern const Param kPackCall;
extern const Param kSwapHalves;
extern const Param kHandOverPages;
extern const Param kUnpackInit;
extern const Param kMathInit;
extern const Param kPackInit;
extern const Param kUnpackFormat;
extern const Param kMathFormat;
extern const Param kPackFormat;

// The unpackers and the packer.
extern const Param kUnpackPer2KiB;
extern const Param kUnpackPerTile;
extern const Param kUnpackLatency;
extern const Param kUnpackUntilize;
extern const Param kPackPer2KiB;
extern const Param kPackPerTile;
extern const Param kAccumulatePer2KiB;
extern const Param kPackGap;
extern const Param kPackLatency;
extern const Param kUntilizeRow;
extern const Param kUntilizeBandRow;

// The FPU.
extern const Param kFpuInstruction;
extern const Param kFpuLatency;
extern const Param kMathGap;
extern const Param kMatmulGap;
extern const Param kReuseFace;
extern const Param kTransposeFace;
extern const Param kTurnRow;

// The SFPU. All but the last two are for 32 lanes.
extern const Param kSfpuInstruction;
extern const Param kSfpuLatency;
extern const Param kSfpuConstant;
extern const Param kSfpuLoopTurn;
extern const Param kSfpuCall;
extern const Param kSfpuInit;

// A form of an SFPU routine whose cost is known, and so need not be estimated from its primitives.
struct RoutineCost {
    std::string_view name;
    uint32_t primitives;  // In its program. They tell the forms of one routine apart.
    Cycles whole_tile;
    Basis basis = Basis::Assumed;
};

std::span<const RoutineCost> routine_costs();

}  // namespace tensim::timing
