// Every latency of the model, with where it comes from. None is fitted to measurements.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/arch/units.hpp"

namespace tensim::timing {

enum class Basis : uint8_t { Documented, Measured, Fitted, Assumed };

struct Param {
    Cycles cycles;
    Basis basis;
    std::string_view source;
};

inline constexpr std::string_view kRiscvManual = "tt-isa-documentation, BlackholeA0/TensixTile/BabyRISCV/README.md";
inline constexpr std::string_view kNocManual = "tt-isa-documentation, BlackholeA0/NoC/README.md";

// RISC-V instructions. Any that is not listed takes one cycle.
inline constexpr Param kMispredictedBranch{{5}, Basis::Documented, kRiscvManual};
inline constexpr Param kMultiply{{2}, Basis::Documented, kRiscvManual};
inline constexpr Param kTrivialDivide{{2}, Basis::Documented, kRiscvManual};
inline constexpr Param kShortestDivide{{6}, Basis::Documented, kRiscvManual};
inline constexpr Param kLocalLoad{{2}, Basis::Documented, kRiscvManual};
inline constexpr Param kL1Load{{8}, Basis::Documented, kRiscvManual};
inline constexpr Param kL1Store{{5}, Basis::Documented, kRiscvManual};
inline constexpr Param kMergedL1Store{{1}, Basis::Documented, kRiscvManual};
inline constexpr Param kL1Atomic{{12}, Basis::Documented, kRiscvManual};

// What an API call costs the processor that makes it.
inline constexpr Param kFreeCall{{0}, Basis::Assumed, "compiled out on a card"};
inline constexpr Param kCbCall{{12}, Basis::Assumed, "a register load and a few instructions"};
inline constexpr Param kNocCommand{{30}, Basis::Assumed, "a status load and six register stores"};
inline constexpr Param kStatefulNocCommand{{18}, Basis::Assumed, "a status load and three register stores"};
inline constexpr Param kPoll{{10}, Basis::Assumed, "one turn of a polling loop"};
inline constexpr Param kTensixInstruction{{1}, Basis::Assumed, "one instruction, handed to the coprocessor"};
inline constexpr Param kHandshake{{3}, Basis::Assumed, "a stall and a semaphore instruction"};
inline constexpr Param kTileCall{{8}, Basis::Assumed, "an address, a counter reset and a macro-op"};
inline constexpr Param kBlockStep{{0}, Basis::Assumed, "one tile of a block: the stub's loop is the whole cost"};
inline constexpr Param kConfigureCall{{20}, Basis::Assumed, "a dozen configuration writes"};
inline constexpr Param kRuntimeArgument{{1}, Basis::Assumed, "work that a constant argument folds away"};

// NOC and memories.
inline constexpr Param kRouterHop{{9}, Basis::Documented, kNocManual};
inline constexpr Param kEnterNetwork{{5}, Basis::Documented, kNocManual};
inline constexpr Param kLeaveNetwork{{5}, Basis::Documented, kNocManual};
inline constexpr Param kLocalTransfer{{65}, Basis::Assumed, "tt-npe, device_models/blackhole.hpp"};
inline constexpr Param kL1Service{{45}, Basis::Assumed, "a local read, less entering and leaving twice"};
inline constexpr Param kDramLatency{{150}, Basis::Assumed, "unpublished; typical of GDDR6"};
inline constexpr Param kDramPer64KiB{{1383}, Basis::Documented, "card specification: 64 GB/s for each bank"};

// The compute engine, for one tile.
inline constexpr Param kUnpackPer2KiB{{32}, Basis::Assumed, "Wormhole's 64 bytes a cycle"};
inline constexpr Param kPackPer2KiB{{32}, Basis::Assumed, "tt-llk issue 916"};
inline constexpr Param kFpuPhase{{8}, Basis::Assumed, "Wormhole's 8 x 16 values a cycle"};
inline constexpr Param kFpuLatency{{5}, Basis::Assumed, "Wormhole's matrix unit"};
inline constexpr Param kSfpuInstruction{{1}, Basis::Documented, "for 32 lanes: one instruction a cycle"};

// The most that a seed adds. Hardware promises no upper bound for any of these.
inline constexpr Param kLateStart{{1000}, Basis::Assumed, "cores are started one after another, with cold caches"};
inline constexpr Param kSlowCall{{200}, Basis::Assumed, "instruction cache misses and conflicts in L1"};
inline constexpr Param kSlowSend{{200}, Basis::Assumed, "back-pressure while a packet leaves"};
inline constexpr Param kCongestion{{600}, Basis::Assumed, "other traffic on the route"};
inline constexpr Param kSlowLocalTransfer{{200}, Basis::Assumed, "conflicts in L1"};
inline constexpr Param kDramRefresh{{400}, Basis::Assumed, "a refresh, or a closed row"};

}  // namespace tensim::timing
