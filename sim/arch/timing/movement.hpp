// The parameters of data movement: its calls, the NOC and DRAM. Their values are in movement.cpp.
#pragma once

#include "sim/arch/timing/param.hpp"

namespace tensim::timing {

extern const Param kCbCall;
extern const Param kNocCommand;
extern const Param kStatefulNocCommand;
extern const Param kPoll;
extern const Param kRuntimeArgument;
extern const Param kRouterHop;
extern const Param kEnterNetwork;
extern const Param kLeaveNetwork;
extern const Param kLocalTransfer;
extern const Param kL1Service;
extern const Param kDramLatency;
extern const Param kDramPer64KiB;
extern const Param kLateStart;
extern const Param kSlowCall;
extern const Param kSlowSend;
extern const Param kCongestion;
extern const Param kSlowLocalTransfer;
extern const Param kDramRefresh;

}  // namespace tensim::timing
