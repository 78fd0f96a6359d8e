// One lane of the matrix unit's elementwise operations, in plain scalar form.
// Exponent 255 is an ordinary number on input. Results saturate to infinity and are never NaN or -0.
// The behaviour is that of ttsim's `elwadd` and `elwmul`.
#pragma once

#include <cstdint>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

// `dest + (a + b)`, for source register values of 19 bits. Without accumulation, `dest` is 0.
uint32_t fpu_add(uint32_t a, uint32_t b, uint32_t dest, DestWidth width);

// `dest + a * b` in 1 (LoFi) to 4 (HiFi4) phases, each rounded into DEST on its own.
uint32_t fpu_multiply(uint32_t a, uint32_t b, uint32_t dest, DestWidth width, unsigned phases);

// SrcA to DEST. `keep_denormals` is the state that `copy_init` sets and a format reconfiguration clears.
uint32_t fpu_move(uint32_t a, DestWidth width, bool keep_denormals);

}  // namespace tensim::numerics
