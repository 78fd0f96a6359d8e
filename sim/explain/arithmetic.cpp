#include "sim/explain/arithmetic.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "sim/numerics/fpu.hpp"
#include "sim/numerics/packing.hpp"

namespace tensim::explain {
namespace {

using namespace numerics;

constexpr double kLeastNormal = std::numeric_limits<float>::min();
constexpr int kSourceFractionBits = 10;

// What the FPU takes a pattern for: it has no denormals, and no infinity or NaN.
double fpu_value(uint32_t bits) {
    const double size = std::ldexp(significand_of(bits), exponent_of(bits) - kExponentBias - 23);
    return is_negative(bits) ? -size : size;
}

double top_bits(uint32_t bits, int count) { return fpu_value(bits & ~0U << (24 - count)); }

uint32_t addend_of(const Arithmetic& operation) {
    return operation.op == BinaryOp::Subtract ? operation.b ^ kSignBit : operation.b;
}

Arithmetic unpacked(Arithmetic operation) {
    for (uint32_t* operand : {&operation.a, &operation.b}) {
        *operand = (*operand & ~kBf16Mask) == 0 ? *operand : unpack_fp32(*operand, operation.width);
    }
    return operation;
}

bool is_denormal(uint32_t bits) { return exponent_of(bits) == 0 && magnitude_of(bits) != 0; }

void add_denormal_reasons(const Arithmetic& operation, Reasons& reasons) {
    for (const auto& [name, bits] : {std::pair{'a', operation.a}, {'b', operation.b}}) {
        if (is_denormal(bits)) {
            reasons.push_back(fmt::format("{} is denormal, and is taken as zero.", name));
        }
    }
}

void add_fpu_operand_reasons(const Arithmetic& given, const Arithmetic& used, Reasons& reasons) {
    add_denormal_reasons(given, reasons);
    for (const auto& [name, whole, bits] : {std::tuple{'a', given.a, used.a}, {'b', given.b, used.b}}) {
        if (whole != bits && !is_denormal(whole)) {
            reasons.push_back(fmt::format("The unpacker cuts {} to {} bits, which leaves {}.", name,
                                          given.width == DestWidth::Bits16 ? 8 : 11, value_text(value_of(bits))));
        }
        if (exponent_of(bits) == kMaxExponent) {
            reasons.push_back(fmt::format("The FPU knows no {}: it takes {} for the number {}.",
                                          is_nan(bits) ? "NaN" : "infinity", name, fpu_value(bits)));
        }
    }
}

// The adder's first step. Returns the sum that goes on to DEST.
double add_alignment_reason(const Arithmetic& operation, Reasons& reasons) {
    const bool a_larger = magnitude_of(operation.a) >= magnitude_of(operation.b);
    const uint32_t larger = a_larger ? operation.a : addend_of(operation);
    const double smaller = fpu_value(a_larger ? addend_of(operation) : operation.a);
    const int place = exponent_of(larger) - kExponentBias - kSourceFractionBits;
    const double aligned = std::ldexp(std::round(std::ldexp(smaller, -place)), place);
    if (aligned != smaller) {
        const double sign = a_larger && operation.op == BinaryOp::Subtract ? -1 : 1;
        reasons.push_back(
            fmt::format("The smaller operand is first rounded to the larger one's 11 bits, a multiple of 2^{}: {} "
                        "becomes {}.",
                        place, sign * smaller, aligned == 0 ? 0 : sign * aligned));
    }
    return fpu_value(larger) + aligned;
}

void add_sum_reasons(const Arithmetic& operation, const Number& kept, Reasons& reasons) {
    const double sum = add_alignment_reason(operation, reasons);
    if (magnitude_of(operation.dest) == 0) {
        const Reasons last = conversion_reasons({sum}, kept);
        reasons.insert(reasons.end(), last.begin(), last.end());
    } else if (const Real total = exact_sum(sum, fpu_value(operation.dest));
               nearest_even(total, kept.encoding).bits != kept.bits) {
        reasons.push_back(fmt::format(
            "The sum {} and DEST's {} are rounded to the larger one's {} bits, and their sum is rounded again, with "
            "ties away from zero.",
            sum, fpu_value(operation.dest), operation.width == DestWidth::Bits16 ? 11 : 24));
    }
}

void add_unused_bits_reasons(const Arithmetic& operation, Reasons& reasons) {
    const unsigned phases = phases_of(operation.fidelity);
    const std::string_view fidelity = name_of(operation.fidelity);
    const int a_bits = phases == 1 ? 5 : 10;
    if (top_bits(operation.a, a_bits) != fpu_value(operation.a)) {
        reasons.push_back(fmt::format("{} multiplies only the top {} bits of a, which are {}.", fidelity, a_bits,
                                      top_bits(operation.a, a_bits)));
    }
    const auto [low_a, low_b] = slices_of(operation.a, operation.b, 3);
    if (phases <= 2 && low_b != 0) {
        reasons.push_back(
            fmt::format("{} multiplies only the top 7 bits of b, which are {}.", fidelity, top_bits(operation.b, 7)));
    } else if (phases == 3 && low_a * low_b != 0) {
        reasons.push_back(fmt::format("HiFi3 leaves out the product of the low slices, {} * {}.", low_a, low_b));
    }
}

void add_product_reasons(const Arithmetic& operation, const Number& kept, Reasons& reasons) {
    add_unused_bits_reasons(operation, reasons);
    const std::vector<Phase> phases = phases_of(operation);
    std::vector<size_t> rounding;
    Exact sum(fpu_value(operation.dest));
    bool underflows = false;
    for (size_t index = 0; index < phases.size(); ++index) {
        const Phase& phase = phases[index];
        sum += phase.a * phase.b;
        if (outcome_of(phase.exact, phase.kept) != Outcome::Exact) {
            rounding.push_back(index + 1);
            // The hardware goes by the slices' exponents, and their product has up to 12 bits.
            underflows = underflows || (phase.a * phase.b != 0 && std::abs(phase.a * phase.b) < 4 * kLeastNormal);
        }
    }
    if (nearest_even(sum.real(), kept.encoding).bits == kept.bits) {
        return;
    }
    if (std::abs(sum.real().value) > std::numeric_limits<float>::max() && !std::isinf(kept.value())) {
        reasons.emplace_back(
            "The product overflows so far that a later phase shifts DEST's infinity out of the adder.");
    } else if (underflows) {
        reasons.emplace_back("A phase whose slices' exponents add up to less than -126 adds nothing.");
    } else if (sum.real().value == 0 && rounding.empty()) {
        reasons.emplace_back("The FPU never gives -0.");
    } else {
        reasons.push_back(fmt::format(
            "Each phase is rounded into DEST on its own, with ties away from zero. Here bits are lost in phase{} {}.",
            rounding.size() > 1 ? "s" : "", fmt::join(rounding, ", ")));
    }
}

void add_register_reason(const Arithmetic& operation, uint32_t in_register, Reasons& reasons) {
    Arithmetic flushed = operation;
    flushed.a = flush_keeping_sign(operation.a);
    flushed.b = flush_keeping_sign(operation.b);
    const Real exact = exact_result(flushed);
    if (same_result(nearest_even(exact, Encoding::Float32).bits, in_register)) {
        return;
    }
    if (exact.value == 0) {
        reasons.emplace_back("The multiply is a * b + 0, which makes -0 into +0.");
    } else if (std::abs(exact.value) < 2 * kLeastNormal) {
        reasons.emplace_back("The result is below 2^-126, and the SFPU has no denormals.");
    } else {
        reasons.push_back(fmt::format("SFPMAD keeps only 3 bits below the last place, and gives {} in float32.",
                                      value_of(in_register)));
    }
}

}  // namespace

std::string_view name_of(BinaryOp op) { return std::array{"add", "sub", "mul"}[static_cast<size_t>(op)]; }

char symbol_of(BinaryOp op) { return "+-*"[static_cast<size_t>(op)]; }

unsigned phases_of(MathFidelity fidelity) { return std::max(static_cast<unsigned>(fidelity), 1U); }

std::string_view name_of(MathFidelity fidelity) {
    return std::array{"LoFi", "HiFi2", "HiFi3", "HiFi4"}[phases_of(fidelity) - 1];
}

Real exact_result(const Arithmetic& operation) {
    const double a = value_of(operation.a);
    const double b = value_of(addend_of(operation));
    const bool multiply = operation.op == BinaryOp::Multiply;
    if (operation.dest == 0) {
        return multiply ? Real{a * b} : exact_sum(a, b);
    }
    Exact sum(multiply ? a * b : a);
    sum += multiply ? 0 : b;
    return (sum += value_of(operation.dest)).real();
}

Number ieee_result(const Arithmetic& operation) {
    return nearest_even(exact_result(operation), encoding_of(operation.width));
}

Number fpu_result(const Arithmetic& operation) {
    const Arithmetic used = unpacked(operation);
    return {encoding_of(used.width), used.op == BinaryOp::Multiply
                                         ? fpu_multiply(used.a, used.b, used.dest, used.width, phases_of(used.fidelity))
                                         : fpu_add(used.a, addend_of(used), used.dest, used.width)};
}

Number sfpu_result(const Arithmetic& operation, StoreRounding rounding) {
    const uint32_t result = sfpu_binary(operation.op, operation.a, operation.b, operation.width, rounding);
    return {
        encoding_of(operation.width),
        operation.dest == 0 ? result : sfpu_binary(BinaryOp::Add, operation.dest, result, operation.width, rounding)};
}

std::pair<double, double> slices_of(uint32_t a, uint32_t b, unsigned phase) {
    return {phase % 2 == 0 ? top_bits(a, 5) : top_bits(a, 10) - top_bits(a, 5),
            phase / 2 == 0 ? top_bits(b, 7) : fpu_value(b) - top_bits(b, 7)};
}

std::vector<Phase> phases_of(const Arithmetic& operation) {
    const Arithmetic used = unpacked(operation);
    std::vector<Phase> phases;
    uint32_t dest = used.dest;
    for (unsigned index = 0; used.op == BinaryOp::Multiply && index < phases_of(used.fidelity); ++index) {
        const auto [a, b] = slices_of(used.a, used.b, index);
        const Real exact = exact_sum(fpu_value(dest), a * b);
        dest = fpu_multiply(used.a, used.b, used.dest, used.width, index + 1);
        phases.push_back({a, b, exact, {encoding_of(used.width), dest}});
    }
    return phases;
}

std::string to_string(const Phase& phase) {
    return fmt::format("adds {} * {}, making {}; DEST keeps {}, {}", phase.a, phase.b, value_text(phase.exact),
                       to_string(phase.kept), error_text(phase.exact, phase.kept));
}

Reasons conversion_reasons(const Real& exact, const Number& kept) {
    const Number ieee = nearest_even(exact, kept.encoding);
    if (same_result(ieee.bits, kept.bits)) {
        return {};
    }
    if (std::isnan(exact.value)) {
        return {fmt::format("NaN becomes {} here.", value_text(kept))};
    }
    if (exact.value == 0) {
        return {"-0 becomes +0 here."};
    }
    if (kept.value() == 0 && std::abs(exact.value) < kLeastNormal) {
        return {fmt::format("{} is below 2^-126, and is flushed to zero.", value_text(exact))};
    }
    if (std::abs(kept.value()) < std::abs(exact.value)) {
        return {
            fmt::format("{} is cut to {}, towards zero, and not rounded.", value_text(exact), name_of(kept.encoding))};
    }
    if (is_tie(exact, kept.encoding)) {
        return {fmt::format("{} lies halfway between {} and {}, and the tie goes away from zero, not to even.",
                            exact.value, ieee.value(), kept.value())};
    }
    return {};
}

Reasons fpu_reasons(const Arithmetic& operation) {
    const Number kept = fpu_result(operation);
    Reasons reasons;
    if (same_result(kept.bits, ieee_result(operation).bits)) {
        return reasons;
    }
    const Arithmetic used = unpacked(operation);
    add_fpu_operand_reasons(operation, used, reasons);
    if (exponent_of(used.dest) == kMaxExponent) {
        reasons.push_back(fmt::format("The FPU takes what is in DEST for the number {}.", fpu_value(used.dest)));
    }
    if (used.op == BinaryOp::Multiply) {
        add_product_reasons(used, kept, reasons);
    } else {
        add_sum_reasons(used, kept, reasons);
    }
    if (reasons.empty() && kept.bits == 0) {
        reasons.emplace_back("The FPU never gives -0, or a denormal.");
    }
    return reasons;
}

Reasons sfpu_reasons(const Arithmetic& operation, StoreRounding rounding) {
    const Number kept = sfpu_result(operation, rounding);
    Reasons reasons;
    if (same_result(kept.bits, ieee_result(operation).bits)) {
        return reasons;
    }
    add_denormal_reasons(operation, reasons);
    const uint32_t in_register = sfpu_binary(operation.op, operation.a, operation.b, DestWidth::Bits32, rounding);
    add_register_reason(operation, in_register, reasons);
    const Real held{value_of(in_register)};
    if (is_nan(in_register) && kept.bits == 0) {
        reasons.emplace_back("With 16-bit DEST the routine gives 0 if either operand is 0, even for infinity or NaN.");
    } else if (!same_result(nearest_even(held, kept.encoding).bits, kept.bits)) {
        reasons.push_back(fmt::format(
            "The SFPU computes {} in float32, and its store to 16-bit DEST cuts off the rest.", held.value));
    } else if (reasons.empty()) {
        reasons.push_back(fmt::format(
            "The result is rounded twice: to {} in float32, which is a tie, and then to even.", held.value));
    }
    return reasons;
}

}  // namespace tensim::explain
