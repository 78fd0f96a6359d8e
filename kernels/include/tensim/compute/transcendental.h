// The exponentials, logarithms, sigmoids and powers of compute_kernel_api.h.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <bool fast_and_approx = false>
TENSIM_API void sigmoid_tile_init() {
    TENSIM_CALL(fast_and_approx);
}

template <bool fast_and_approx = false>
TENSIM_API void sigmoid_tile_init_pack() {
    TENSIM_CALL(fast_and_approx);
}

template <VectorMode vec_mode = VectorMode::RC, bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sigmoid_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx, vec_mode);
}

template <VectorMode vec_mode = VectorMode::RC, bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sigmoid_tile_pack(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx, vec_mode);
}

TENSIM_API void silu_tile_init() { TENSIM_CALL(); }

TENSIM_API void silu_tile_init_pack() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void silu_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void silu_tile_pack(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tanh_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tanh_tile_init_pack() {
    TENSIM_CALL(is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tanh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tanh_tile_pack(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void log_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void log_with_base_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void log_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = false, bool base_is_two = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void log_with_base_tile(uint32_t idst, uint32_t base_scale) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx, base_scale, base_is_two, __builtin_constant_p(base_scale));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void exp2_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void exp2_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void expm1_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void expm1_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

TENSIM_API void square_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void square_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

TENSIM_API void power_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void power_tile(uint32_t idst, uint32_t param0) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, param0);
}

TENSIM_API void power_iterative_tile_init() { TENSIM_CALL(); }

TENSIM_API void power_iterative_tile(uint32_t idst, uint32_t param0) { TENSIM_CALL(idst, param0); }

}  // namespace ckernel
