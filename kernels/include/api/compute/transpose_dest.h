#pragma once

#include "api/compute/common.h"
#include "llk_math_transpose_dest_api.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_A_api.h"

namespace ckernel {

template <bool is_32bit = false, bool transpose_of_faces = true>
TENSIM_API void transpose_dest_init(uint32_t /*operand*/ = 0) {
    TENSIM_CALL(is_32bit);
}

template <bool is_32bit = false, bool transpose_of_faces = true>
TENSIM_API void transpose_dest(uint32_t idst) {
    TENSIM_CALL(is_32bit, transpose_of_faces, idst);
}

}  // namespace ckernel
