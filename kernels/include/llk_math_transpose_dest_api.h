#pragma once

#ifdef TRISC_MATH
#include "llk_math_common_api.h"

template <bool transpose_of_faces = true, bool is_32bit = false>
TENSIM_API void llk_math_transpose_dest_init() {
    TENSIM_CALL(is_32bit);
}

template <bool transpose_of_faces = true, bool is_32bit = false>
TENSIM_API void llk_math_transpose_dest(uint32_t dst_index) {
    TENSIM_CALL(is_32bit, transpose_of_faces, dst_index);
}
#endif
