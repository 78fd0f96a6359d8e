#pragma once

#include_next "api/compute/reduce_custom.h"

namespace ckernel {

// These now name the output, for the shape of its tiles.
#define TENSIM_WITHOUT_OUTPUT(name)                                                                             \
    template <uint32_t block_ct_dim, bool respect_trigger = false>                                              \
    TENSIM_REMOVED("`" #name "(ocb)`")                                                                          \
    TENSIM_API void name() {                                                                                    \
        name<block_ct_dim, respect_trigger>(tensim::older::output_cb);                                          \
    }                                                                                                           \
    TENSIM_REMOVED("`" #name "_runtime` with `ocb` first")                                                      \
    TENSIM_API void name##_runtime(uint32_t block_ct_dim, bool respect_trigger = false) {                       \
        reduce_block_max_row_reinit_short_runtime(DEFAULT_TENSOR_SHAPE, tensim::older::output_cb, block_ct_dim, \
                                                  respect_trigger);                                             \
    }

TENSIM_WITHOUT_OUTPUT(reduce_block_max_row_init)
TENSIM_WITHOUT_OUTPUT(reduce_block_max_row_reinit_short)
TENSIM_WITHOUT_OUTPUT(reduce_block_max_row_reinit_minimal)

#undef TENSIM_WITHOUT_OUTPUT

template <bool clear_fp32_accumulation, bool respect_trigger>
TENSIM_REMOVED("`reduce_block_max_row_uninit<respect_trigger>`")
TENSIM_API void reduce_block_max_row_uninit(uint32_t icb) {
    reduce_block_max_row_uninit<respect_trigger>(icb);
}

}  // namespace ckernel
