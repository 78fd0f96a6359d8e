// The replay buffer, which holds 32 raw instructions for each thread.
#pragma once

#include "ckernel_ops.h"

namespace lltt {

enum ExecBool : bool { NoExec, Exec };

template <ExecBool kExecutes = NoExec>
TENSIM_API void record(unsigned start, unsigned length) {
    TTI_REPLAY(start, length, kExecutes, true);
}

TENSIM_API constexpr uint32_t replay_insn(unsigned start, unsigned length) { return TT_OP_REPLAY(start, length, 0, 0); }

TENSIM_API void replay(unsigned start, unsigned length) { TTI_INSN(replay_insn(start, length)); }

}  // namespace lltt
