// Why a dot product, a block float or an SFPU routine has not the result that nearest-even would give.
#pragma once

#include "sim/explain/arithmetic.hpp"
#include "sim/explain/trace.hpp"

namespace tensim::explain {

// Of an operation that multiplies on the FPU.
std::optional<MathFidelity> fidelity_of(const TileOpIssued& issued);

// The parts of its products that none of the stage's phases multiplies.
Exact left_out_by(const Stage& stage, MathFidelity fidelity);

// A sum that took several steps, and is not the nearest to the exact one.
struct LongSum {
    MathFidelity fidelity = MathFidelity::HiFi4;
    Real exact{};
    Real multiplied{};  // Less what the fidelity leaves out.
    Number kept{};
    std::optional<Encoding> dots_in{};  // The type of DEST, if a dot product has rounded.
};

Reasons sum_reasons(const LongSum& sum);

// With the exponent that `kept` shares. It is empty where the values or that exponent are not ordinary.
std::optional<Number> nearest_in_block(const Real& exact, const Number& kept);
Reasons block_reasons(numerics::PackRounding rounding, const Number& kept);

Reasons routine_reasons(const Stage& stage, const Real& exact);

}  // namespace tensim::explain
