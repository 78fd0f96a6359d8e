// What RISC-V instructions cost. Any that is not listed takes one cycle.
#pragma once

#include "sim/arch/timing/param.hpp"

namespace tensim::timing {

inline constexpr std::string_view kRiscvManual = "tt-isa-documentation, BlackholeA0/TensixTile/BabyRISCV/README.md";

inline constexpr Param kMispredictedBranch{{5}, Basis::Documented, kRiscvManual};
inline constexpr Param kMultiply{{2}, Basis::Documented, kRiscvManual};
inline constexpr Param kTrivialDivide{{2}, Basis::Documented, kRiscvManual};
inline constexpr Param kShortestDivide{{6}, Basis::Documented, kRiscvManual};
inline constexpr Param kLongestDivide{{33}, Basis::Documented, kRiscvManual};
inline constexpr Param kLocalLoad{{2}, Basis::Documented, kRiscvManual};
inline constexpr Param kL1Load{{8}, Basis::Documented, kRiscvManual};
inline constexpr Param kL1Store{{5}, Basis::Documented, kRiscvManual};
inline constexpr Param kStoreQueue{{10}, Basis::Assumed, "two stores may wait in it"};
inline constexpr Param kL1Atomic{{12}, Basis::Documented, kRiscvManual};
inline constexpr Param kFetchFourInstructions{{1}, Basis::Measured, "instruction_rates"};

inline constexpr Count kInstructionCacheBytes{4608, Basis::Assumed, "the step is known to lie between 4 and 5 KiB"};
inline constexpr Count kLoadsInFlight{4, Basis::Assumed, "as on Wormhole"};

}  // namespace tensim::timing
