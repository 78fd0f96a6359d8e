#pragma once

#include "api/compute/common.h"

namespace ckernel {

constexpr uint32_t ROPE_SFPU_TILE_ROWS = 64;

TENSIM_API void rope_sfpu_init() { TENSIM_CALL(); }

template <uint32_t Ht, uint32_t Wt, uint32_t x_base, uint32_t x_stride, uint32_t cos_base, uint32_t sin_base,
          uint32_t cs_stride, bool has_scale = false>
TENSIM_API void rope_sfpu_inplace_rows(uint32_t scale_fp32) {
    static_assert(Wt == 1 || Wt == 2, "a head is one or two tiles wide");
    static_assert((x_base | x_stride | cos_base | sin_base | cs_stride) % 4 == 0, "rows come in fours");
    TENSIM_CALL(Ht, Wt, x_base, x_stride, cos_base, sin_base, cs_stride, has_scale, scale_fp32, 1, false);
}

template <uint32_t Ht, uint32_t Wt>
TENSIM_API void rope_sfpu_inplace() {
    static_assert((Ht + 2) * Wt <= 8, "the heads, cosines and sines must fit in half of DEST");
    constexpr uint32_t kHead = Wt * ROPE_SFPU_TILE_ROWS;
    rope_sfpu_inplace_rows<Ht, Wt, 0, ROPE_SFPU_TILE_ROWS, Ht * kHead, (Ht + 1) * kHead, ROPE_SFPU_TILE_ROWS>(0);
}

TENSIM_API void rope_sfpu_fused_init() { TENSIM_CALL(); }

// The cosines are in the even columns, and the sines in the odd ones.
template <uint32_t Ht, uint32_t Wt, uint32_t x_base, uint32_t x_stride, uint32_t cs_base, uint32_t cs_stride,
          bool has_scale = false, uint32_t tile_h = 1, bool cos_sin_per_row = false>
TENSIM_API void rope_sfpu_inplace_fused_rows(uint32_t scale_fp32) {
    static_assert(Wt == 1 || Wt == 2, "a head is one or two tiles wide");
    static_assert((x_base | x_stride | cs_base | cs_stride) % 4 == 0, "rows come in fours");
    static_assert(tile_h != 0 && TILE_HEIGHT % tile_h == 0, "tile_h is a power of two, up to 32");
    TENSIM_CALL(Ht, Wt, x_base, x_stride, cs_base, cs_base + 2, cs_stride, has_scale, scale_fp32, tile_h,
                cos_sin_per_row);
}

template <uint32_t Ht, uint32_t Wt, uint32_t tile_h = 1, bool cos_sin_per_row = false>
TENSIM_API void rope_sfpu_inplace_fused() {
    static_assert((Ht + 1) * Wt <= (DST_ACCUM_MODE ? 4 : 8), "the heads and angles must fit in half of DEST");
    constexpr uint32_t kTile = ROPE_SFPU_TILE_ROWS;
    rope_sfpu_inplace_fused_rows<Ht, Wt, 0, kTile, Ht * Wt * kTile, kTile, false, tile_h, cos_sin_per_row>(0);
}

}  // namespace ckernel
