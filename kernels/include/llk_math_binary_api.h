#pragma once

#ifdef TRISC_MATH
#include "llk_math_common_api.h"

template <EltwiseBinaryType type, BroadcastType bcast_type, MathFidelity math_fidelity,
          EltwiseBinaryReuseDestType reuse_dest = EltwiseBinaryReuseDestType::NONE>
TENSIM_API void llk_math_eltwise_binary_init(uint32_t operand_A, uint32_t /*operand_B*/, uint32_t acc_to_dest = 0) {
    TENSIM_CALL(operand_A, tensim::kElementwise<type, bcast_type, reuse_dest, math_fidelity>, acc_to_dest);
}

template <EltwiseBinaryType type, BroadcastType bcast_type, bool is_fp32_dest_acc_en, MathFidelity math_fidelity,
          EltwiseBinaryReuseDestType reuse_dest = EltwiseBinaryReuseDestType::NONE>
TENSIM_API void llk_math_eltwise_binary(uint32_t operand_A, uint32_t operand_B, uint32_t dst_index,
                                        bool clear_fp32_dst_acc) {
    tensim::refuse_if(is_fp32_dest_acc_en && !clear_fp32_dst_acc && type == EltwiseBinaryType::ELWMUL &&
                          reuse_dest != EltwiseBinaryReuseDestType::NONE,
                      "`llk_math_eltwise_binary` of a product with 32-bit DEST that is not cleared");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, operand_A, operand_B, 0, 0, dst_index,
                                           tensim::kElementwise<type, bcast_type, reuse_dest, math_fidelity>);
}

template <EltwiseBinaryType type, BroadcastType bcast_type, bool is_fp32_dest_acc_en, MathFidelity math_fidelity,
          EltwiseBinaryReuseDestType reuse_dest = EltwiseBinaryReuseDestType::NONE>
TENSIM_API void llk_math_eltwise_binary(uint32_t dst_index, bool clear_fp32_dst_acc = true) {
    llk_math_eltwise_binary<type, bcast_type, is_fp32_dest_acc_en, math_fidelity, reuse_dest>(
        tensim::abi::kNoCb, tensim::abi::kNoCb, dst_index, clear_fp32_dst_acc);
}
#endif
