// Whole-tile forms of packing.hpp, vectorised for the host's CPU. Each gives the bits of its scalar form.
#pragma once

#include "sim/numerics/packing.hpp"
#include "sim/numerics/tile_math.hpp"

namespace tensim::numerics {

// A block float has an exponent for each row of 16 codes. Of two 4-bit codes, the first is the low half of their byte.
void unpack_block_tile(const uint8_t* exponents, const uint8_t* codes, int code_bits, Tile& source);
void pack_block_tile(const Tile& staged, int code_bits, uint8_t* exponents, uint8_t* codes);

// `staged` may be `dest`.
void pack_stage_tile(const Tile& dest, const PackStage& stage, Tile& staged);

void accumulate_bf16_tile(const Tile& staged, uint8_t* stored);
void accumulate_fp32_tile(const Tile& staged, uint8_t* stored);

}  // namespace tensim::numerics
