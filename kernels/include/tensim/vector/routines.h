// tt-metal's routines for one face, and their inits, which kernels launch themselves to choose the faces or the thread.
#pragma once

#include "tensim/compute/float32_input.h"
#include "tensim/vector/helpers.h"

namespace tensim::vector {

// The library's routine for a call, on the next entries of `dst_reg`, which then moves past them.
template <typename... Args>
TENSIM_API void borrow_for_entries(Call call, int entries, Args... args) {
    constexpr int kAtOnce = 4;
#pragma nounroll
    for (; entries > 0; entries -= kAtOnce) {
        borrow(call, std::min(entries, kAtOnce), args...);
        dst_reg += std::min(entries, kAtOnce);
    }
}

// The same for a routine that moves by address mode 6, however an init has left that.
template <typename... Args>
TENSIM_API void borrow_stepping(Call call, int entries, Args... args) {
#pragma nounroll
    for (; entries > 0; --entries) {
        borrow(call, 1, args...);
        issue_with(0, Op::Load, ckernel::ADDR_MOD_6 << 4);
    }
}

template <typename... Args>
TENSIM_API void borrow_init(Call call, Args... args) {
    ckernel::math::reset_counters(ckernel::p_setrwc::SET_ABD_F);
    borrow(call, 0, args...);
}

constexpr int kEntriesInTile = 32;

}  // namespace tensim::vector

namespace ckernel {

enum class BinaryOp : uint8_t { ADD, SUB, MUL, DIV, RSUB, POW, XLOGY };

namespace sfpu {

#define TENSIM_ENTRIES(call, ...) ::tensim::vector::borrow_for_entries(call##_call, ITERATIONS, 0, __VA_ARGS__)
#define TENSIM_INIT(call, ...) ::tensim::vector::borrow_init(call##_call __VA_OPT__(, ) __VA_ARGS__)

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en>
TENSIM_API void recip_init() {
    tensim::vector::init<SfpuType::reciprocal>();
    sfpu_reciprocal_init();
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en, int ITERATIONS = 8>
TENSIM_API void calculate_reciprocal() {
    tensim::vector::borrow_stepping("recip_tile"_call, ITERATIONS, 0, is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, uint32_t scale, bool CLAMP_NEGATIVE, bool is_fp32_dest_acc_en>
TENSIM_API void exp_init() {
    tensim::vector::init();
    if (!APPROXIMATION_MODE && !is_fp32_dest_acc_en) {
        tensim::vector::set_stepping();
    }
    TENSIM_INIT("exp_tile_init", is_fp32_dest_acc_en, APPROXIMATION_MODE, CLAMP_NEGATIVE, scale);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en, bool SCALE_EN = false, int ITERATIONS = 8,
          bool CLAMP_NEGATIVE = true>
TENSIM_API void calculate_exponential(uint32_t scale = p_sfpu::kCONST_1_FP16B) {
    if constexpr (!APPROXIMATION_MODE && !is_fp32_dest_acc_en) {
        tensim::vector::borrow_stepping("exp_tile"_call, std::max(ITERATIONS, 1), 0, false, false, CLAMP_NEGATIVE,
                                        VectorMode::None, 1, SCALE_EN, scale);
    } else {
        TENSIM_ENTRIES("exp_tile", is_fp32_dest_acc_en, APPROXIMATION_MODE, CLAMP_NEGATIVE, VectorMode::None, 1,
                       SCALE_EN, scale, __builtin_constant_p(scale));
    }
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en>
TENSIM_API void expm1_init() {
    TENSIM_INIT("expm1_tile_init", is_fp32_dest_acc_en);
}

template <bool APPROXIMATION_MODE>
TENSIM_API void sigmoid_init() {
    TENSIM_INIT("sigmoid_tile_init", APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en, int ITERATIONS = 8>
TENSIM_API void calculate_sigmoid() {
    TENSIM_ENTRIES("sigmoid_tile", is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE>
TENSIM_API void silu_init() {
    sigmoid_init<false>();
}

template <bool is_fp32_dest_acc_en, int ITERATIONS>
TENSIM_API void calculate_silu() {
    TENSIM_ENTRIES("silu_tile", is_fp32_dest_acc_en);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en>
TENSIM_API void tanh_init() {
    TENSIM_INIT("tanh_tile_init", is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en, int ITERATIONS>
TENSIM_API void calculate_tanh() {
    TENSIM_ENTRIES("tanh_tile", is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en>
TENSIM_API void gelu_init() {
    TENSIM_INIT("gelu_tile_init", is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en, int ITERATIONS = 8>
TENSIM_API void calculate_gelu() {
    TENSIM_ENTRIES("gelu_tile", is_fp32_dest_acc_en, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE, bool FAST_APPROX, bool is_fp32_dest_acc_en>
TENSIM_API void log_init() {
    TENSIM_INIT("log_tile_init", is_fp32_dest_acc_en);
}

template <bool APPROXIMATION_MODE, bool FAST_APPROX, bool is_fp32_dest_acc_en>
TENSIM_API void log1p_init() {
    TENSIM_INIT("log1p_tile_init", is_fp32_dest_acc_en);
}

template <bool APPROXIMATION_MODE>
TENSIM_API void sqrt_init() {
    math::reset_counters(p_setrwc::SET_ABD_F);
    TENSIM_HELP(SquareRootInit, {}, APPROXIMATION_MODE);
}

template <bool APPROXIMATION_MODE>
TENSIM_API void rsqrt_init() {
    sqrt_init<APPROXIMATION_MODE>();
}

template <bool APPROXIMATION_MODE, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void calculate_softplus_body(float beta, float beta_reciprocal, float threshold) {
    tensim::vector::borrow("softplus_tile"_call, 1, 0, is_fp32_dest_acc_en, tensim::kFloat32Input,
                           std::bit_cast<uint32_t>(beta), std::bit_cast<uint32_t>(beta_reciprocal),
                           std::bit_cast<uint32_t>(threshold), __builtin_constant_p(beta),
                           __builtin_constant_p(beta_reciprocal));
}

enum { ADD, SUB, MUL, DIV, RSUB };

// To divide, the caller passes the divisor's reciprocal.
template <bool APPROXIMATION_MODE, int BINOP_MODE, int ITERATIONS, bool is_fp32_dest_acc_en>
TENSIM_API void calculate_binop_with_scalar(uint32_t param) {
    constexpr tensim::Call kCalls[] = {"add_unary_tile"_call, "sub_unary_tile"_call, "mul_unary_tile"_call,
                                       "div_unary_tile"_call, "rsub_unary_tile"_call};
    constexpr tensim::Call kCall = kCalls[BINOP_MODE];
    tensim::vector::borrow_for_entries(kCall, ITERATIONS, 0, param, is_fp32_dest_acc_en, __builtin_constant_p(param));
}

template <bool APPROXIMATION_MODE, BinaryOp BINOP>
TENSIM_API void sfpu_binary_init() {
    tensim::refuse_if(BINOP > BinaryOp::RSUB, "`sfpu_binary_init` for a power or xlogy");
    sfpu_reciprocal_init<BINOP != BinaryOp::DIV>();
}

// Its product and quotient are plainer than those of `mul_binary_tile` and `div_binary_tile`.
template <bool APPROXIMATION_MODE, BinaryOp BINOP, int ITERATIONS, bool is_fp32_dest_acc_en,
          DstRoundingMode dst_rounding_mode = DstRoundingMode::Default>
TENSIM_API void calculate_sfpu_binary(uint32_t in0, uint32_t in1, uint32_t out) {
    using tensim::vector::kEntriesInTile;
    tensim::refuse_if(BINOP > BinaryOp::RSUB, "`calculate_sfpu_binary` for a power or xlogy");
    if constexpr (BINOP == BinaryOp::MUL || BINOP == BinaryOp::DIV) {
        for (int entry = 0; entry < ITERATIONS; ++entry, ++dst_reg) {
            const vFloat second = dst_reg[in1 * kEntriesInTile];
            dst_reg[out * kEntriesInTile] =
                dst_reg[in0 * kEntriesInTile] * (BINOP == BinaryOp::MUL ? second : sfpu_reciprocal(second));
        }
    } else {
        constexpr tensim::Call kDifference = BINOP == BinaryOp::SUB ? "sub_binary_tile"_call : "rsub_binary_tile"_call;
        tensim::vector::borrow_for_entries(BINOP == BinaryOp::ADD ? "add_binary_tile"_call : kDifference, ITERATIONS,
                                           in0, in1, out, is_fp32_dest_acc_en, dst_rounding_mode);
    }
}

template <bool APPROXIMATION_MODE, BinaryOp BINOP, int ITERATIONS, bool is_fp32_dest_acc_en>
TENSIM_API void calculate_sfpu_binary_mul(uint32_t in0, uint32_t in1, uint32_t out) {
    tensim::vector::borrow_for_entries("mul_binary_tile"_call, ITERATIONS, in0, in1, out, is_fp32_dest_acc_en);
}

template <bool APPROXIMATION_MODE, BinaryOp BINOP, int ITERATIONS, bool is_fp32_dest_acc_en>
TENSIM_API void calculate_sfpu_binary_div(uint32_t in0, uint32_t in1, uint32_t out) {
    tensim::vector::borrow_for_entries("div_binary_tile"_call, ITERATIONS, in0, in1, out, is_fp32_dest_acc_en);
}

TENSIM_API void copy_dest_value_init() {}

template <DataFormat DATA_FORMAT, bool APPROXIMATION_MODE, int ITERATIONS = 8>
TENSIM_API void copy_dest_value(uint32_t in, uint32_t out, uint32_t /*unused*/) {
    tensim::vector::borrow_for_entries("copy_dest_values"_call, ITERATIONS, in, out, DATA_FORMAT);
}

#undef TENSIM_ENTRIES
#undef TENSIM_INIT

}  // namespace sfpu
}  // namespace ckernel
