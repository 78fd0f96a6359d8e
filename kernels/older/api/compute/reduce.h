#pragma once

#include_next "api/compute/reduce.h"

namespace tensim::older {

using ckernel::PoolType;
using ckernel::ReduceDim;

// Older releases took these where a call named none.
#if defined(REDUCE_OP) && defined(REDUCE_DIM)
#define TENSIM_REDUCTION PoolType pool = REDUCE_OP, ReduceDim dim = REDUCE_DIM
#else
#define TENSIM_REDUCTION PoolType pool, ReduceDim dim
#endif

// A sum of rows now has its scaler in SrcA, and an older kernel has set the formats the other way round.
template <PoolType kPool, ReduceDim kDim>
TENSIM_API constexpr bool must_swap(uint32_t icb, uint32_t scaler) {
    return kDim == ReduceDim::REDUCE_ROW && kPool != PoolType::MAX &&
           std::max(icb, scaler) < sizeof unpack_src_format &&
           (unpack_src_format[icb] != unpack_src_format[scaler] || unpack_dst_format[icb] != unpack_dst_format[scaler]);
}

template <PoolType kPool, ReduceDim kDim>
TENSIM_API void start_reducing(uint32_t icb, uint32_t scaler, uint32_t ocb) {
    ckernel::reduce_init<kPool, kDim>(icb, scaler, ocb);
}

template <PoolType kPool, ReduceDim kDim>
TENSIM_API void reduce(uint32_t icb, uint32_t scaler, uint32_t itile, uint32_t itile_scaler, uint32_t idst) {
    const bool swapped = must_swap<kPool, kDim>(icb, scaler);
    if (swapped) {
        ckernel::reconfig_data_format(scaler, icb);
    }
    ckernel::reduce_tile<kPool, kDim>(icb, scaler, itile, itile_scaler, idst);
    if (swapped) {
        ckernel::reconfig_data_format(icb, scaler);
    }
}

}  // namespace tensim::older

namespace ckernel {

template <PoolType pool, ReduceDim dim>
TENSIM_API void reduce_tile(uint32_t icb, uint32_t scaler, uint32_t itile, uint32_t itile_scaler,
                            uint32_t idst) TENSIM_PREFERRED
    TENSIM_CHANGED_IF((tensim::older::must_swap<pool, dim>(icb, scaler)),
                      "reduce_tile => `reconfig_data_format(scaler, icb)` before a sum of rows") {
    tensim::older::reduce<pool, dim>(icb, scaler, itile, itile_scaler, idst);
}

// The third template argument asked for sums in float32. Now it is the width of DEST, which alone decides.
template <PoolType pool, ReduceDim dim, bool enforce_fp32_accumulation>
TENSIM_REMOVED("`reduce_init<type, dim>`")
TENSIM_API void reduce_init(uint32_t icb, uint32_t scaler, uint32_t ocb) TENSIM_PREFERRED {
    tensim::older::start_reducing<pool, dim>(icb, scaler, ocb);
}

template <PoolType pool, ReduceDim dim, bool enforce_fp32_accumulation>
TENSIM_REMOVED("`reduce_tile<type, dim>`")
TENSIM_API void reduce_tile(uint32_t icb, uint32_t scaler, uint32_t itile, uint32_t itile_scaler,
                            uint32_t idst) TENSIM_PREFERRED {
    reduce_tile<pool, dim>(icb, scaler, itile, itile_scaler, idst);
}

template <bool enforce_fp32_accumulation>
TENSIM_REMOVED("`reduce_uninit()`")
TENSIM_API void reduce_uninit(uint32_t icb = 0) {
    reduce_uninit(icb);
}

#if defined(REDUCE_OP) && defined(REDUCE_DIM)
#define TENSIM_WITH_DEFAULTS(name)                         \
    template <PoolType pool = REDUCE_OP, typename... Args> \
    TENSIM_REMOVED("`" #name "<REDUCE_OP, REDUCE_DIM>`")   \
    TENSIM_API void name(Args... args) {                   \
        name<pool, REDUCE_DIM>(args...);                   \
    }

TENSIM_WITH_DEFAULTS(reduce_init)
TENSIM_WITH_DEFAULTS(reduce_tile)
TENSIM_WITH_DEFAULTS(reduce_tile_math)

#undef TENSIM_WITH_DEFAULTS
#endif

template <bool at_start, TENSIM_REDUCTION>
TENSIM_REMOVED("`compute_kernel_hw_startup` and then `reduce_init<type, dim>`")
TENSIM_API void reduce_init(uint32_t icb, uint32_t scaler, uint32_t ocb = 16) {
    at_start ? compute_kernel_hw_startup(icb, scaler, ocb) : reconfig_data_format(icb, scaler);
    reduce_init<pool, dim>(icb, scaler, ocb);
}

template <TENSIM_REDUCTION>
TENSIM_REMOVED("`reduce_init<type, dim>`")
TENSIM_API void reduce_init_short(uint32_t icb, uint32_t scaler, uint32_t ocb = 16) {
    reduce_init<pool, dim>(icb, scaler, ocb);
}

template <bool at_start, TENSIM_REDUCTION>
TENSIM_REMOVED("`reduce_init<type, dim>`")
TENSIM_API void reduce_init_delta(uint32_t icb, uint32_t scaler, uint32_t ocb) {
    if constexpr (at_start) {
        pack_reconfig_data_format(ocb);
    }
    reduce_init<pool, dim>(icb, scaler, ocb);
}

template <TENSIM_REDUCTION>
TENSIM_REMOVED("`reduce_init<type, dim>`, which also sets the packer's mask")
TENSIM_API void reduce_init_delta_no_pack(uint32_t icb, uint32_t scaler) {
    if (!tensim::runs_on(tensim::Processor::Pack)) {
        reduce_init<pool, dim>(icb, scaler, tensim::older::output_cb);
    }
}

template <ReduceDim dim = ReduceDim::REDUCE_ROW>
TENSIM_REMOVED("`reduce_uninit()`")
TENSIM_API void reduce_revert_delta(uint32_t /*ocb*/ = 16) {
    reduce_uninit();
}

TENSIM_UNMODELLED(reduce_init_delta_math)

}  // namespace ckernel

#undef TENSIM_REDUCTION
