// The Tensix instructions by which a compute thread waits for its unit, or for another thread.
#pragma once

#include "tensim/call.h"

#define TT_ALWAYS_INLINE inline __attribute__((always_inline))

#define TTI_STALLWAIT(held, units) ::tensim::call("TTI_STALLWAIT"_call, held, units)
#define TTI_SEMWAIT(held, semaphores, condition) ::tensim::call("TTI_SEMWAIT"_call, held, semaphores, condition)
#define TTI_SEMINIT(maximum, value, semaphores) ::tensim::call("TTI_SEMINIT"_call, semaphores, value, maximum, 0)
#define TTI_SEMPOST(semaphores) ::tensim::call("TTI_SEMPOST"_call, semaphores, 0)
#define TTI_SEMGET(semaphores) ::tensim::call("TTI_SEMGET"_call, semaphores, 0)
#define TTI_SETC16(address, value) ::tensim::call("TT_SETC16"_call, address, value)
#define TTI_NOP ::tensim::call("TTI_NOP"_call)

// On the card these take operands that are known only at run time.
#define TT_STALLWAIT TTI_STALLWAIT
#define TT_SEMWAIT TTI_SEMWAIT
#define TT_SEMINIT TTI_SEMINIT
#define TT_SEMPOST TTI_SEMPOST
#define TT_SEMGET TTI_SEMGET
#define TT_SETC16 TTI_SETC16

#define DEST_TARGET_REG_CFG_MATH_Offset_ADDR32 1

namespace ckernel {

struct p_stall {
    // What is waited for.
    static constexpr uint32_t NONE = 0, THCON = 1, UNPACK0 = 2, UNPACK1 = 4, UNPACK = 6, PACK0 = 8, PACK = 8;
    static constexpr uint32_t MATH = 0x10, SRCA_CLR = 0x20, SRCB_CLR = 0x40, SRCA_VLD = 0x80, SRCB_VLD = 0x100;
    static constexpr uint32_t XMOV = 0x200, TRISC_CFG = 0x400, SFPU1 = 0x800, WAIT_SFPU = 0x800, CFGEXU = 0x1000;
    static constexpr uint32_t ALL_THREAD_RES = 0x21F;

    // What is held up meanwhile.
    static constexpr uint32_t STALL_TDMA = 1, STALL_SYNC = 2, STALL_PACK = 4, STALL_UNPACK = 8, STALL_XMOV = 0x10;
    static constexpr uint32_t STALL_THCON = 0x20, STALL_MATH = 0x40, STALL_CFG = 0x80, STALL_SFPU = 0x100;
    static constexpr uint32_t STALL_THREAD = 0x1FF;

    static constexpr uint32_t STALL_ON_ZERO = 1, STALL_ON_MAX = 2;
    static constexpr uint32_t SEMAPHORE_0 = 1, SEMAPHORE_1 = 2, SEMAPHORE_2 = 4, SEMAPHORE_3 = 8;
    static constexpr uint32_t SEMAPHORE_4 = 0x10, SEMAPHORE_5 = 0x20, SEMAPHORE_6 = 0x40, SEMAPHORE_7 = 0x80;
};

struct semaphore {
    static constexpr uint32_t FPU_SFPU = 0, MATH_PACK = 1, UNPACK_TO_DEST = 2, UNPACK_OPERAND_SYNC = 3;
    static constexpr uint32_t PACK_DONE = 4, UNPACK_SYNC = 5, UNPACK_MATH_DONE = 6, MATH_DONE = 7;
    static constexpr uint8_t NUM_SEMAPHORES = 8, SEMAPHORE_BIT_COUNT = 4, SEMAPHORE_MAX_VALUE = 15;

    TENSIM_API static constexpr uint16_t t6_sem(uint8_t index) { return index < 16 ? 1U << index : 0; }
};

template <uint32_t WaitRes = p_stall::NONE>
TENSIM_API void t6_semaphore_init(uint8_t index, uint8_t min_value, uint8_t max_value) {
    TENSIM_CALL(semaphore::t6_sem(index), min_value, max_value, WaitRes);
}

template <uint32_t WaitRes = p_stall::NONE>
TENSIM_API void t6_semaphore_post(uint8_t index) {
    TENSIM_CALL(semaphore::t6_sem(index), WaitRes);
}

template <uint32_t WaitRes = p_stall::NONE>
TENSIM_API void t6_semaphore_get(uint8_t index) {
    TENSIM_CALL(semaphore::t6_sem(index), WaitRes);
}

template <uint32_t WaitRes>
TENSIM_API void t6_semaphore_wait_on_zero(uint8_t index) {
    TENSIM_CALL(WaitRes, semaphore::t6_sem(index), p_stall::STALL_ON_ZERO);
}

template <uint32_t WaitRes>
TENSIM_API void t6_semaphore_wait_on_max(uint8_t index) {
    TENSIM_CALL(WaitRes, semaphore::t6_sem(index), p_stall::STALL_ON_MAX);
}

TENSIM_API void tensix_sync() { TENSIM_CALL(); }

// The first row of the part of DEST that the calling thread works in.
TENSIM_API uint32_t get_dest_buffer_base() { return tensim::query(TENSIM_SELF, 0, 0); }

}  // namespace ckernel
