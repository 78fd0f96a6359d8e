#include "sim/arch/timing/compute.hpp"

namespace tensim::timing {

constexpr Param kTensixInstruction{{1}, Basis::Assumed, "one instruction, handed to the coprocessor"};
constexpr Param kHandshake{{3}, Basis::Assumed, "a stall and a semaphore instruction"};
constexpr Param kTileCall{{8}, Basis::Assumed, "an address, a counter reset and a macro-op"};
constexpr Param kBlockStep{{0}, Basis::Assumed, "one tile of a block: the stub's loop is the whole cost"};
constexpr Param kConfigureCall{{20}, Basis::Assumed, "a dozen configuration writes"};
constexpr Param kUnpackPer2KiB{{32}, Basis::Assumed, "Wormhole's 64 bytes a cycle"};
constexpr Param kPackPer2KiB{{32}, Basis::Assumed, "tt-llk issue 916"};
constexpr Param kFpuPhase{{8}, Basis::Assumed, "Wormhole's 8 x 16 values a cycle"};
constexpr Param kFpuLatency{{5}, Basis::Assumed, "Wormhole's matrix unit"};
constexpr Param kSfpuInstruction{{1}, Basis::Documented, "for 32 lanes: one instruction a cycle"};

}  // namespace tensim::timing
