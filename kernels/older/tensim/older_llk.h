// The `llk_*` calls that the kernels of 0.68 spell differently.
#pragma once

#include "llk_math_binary_api.h"
#include "llk_math_reduce_api.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_pack_tile_api.h"

namespace ckernel {

TENSIM_UNSCOPED(DataCopyType, A2D)
TENSIM_UNSCOPED(DataCopyType, B2D)

}  // namespace ckernel

#ifdef TRISC_MATH
// An init that names no CB is for whole tiles.
template <EltwiseBinaryType type, BroadcastType bcast, MathFidelity fidelity,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
TENSIM_REMOVED("`llk_math_eltwise_binary_init(icb0, icb1)`")
TENSIM_API void llk_math_eltwise_binary_init(uint32_t acc_to_dest = 0) {
    llk_math_eltwise_binary_init<type, bcast, fidelity, reuse>(tensim::abi::kNoCb, tensim::abi::kNoCb, acc_to_dest);
}

template <auto... kForm, typename... Args>
TENSIM_REMOVED("`llk_math_eltwise_binary_init`")
TENSIM_API void llk_math_eltwise_binary_init_with_operands(Args... args) {
    llk_math_eltwise_binary_init<kForm...>(args...);
}

template <PoolType type, ReduceDim dim, bool is_fp32_dest_acc_en, MathFidelity fidelity>
TENSIM_REMOVED("`llk_math_reduce_init(icb, scaler)`")
TENSIM_API void llk_math_reduce_init() {
    llk_math_reduce_init<type, dim, is_fp32_dest_acc_en, fidelity>(tensim::abi::kNoCb, tensim::abi::kNoCb);
}

template <DataCopyType type, bool is_fp32_dest_acc_en, BroadcastType bcast, bool is_int_fpu_en, bool tilize>
TENSIM_REMOVED("`llk_math_eltwise_unary_datacopy_init` with a `PackMode`")
TENSIM_API void llk_math_eltwise_unary_datacopy_init(uint32_t operand) {
    constexpr PackMode kMode = tilize ? PackMode::Tilize : PackMode::Default;
    llk_math_eltwise_unary_datacopy_init<type, is_fp32_dest_acc_en, bcast, is_int_fpu_en, kMode>(operand);
}
#endif

#ifdef TRISC_PACK
template <typename Word>
TENSIM_REMOVED("`llk_pack_relu_config(ReluConfig::zero())` and the other forms of `ReluConfig`")
TENSIM_API void llk_pack_relu_config(Word config) {
    llk_pack_relu_config(ReluConfig::from_packed(static_cast<uint32_t>(config)));
}

template <bool untilize = false, bool zero_output = false, bool tilize = false>
TENSIM_REMOVED("`llk_pack_init<PackMode::Default, false, true, true>`")
TENSIM_API void llk_pack_mop_config(uint32_t output, uint32_t num_tiles = 1) {
    constexpr PackMode kMode = untilize ? PackMode::Untilize : tilize ? PackMode::Tilize : PackMode::Default;
    llk_pack_init<kMode, zero_output, true, true>(output, num_tiles);
}
#endif
