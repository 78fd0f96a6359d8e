// One lane of the matrix unit's elementwise operations, in plain scalar form.
// Exponent 255 is an ordinary number on input. Results saturate to infinity and are never NaN or -0.
// The behaviour is that of ttsim's `elwadd` and `elwmul`.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "sim/numerics/float_bits.hpp"

namespace tensim::numerics {

// An unnormalised value on its way to the accumulator. Bit 23 of `magnitude` has the weight of `exponent`.
struct FpuTerm {
    bool negative = false;
    int exponent = 0;
    uint32_t magnitude = 0;
};

// Every FPU operation ends here: the terms and the old value are aligned, added and rounded into DEST.
uint32_t fpu_accumulate(std::initializer_list<FpuTerm> terms, uint32_t dest, DestWidth width);

// What the adder and one phase of a multiplier give for source register values of 19 bits.
// With `keep_denormals`, every b but +0 has its implicit bit. A product's exponent may be below 1.
FpuTerm fpu_sum(uint32_t a, uint32_t b, bool keep_denormals = false);
FpuTerm fpu_partial_product(uint32_t a, uint32_t b, unsigned phase);

// `dest + (a + b)`. Without accumulation, `dest` is 0.
uint32_t fpu_add(uint32_t a, uint32_t b, uint32_t dest, DestWidth width);

// `dest + a * b` in 1 (LoFi) to 4 (HiFi4) phases, each rounded into DEST on its own.
uint32_t fpu_multiply(uint32_t a, uint32_t b, uint32_t dest, DestWidth width, unsigned phases);

// With 8-bit integers, the sources hold a sign and 10 bits, and DEST a sign and 31 bits, at which it saturates.
int32_t fpu_integer(uint32_t source);
int32_t fpu_integer_product(uint32_t a, uint32_t b, unsigned phase);
uint32_t fpu_integer_accumulate(int32_t term, uint32_t dest);

// SrcA to DEST. `keep_denormals` is the state that `copy_init` sets and a format reconfiguration clears.
uint32_t fpu_move(uint32_t a, DestWidth width, bool keep_denormals);

}  // namespace tensim::numerics
