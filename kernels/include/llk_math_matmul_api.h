#pragma once

#ifdef TRISC_MATH
#include "llk_math_common_api.h"

template <MathFidelity math_fidelity, int THROTTLE_LEVEL = 0>
TENSIM_API void llk_math_matmul_init(uint32_t operandA, uint32_t operandB, uint32_t transpose = 0, uint32_t ct_dim = 1,
                                     uint32_t rt_dim = 1) {
    TENSIM_CALL(operandA, operandB, ct_dim, rt_dim, 1, tensim::form(math_fidelity, THROTTLE_LEVEL), transpose);
}

template <MathFidelity math_fidelity, int THROTTLE_LEVEL = 0, uint32_t num_faces = 4>
TENSIM_API void llk_math_matmul(uint32_t dst_index, uint32_t ct_dim = 1, uint32_t rt_dim = 1) {
    static_assert(num_faces == 4, "the init gives the shape of the tiles");
    tensim::for_block(TENSIM_SELF, ct_dim * rt_dim, 0, 0, ct_dim, rt_dim, 1,
                      tensim::form(math_fidelity, THROTTLE_LEVEL), 0, 0, dst_index);
}
#endif
