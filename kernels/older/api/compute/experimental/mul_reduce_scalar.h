#pragma once

#include_next "api/compute/experimental/mul_reduce_scalar.h"

namespace ckernel {

template <PoolType reduce_type = PoolType::SUM, std::floating_point Scaler = float>
TENSIM_REMOVED("`mul_reduce_scalar_tile(icb0, icb1, ocb, num_tiles, scaler)`")
TENSIM_API void mul_reduce_scalar_tile(uint32_t icb0, uint32_t icb1, uint32_t num_tiles, Scaler scaler = 1) {
    mul_reduce_scalar_tile<reduce_type>(icb0, icb1, tensim::older::output_cb, num_tiles, static_cast<float>(scaler));
}

}  // namespace ckernel
