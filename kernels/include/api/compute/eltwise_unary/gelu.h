#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

template <bool fast_and_approx = true, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void gelu_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = true, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void gelu_tile_init_pack() {
    TENSIM_CALL(is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = true, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void gelu_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast_and_approx = true, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void gelu_tile_pack(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx);
}

template <bool fast = false>
TENSIM_API void gelu_tanh_tile_init() {
    TENSIM_CALL(fast);
}

template <bool fast = false>
TENSIM_API void gelu_tanh_tile_init_pack() {
    TENSIM_CALL(fast);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool fast = false>
TENSIM_API void gelu_tanh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE, bool fast = false>
TENSIM_API void gelu_tanh_tile_pack(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast);
}

template <bool fast_and_approx = false>
TENSIM_API void gelu_derivative_tile_init() {
    TENSIM_CALL(fast_and_approx);
}

template <bool fast_and_approx = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void gelu_derivative_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en, fast_and_approx);
}

}  // namespace ckernel
