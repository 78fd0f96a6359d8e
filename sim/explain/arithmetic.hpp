// One add, subtract or multiply as each unit does it, and why a unit's result is not IEEE's.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/explain/number.hpp"
#include "sim/numerics/sfpu.hpp"

namespace tensim::explain {

using numerics::BinaryOp;
using numerics::DestWidth;
using numerics::StoreRounding;

// The operands are float32 patterns, as the unit's registers hold them.
struct Arithmetic {
    BinaryOp op = BinaryOp::Add;
    uint32_t a = 0;
    uint32_t b = 0;
    DestWidth width = DestWidth::Bits16;
    MathFidelity fidelity = MathFidelity::HiFi4;
    uint32_t dest = 0;  // What the FPU adds the result to.
};

std::string_view name_of(BinaryOp op);  // As in "add_tiles".
char symbol_of(BinaryOp op);
std::string_view name_of(MathFidelity fidelity);
unsigned phases_of(MathFidelity fidelity);

Real exact_result(const Arithmetic& operation);
Number ieee_result(const Arithmetic& operation);

// An operand with more bits than a source register is cut first, as the unpacker does.
Number fpu_result(const Arithmetic& operation);

// What is in `dest` takes a second call, an add.
Number sfpu_result(const Arithmetic& operation, StoreRounding rounding = StoreRounding::Truncate);

// Each fidelity phase multiplies a slice of each operand, and rounds the product into DEST.
struct Phase {
    double a;
    double b;
    Real exact;  // With what the phase before left in DEST.
    Number kept;
};

std::pair<double, double> slices_of(uint32_t a, uint32_t b, unsigned phase);
std::vector<Phase> phases_of(const Arithmetic& operation);
std::string to_string(const Phase& phase);

// Sentences, each about one thing that the unit did to these operands. There are none if it agrees with IEEE.
using Reasons = std::vector<std::string>;
Reasons fpu_reasons(const Arithmetic& operation);
Reasons sfpu_reasons(const Arithmetic& operation, StoreRounding rounding);

// Why `kept`, a rounding of `exact` with ties away from zero or a cut, is not IEEE's.
Reasons conversion_reasons(const Real& exact, const Number& kept);

}  // namespace tensim::explain
