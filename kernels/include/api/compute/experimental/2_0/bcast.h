#pragma once

#include "api/compute/bcast.h"
#include "api/compute/experimental/2_0/llk_operand.h"

namespace ckernel::experimental {

template <BroadcastType dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void unary_bcast_init(tensim::Operand auto src) {
    ckernel::unary_bcast_init<dim, is_fp32_dest_acc_en>(tensim::as_cb(src));
}

template <BroadcastType dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void unary_bcast_tile(tensim::Operand auto src, uint32_t idst) {
    ckernel::unary_bcast<dim, is_fp32_dest_acc_en>(tensim::as_cb(src), 0, idst);
}

template <EltwiseBinaryType type, BroadcastType dim>
TENSIM_API void bcast_init(tensim::Operand auto a) {
    ckernel::bcast_init<type, dim>(tensim::as_cb(a), tensim::as_cb(a));
}

template <EltwiseBinaryType type, BroadcastType dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void any_tiles_bcast(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t bcast_row_idx = 0) {
    ckernel::any_tiles_bcast<type, dim, is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst,
                                                             bcast_row_idx);
}

template <BroadcastType dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void add_tiles_bcast(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t bcast_row_idx = 0) {
    ckernel::add_tiles_bcast<dim, is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst,
                                                       bcast_row_idx);
}

template <BroadcastType dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void sub_tiles_bcast(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t bcast_row_idx = 0) {
    ckernel::sub_tiles_bcast<dim, is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst,
                                                       bcast_row_idx);
}

template <BroadcastType dim, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void mul_tiles_bcast(tensim::Operand auto a, tensim::Operand auto b, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t bcast_row_idx = 0) {
    ckernel::mul_tiles_bcast<dim, is_fp32_dest_acc_en>(tensim::as_cb(a), tensim::as_cb(b), itile0, itile1, idst,
                                                       bcast_row_idx);
}

}  // namespace ckernel::experimental
