#include "sim/arch/timing/movement.hpp"

namespace tensim::timing {

constexpr std::string_view kNocManual = "tt-isa-documentation, BlackholeA0/NoC/README.md";

// What a call costs its processor, beyond the instructions that work out its arguments.
constexpr Param kCbCall{{12}, Basis::Assumed, "a register load and a few instructions"};
constexpr Param kReadCommand{{14}, Basis::Fitted, "dram_bursts noc_unicast noc_read_issue"};
constexpr Param kStatefulRead{{12}, Basis::Fitted, "noc_unicast noc_read_issue"};
constexpr Param kNocCommand{{20}, Basis::Fitted, "dram_bursts noc_unicast noc_multicast noc_flows"};
constexpr Param kStatefulNocCommand{{18}, Basis::Fitted, "noc_unicast"};
constexpr Param kSetState{{13}, Basis::Fitted, "noc_unicast"};
constexpr Param kRuntimeArgument{{1}, Basis::Assumed, "work that a constant argument folds away"};
constexpr Param kRuntimeLength{{5}, Basis::Fitted, "noc_flows noc_read_issue"};
constexpr Param kPoll{{10}, Basis::Assumed, "one turn of a polling loop"};
// A read that follows another at once finds the command buffer busy, and its polling loop mispredicts twice.
constexpr Param kReadBufferBusy{{6}, Basis::Assumed, "reads in a bare loop cost more than reads with work between"};
constexpr Param kPollAgain{{18}, Basis::Fitted, "noc_unicast"};

// The network.
constexpr Param kRouterHop{{9}, Basis::Documented, kNocManual};
constexpr Param kEnterNetwork{{5}, Basis::Documented, kNocManual};
constexpr Param kLeaveNetwork{{5}, Basis::Documented, kNocManual};
constexpr Param kSendPer1024Flits{{1050}, Basis::Fitted, "noc_unicast"};
constexpr Count kChannelBufferFlits{9, Basis::Fitted, "dram_bursts noc_unicast copy_kernels"};
constexpr Count kResponsesOwed{4, Basis::Fitted, "dram_bursts noc_unicast copy_kernels"};
constexpr Param kReservePath{{5}, Basis::Fitted, "noc_multicast"};
constexpr Param kReservePerHop{{16}, Basis::Fitted, "noc_multicast"};
constexpr Param kMulticastPer1024Flits{{1068}, Basis::Fitted, "noc_multicast"};
constexpr Param kLinkLapses{{200}, Basis::Assumed, "longer than the gap between a block and its signal"};

// L1, as the NOC sees it.
constexpr Param kFetchPayload{{35}, Basis::Assumed, "the command's stores, and a read of L1"};
constexpr Param kL1Write{{30}, Basis::Fitted, "noc_unicast noc_multicast"};
constexpr Param kL1Read{{80}, Basis::Fitted, "noc_unicast noc_read_issue"};
constexpr Param kL1ShortestRead{{11}, Basis::Fitted, "dram_bursts noc_unicast"};
constexpr Param kLocalTransfer{{65}, Basis::Assumed, "tt-npe, device_models/blackhole.hpp"};

// DRAM.
constexpr Param kDramPer64KiB{{1383}, Basis::Documented, "card specification: 64 GB/s for each bank"};
constexpr Param kDramRepeatPer64KiB{{1560}, Basis::Fitted, "dram_bursts"};
constexpr Count kDramShortRange{8192, Basis::Measured, "dram_bursts"};
constexpr Param kDramShortestRead{{17}, Basis::Fitted, "dram_bursts"};
constexpr Param kDramTurnRound{{18}, Basis::Fitted, "copy_kernels"};
constexpr Param kDramReadLatency{{182}, Basis::Fitted, "dram_bursts"};
constexpr Param kDramWriteLatency{{50}, Basis::Fitted, "dram_bursts"};
constexpr Param kDramWriteBuffer{{250}, Basis::Fitted, "dram_bursts"};

// The most that a seed adds. Hardware promises no upper bound for any of these.
constexpr Param kLateStart{{1000}, Basis::Assumed, "cores are started one after another, with cold caches"};
constexpr Param kSlowCall{{200}, Basis::Assumed, "instruction cache misses and conflicts in L1"};
constexpr Param kSlowSend{{200}, Basis::Assumed, "back-pressure while a packet leaves"};
constexpr Param kCongestion{{600}, Basis::Assumed, "other traffic on the route"};
constexpr Param kSlowLocalTransfer{{200}, Basis::Assumed, "conflicts in L1"};
constexpr Param kDramRefresh{{400}, Basis::Assumed, "a refresh, or a closed row"};

}  // namespace tensim::timing
