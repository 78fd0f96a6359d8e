#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/compute/matmul.h"

namespace ckernel::experimental {

TENSIM_API void matmul_init(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t transpose = 0) {
    ckernel::matmul_init(tensim::as_cb(in0), tensim::as_cb(in1), transpose);
}

TENSIM_API void matmul_tiles(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t itile0, uint32_t itile1,
                             uint32_t idst) {
    ckernel::matmul_tiles(tensim::as_cb(in0), tensim::as_cb(in1), itile0, itile1, idst);
}

TENSIM_API void matmul_block_init(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t transpose = 0,
                                  uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    ckernel::matmul_block_init(tensim::as_cb(in0), tensim::as_cb(in1), transpose, ct_dim, rt_dim, kt_dim);
}

TENSIM_API void matmul_block(tensim::Operand auto in0, tensim::Operand auto in1, uint32_t itile0, uint32_t itile1,
                             uint32_t idst, uint32_t ct_dim, uint32_t rt_dim, uint32_t kt_dim) {
    ckernel::matmul_block(tensim::as_cb(in0), tensim::as_cb(in1), itile0, itile1, idst, 0, ct_dim, rt_dim, kt_dim);
}

}  // namespace ckernel::experimental
