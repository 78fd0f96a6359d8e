#pragma once

#include "api/compute/eltwise_binary.h"
#include "api/compute/experimental/2_0/llk_operand.h"

namespace ckernel::experimental {

template <EltwiseBinaryType type>
TENSIM_API void binary_tiles_init(tensim::Operand auto a, bool acc_to_dest = false) {
    ckernel::binary_tiles_init<true, type>(tensim::as_cb(a), tensim::as_cb(a), acc_to_dest);
}

TENSIM_API void add_init(tensim::Operand auto a, bool acc_to_dest = false) {
    ckernel::add_init(tensim::as_cb(a), tensim::as_cb(a), acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                          uint32_t idst) {
    ckernel::add_tiles<is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_block(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                          uint32_t idst, uint32_t ntiles) {
    ckernel::add_block<is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst, ntiles);
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_reuse_dest_init(tensim::Operand auto in) {
    ckernel::add_reuse_dest_init<reuse_dest>(tensim::as_cb(in));
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_reuse_dest_tiles(tensim::Operand auto in, uint32_t itile, uint32_t idst) {
    ckernel::add_reuse_dest_tiles<reuse_dest, is_fp32_dest_acc_en>(tensim::as_cb(in), itile, idst);
}

TENSIM_API void sub_init(tensim::Operand auto a, bool acc_to_dest = false) {
    ckernel::sub_init(tensim::as_cb(a), tensim::as_cb(a), acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                          uint32_t idst) {
    ckernel::sub_tiles<is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_block(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                          uint32_t idst, uint32_t ntiles) {
    ckernel::sub_block<is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst, ntiles);
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_reuse_dest_init(tensim::Operand auto in) {
    ckernel::sub_reuse_dest_init<reuse_dest>(tensim::as_cb(in));
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_reuse_dest_tiles(tensim::Operand auto in, uint32_t itile, uint32_t idst) {
    ckernel::sub_reuse_dest_tiles<reuse_dest, is_fp32_dest_acc_en>(tensim::as_cb(in), itile, idst);
}

TENSIM_API void mul_init(tensim::Operand auto a, bool acc_to_dest = true) {
    ckernel::mul_init(tensim::as_cb(a), tensim::as_cb(a), acc_to_dest);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                          uint32_t idst) {
    ckernel::mul_tiles<is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_block(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                          uint32_t idst, uint32_t ntiles) {
    ckernel::mul_block<is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst, ntiles);
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_reuse_dest_init(tensim::Operand auto in) {
    ckernel::mul_reuse_dest_init<reuse_dest>(tensim::as_cb(in));
}

template <EltwiseBinaryReuseDestType reuse_dest, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_reuse_dest_tiles(tensim::Operand auto in, uint32_t itile, uint32_t idst) {
    ckernel::mul_reuse_dest_tiles<reuse_dest, is_fp32_dest_acc_en>(tensim::as_cb(in), itile, idst);
}

}  // namespace ckernel::experimental
