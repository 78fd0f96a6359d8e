// The parameters of data movement: its calls, the NOC and DRAM. Their values are in movement.cpp.
#pragma once

#include "sim/arch/timing/param.hpp"

namespace tensim::timing {

extern const Param kCbCall;
extern const Param kReadCommand;
extern const Param kStatefulRead;
extern const Param kNocCommand;
extern const Param kStatefulNocCommand;
extern const Param kSetState;
extern const Param kRuntimeArgument;
extern const Param kRuntimeLength;
extern const Param kPoll;
extern const Param kReadBufferBusy;
extern const Param kPollAgain;
extern const Param kRouterHop;
extern const Param kEnterNetwork;
extern const Param kLeaveNetwork;
extern const Param kSendPer1024Flits;
extern const Count kChannelBufferFlits;
extern const Count kResponsesOwed;
extern const Param kReservePath;
extern const Param kReservePerHop;
extern const Param kMulticastPer1024Flits;
extern const Param kLinkLapses;
extern const Param kFetchPayload;
extern const Param kL1Write;
extern const Param kL1Read;
extern const Param kL1ShortestRead;
extern const Param kLocalTransfer;
extern const Param kDramPer64KiB;
extern const Param kDramRepeatPer64KiB;
extern const Count kDramShortRange;
extern const Param kDramShortestRead;
extern const Param kDramTurnRound;
extern const Param kDramReadLatency;
extern const Param kDramWriteLatency;
extern const Param kDramWriteBuffer;
extern const Param kLateStart;
extern const Param kSlowCall;
extern const Param kSlowSend;
extern const Param kCongestion;
extern const Param kSlowLocalTransfer;
extern const Param kDramRefresh;

}  // namespace tensim::timing
