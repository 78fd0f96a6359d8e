#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

enum { ADD_UNARY = 0, SUB_UNARY = 1, MUL_UNARY = 2, DIV_UNARY = 3, RSUB_UNARY = 4 };

TENSIM_API void binop_with_scalar_tile_init() { TENSIM_CALL(); }

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_unary_tile(uint32_t idst, uint32_t param1) {
    TENSIM_CALL(idst, param1, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_unary_tile(uint32_t idst, uint32_t param1) {
    TENSIM_CALL(idst, param1, is_fp32_dest_acc_en);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_unary_tile(uint32_t idst, uint32_t param1) {
    TENSIM_CALL(idst, param1, is_fp32_dest_acc_en, __builtin_constant_p(param1));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void div_unary_tile(uint32_t idst, uint32_t param1) {
    TENSIM_CALL(idst, param1, is_fp32_dest_acc_en, __builtin_constant_p(param1));
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void rsub_unary_tile(uint32_t idst, uint32_t param1) {
    TENSIM_CALL(idst, param1, is_fp32_dest_acc_en);
}

TENSIM_API void add_unary_tile_int32(uint32_t idst, uint32_t param1) { TENSIM_CALL(idst, param1); }
TENSIM_API void sub_unary_tile_int32(uint32_t idst, uint32_t param1) { TENSIM_CALL(idst, param1); }

}  // namespace ckernel
