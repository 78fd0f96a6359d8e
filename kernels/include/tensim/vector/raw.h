// The operands of raw instructions, and the small functions that kernels build from them.
#pragma once

#include "ckernel_addrmod.h"
#include "ckernel_ops.h"
#include "llk_defs.h"
#include "lltt.h"
#include "tensim/vector/modes.h"
#include "tensix_types.h"

namespace ckernel {

struct p_setrwc {
    static constexpr uint32_t CLR_NONE = 0, CLR_A = 1, CLR_B = 2, CLR_AB = 3;
    static constexpr uint32_t SET_A = 1, SET_B = 2, SET_AB = 3, SET_D = 4, SET_AD = 5, SET_BD = 6, SET_ABD = 7;
    static constexpr uint32_t SET_F = 8, SET_A_F = 9, SET_B_F = 10, SET_AB_F = 11;
    static constexpr uint32_t SET_D_F = 12, SET_AD_F = 13, SET_BD_F = 14, SET_ABD_F = 15;
    static constexpr uint32_t CR_A = 1, CR_B = 2, CR_AB = 3, CR_D = 4, CR_AD = 5, CR_BD = 6, CR_ABD = 7;
    static constexpr uint32_t C_TO_CR_MODE = 8;
};

struct p_sfpswap {
    static constexpr uint32_t UNCONDITIONALLY = 0, ALL_ROWS_MAX = 1, ROWS_01_MAX = 2, ROWS_02_MAX = 3, ROWS_03_MAX = 4;
    static constexpr uint32_t ROW_0_MAX = 5, ROW_1_MAX = 6, ROW_2_MAX = 7, ROW_3_MAX = 8;
};

// clang-format off
enum class InstrModLoadStore {
    DEFAULT, FP16A, FP16B, FP32, INT32, INT8, LO16, HI16, INT32_2S_COMP = 12, INT8_2S_COMP, LO16_ONLY, HI16_ONLY,
};
enum class InstrModCast {
    INT32_TO_FP32_NEAREST_EVEN, INT32_TO_FP32_STOCHASTIC, INT32_2S_COMP_TO_INT_SIGN_MAGN, INT_SIGN_MAGN_TO_INT32_2S_COMP,
};
// clang-format on

constexpr uint32_t operator|(uint32_t bits, InstrModLoadStore mode) { return bits | static_cast<uint32_t>(mode); }
constexpr uint32_t operator|(InstrModLoadStore mode, uint32_t bits) { return bits | mode; }

template <DataFormat format, bool is_fp32_dest_acc_en = false>
constexpr InstrModLoadStore GetSfpLoadStoreInstrMod() {
    using enum InstrModLoadStore;
    switch (format) {
        case DataFormat::Float32:
        case DataFormat::Tf32: return FP32;
        case DataFormat::Float16: return is_fp32_dest_acc_en ? FP32 : FP16A;
        case DataFormat::Float16_b: return is_fp32_dest_acc_en ? FP32 : FP16B;
        case DataFormat::Int32:
        case DataFormat::UInt32: return INT32;
        case DataFormat::UInt16: return is_fp32_dest_acc_en ? INT32 : LO16;
        case DataFormat::Int8:
        case DataFormat::UInt8: return INT8;
        default: return DEFAULT;
    }
}

enum ExecBool : bool { NoExec, Exec };

template <ExecBool kExecutes = NoExec, typename Body, typename... Args>
TENSIM_API void load_replay_buf(uint32_t start, uint32_t len, Body&& body, Args&&... args) {
    TTI_REPLAY(start, len, kExecutes, true);
    body(static_cast<Args&&>(args)...);
}

namespace math {

TENSIM_API void reset_counters(uint32_t which) { TTI_SETRWC(p_setrwc::CLR_NONE, 0, 0, 0, 0, which); }

TENSIM_API void clear_dst_reg_addr() { reset_counters(p_setrwc::SET_D); }

template <uint32_t num_rows = 8>
TENSIM_API void inc_dst_addr() {
    static_assert(num_rows < 16);
    TTI_SETRWC(p_setrwc::CLR_NONE, p_setrwc::CR_D, num_rows, 0, 0, p_setrwc::SET_D);
}

}  // namespace math

namespace sfpu {

TENSIM_API void _init_sfpu_config_reg() { TTI_SFPCONFIG(0, sfpi::SFPCONFIG_DEST_SFPU_CTRL, 1); }

TENSIM_API void _sfpu_load_imm16_(uint32_t dest, uint32_t val) {
    TTI_SFPLOADI(dest, sfpi::SFPLOADI_MOD0_USHORT, val % 0x10000);
}

TENSIM_API void _sfpu_load_imm32_(uint32_t dest, uint32_t val) {
    TTI_SFPLOADI(dest, sfpi::SFPLOADI_MOD0_LOWER, val % 0x10000);
    TTI_SFPLOADI(dest, sfpi::SFPLOADI_MOD0_UPPER, val >> 16);
}

TENSIM_API void _sfpu_load_config32_(uint32_t dest, uint32_t upper16, uint32_t lower16) {
    _sfpu_load_imm32_(p_sfpu::LREG0, upper16 << 16 | lower16);
    TTI_SFPCONFIG(0, dest, 0);
}

}  // namespace sfpu
}  // namespace ckernel
