#pragma once

#include "api/compute/common.h"
#include "llk_math_binary_api.h"
#include "llk_unpack_AB_api.h"
#include "llk_unpack_A_api.h"
#include "tensim/compute/forms.h"

namespace ckernel {

template <bool full_init, EltwiseBinaryType eltwise_binary_type>
TENSIM_API void binary_tiles_init(uint32_t icb0, uint32_t /*icb1*/, bool acc_to_dest = false,
                                  uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<eltwise_binary_type>, acc_to_dest, full_init);
}

TENSIM_API void add_init(uint32_t icb0, uint32_t /*icb1*/, bool acc_to_dest = false, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWADD>, acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWADD>);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_block(uint32_t icb0, uint32_t icb1, uint32_t start_itile0, uint32_t start_itile1,
                          uint32_t start_idst, uint32_t ntiles) {
    for (uint32_t i = 0; i < ntiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, start_itile0 + i, start_itile1 + i,
                                               start_idst + i, tensim::kElementwise<EltwiseBinaryType::ELWADD>);
    }
}

template <EltwiseBinaryReuseDestType reuse_dest>
TENSIM_API void add_reuse_dest_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb, tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::NONE, reuse_dest>, false);
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_reuse_dest_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(
        TENSIM_SELF, icb, icb, itile, itile, idst,
        tensim::kElementwise<EltwiseBinaryType::ELWADD, BroadcastType::NONE, reuse_dest>);
}

TENSIM_API void sub_init(uint32_t icb0, uint32_t /*icb1*/, bool acc_to_dest = false, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWSUB>, acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWSUB>);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_block(uint32_t icb0, uint32_t icb1, uint32_t start_itile0, uint32_t start_itile1,
                          uint32_t start_idst, uint32_t ntiles) {
    for (uint32_t i = 0; i < ntiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, start_itile0 + i, start_itile1 + i,
                                               start_idst + i, tensim::kElementwise<EltwiseBinaryType::ELWSUB>);
    }
}

template <EltwiseBinaryReuseDestType reuse_dest>
TENSIM_API void sub_reuse_dest_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb, tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::NONE, reuse_dest>, false);
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_reuse_dest_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(
        TENSIM_SELF, icb, icb, itile, itile, idst,
        tensim::kElementwise<EltwiseBinaryType::ELWSUB, BroadcastType::NONE, reuse_dest>);
}

TENSIM_API void mul_init(uint32_t icb0, uint32_t /*icb1*/, bool acc_to_dest = true, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb0, tensim::kElementwise<EltwiseBinaryType::ELWMUL>, acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, itile0, itile1, idst,
                                           tensim::kElementwise<EltwiseBinaryType::ELWMUL>);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_block(uint32_t icb0, uint32_t icb1, uint32_t start_itile0, uint32_t start_itile1,
                          uint32_t start_idst, uint32_t ntiles) {
    for (uint32_t i = 0; i < ntiles; ++i) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb0, icb1, start_itile0 + i, start_itile1 + i,
                                               start_idst + i, tensim::kElementwise<EltwiseBinaryType::ELWMUL>);
    }
}

template <EltwiseBinaryReuseDestType reuse_dest>
TENSIM_API void mul_reuse_dest_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    TENSIM_CALL(icb, tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE, reuse_dest>, false);
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_reuse_dest_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(
        TENSIM_SELF, icb, icb, itile, itile, idst,
        tensim::kElementwise<EltwiseBinaryType::ELWMUL, BroadcastType::NONE, reuse_dest>);
}

namespace detail {

template <EltwiseBinaryType type, EltwiseBinaryReuseDestType reuse_dest>
TENSIM_API void binary_reuse_dest_init(uint32_t icb, uint32_t /*call_line*/) {
    TENSIM_CALL(icb, tensim::kElementwise<type, BroadcastType::NONE, reuse_dest>, false);
}

template <EltwiseBinaryType type, EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void binary_reuse_dest_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, icb, icb, itile, itile, idst,
                                           tensim::kElementwise<type, BroadcastType::NONE, reuse_dest>);
}

}  // namespace detail
}  // namespace ckernel
