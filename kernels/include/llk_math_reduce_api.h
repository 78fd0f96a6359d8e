#pragma once

#ifdef TRISC_MATH
#include "llk_math_common_api.h"

template <PoolType type, ReduceDim dim, bool is_fp32_dest_acc_en, MathFidelity math_fidelity>
TENSIM_API void llk_math_reduce_init(uint32_t operandA, uint32_t operandB) {
    static_assert(type != PoolType::MIN, "the FPU has no minimum");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, operandA, operandB, 0, tensim::form(type, dim, math_fidelity));
}

template <PoolType type, ReduceDim dim, bool is_fp32_dest_acc_en, MathFidelity math_fidelity,
          bool is_int_fpu_en = false>
TENSIM_API void llk_math_reduce(uint32_t dst_index, TensorShape tensor_shape) {
    tensim::refuse_if(is_int_fpu_en, "`llk_math_reduce` with is_int_fpu_en");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, dst_index, tensim::form(tensor_shape),
                                           tensim::form(type, dim, math_fidelity));
}

template <PoolType type, ReduceDim dim, bool is_fp32_dest_acc_en, MathFidelity math_fidelity,
          bool is_int_fpu_en = false>
TENSIM_API void llk_math_reduce(uint32_t operandA, uint32_t /*operandB*/, uint32_t dst_index) {
    llk_math_reduce<type, dim, is_fp32_dest_acc_en, math_fidelity, is_int_fpu_en>(dst_index,
                                                                                  get_operand_tensor_shape(operandA));
}

TENSIM_API void llk_math_reduce_uninit() { TENSIM_CALL(); }
#endif
