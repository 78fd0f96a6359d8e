#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void sin_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sin_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

TENSIM_API void cos_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void cos_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

TENSIM_API void tan_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void tan_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void asin_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void asin_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void acos_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void acos_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void atan_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void atan_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sinh_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sinh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void cosh_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void cosh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void asinh_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void asinh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void acosh_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void acosh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void atanh_tile_init() {
    TENSIM_CALL(is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void atanh_tile(uint32_t idst) {
    TENSIM_CALL(idst, is_fp32_dest_acc_en);
}

}  // namespace ckernel
