// The helpers and launchers of ttnn 0.68 that its own kernels call, over today's. The bits are those of 0.81.1.
#pragma once

#include "tensim/vector/routines.h"

namespace ckernel {
namespace sfpu {

template <int max_iter = 2>
TENSIM_REMOVED("sfpu_reciprocal_iter")
TENSIM_API vFloat _sfpu_reciprocal_(vFloat in) {
    return sfpu_reciprocal_iter<max_iter>(in);
}

template <bool APPROXIMATION_MODE>
TENSIM_REMOVED("sfpu_reciprocal_init")
TENSIM_API void _init_sfpu_reciprocal_() {
    sfpu_reciprocal_init<APPROXIMATION_MODE>();
}

// These two needed no init, so they must not read the programmable constants.
template <int max_iter = 3>
TENSIM_REMOVED("sfpu_reciprocal_iter, after its init")
TENSIM_API vFloat _reciprocal_compat_(vFloat in) {
    return TENSIM_HELP(ReciprocalWithoutInit, abs(in));
}

template <bool APPROXIMATION_MODE, bool SCALE_EN, bool SKIP_POSITIVE_CHECK>
TENSIM_REMOVED("_ckernel_sfpu_exp_accurate_")
TENSIM_API vFloat _calculate_exponential_piecewise_(vFloat in, uint16_t scale) {
    return _ckernel_sfpu_exp_accurate_<SCALE_EN, DST_ACCUM_MODE>(in, scale);
}

}  // namespace sfpu

template <bool APPROXIMATE>
TENSIM_REMOVED("SFPU_UNARY_INIT_FN with silu_init")
TENSIM_API void llk_math_eltwise_unary_sfpu_silu_init() {
    SFPU_UNARY_INIT_FN(silu, sfpu::silu_init, (APPROXIMATE));
}

template <bool APPROXIMATE, bool is_fp32_dest_acc_en, int ITERATIONS = 8>
TENSIM_REMOVED("SFPU_UNARY_CALL with calculate_silu")
TENSIM_API void llk_math_eltwise_unary_sfpu_silu(uint32_t dst_index, tensim::vector::Faces faces = {}) {
    tensim::vector::launch(sfpu::calculate_silu<is_fp32_dest_acc_en, ITERATIONS>, dst_index, faces);
}

template <bool APPROXIMATE, int binop_mode>
TENSIM_REMOVED("SFPU_UNARY_CALL with calculate_binop_with_scalar")
TENSIM_API void llk_math_eltwise_unary_sfpu_binop_with_scalar(uint32_t dst_index, uint32_t scalar,
                                                              tensim::vector::Faces faces = {}) {
    tensim::vector::launch(sfpu::calculate_binop_with_scalar<APPROXIMATE, binop_mode, 8, DST_ACCUM_MODE>, dst_index,
                           faces, scalar);
}

template <bool APPROXIMATE, BinaryOp BINOP>
TENSIM_REMOVED("SFPU_BINARY_INIT_FN with sfpu_binary_init")
TENSIM_API void llk_math_eltwise_binary_sfpu_binop_init() {
    SFPU_BINARY_INIT_FN(unused, sfpu::sfpu_binary_init, (APPROXIMATE, BINOP));
}

template <bool APPROXIMATE, BinaryOp BINOP, bool is_fp32_dest_acc_en = false>
TENSIM_REMOVED("SFPU_BINARY_CALL with calculate_sfpu_binary")
TENSIM_API void llk_math_eltwise_binary_sfpu_binop(uint32_t in0, uint32_t in1, uint32_t out,
                                                   tensim::vector::Faces faces = {}) {
    tensim::vector::launch(sfpu::calculate_sfpu_binary<APPROXIMATE, BINOP, 8, is_fp32_dest_acc_en>, 0, faces, in0, in1,
                           out);
}

}  // namespace ckernel
