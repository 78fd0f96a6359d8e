#include "sim/explain/reasons.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "sim/explain/routine.hpp"

namespace tensim::explain {
namespace {

int code_bits_of(const Number& number) { return number.encoding == Encoding::Block8 ? 8 : 4; }

// The exponent of a step of one in a code of that many bits.
int step_of(const Number& number, int code_bits) {
    return (number.block >> 8) - numerics::kExponentBias - code_bits + 2;
}

}  // namespace

std::optional<MathFidelity> fidelity_of(const TileOpIssued& issued) {
    unsigned phases = 0;
    if (const auto* product = std::get_if<tensix::FpuProduct>(&issued.op)) {
        phases = product->mode.phases;
    } else if (const auto* op = std::get_if<tensix::FpuBinary>(&issued.op);
               op != nullptr && op->mode.op == BinaryOp::Multiply) {
        phases = op->mode.phases;
    }
    if (phases == 0) {
        return std::nullopt;
    }
    return static_cast<MathFidelity>(phases == 1 ? 0 : phases);
}

Exact left_out_by(const Stage& stage, MathFidelity fidelity) {
    Exact rest;
    for (const Term& term : stage.recipe.terms) {
        if (term.second == Term::kNone) {
            continue;
        }
        const uint32_t a = numerics::flush_keeping_sign(stage.operands[term.first].bits);
        const uint32_t b = numerics::flush_keeping_sign(stage.operands[term.second].bits);
        rest += value_of(a) * value_of(b);
        for (unsigned phase = 0; phase < phases_of(fidelity); ++phase) {
            const auto [a_slice, b_slice] = slices_of(a, b, phase);
            rest += -a_slice * b_slice;
        }
    }
    return rest;
}

Reasons sum_reasons(const LongSum& sum) {
    constexpr std::array<std::string_view, 4> kUnused{
        "all but the top 5 bits of SrcA and 7 of SrcB", "all but the top 10 bits of SrcA and 7 of SrcB",
        "the 11th bit of SrcA, and the product of the low slices", "the 11th bit of SrcA"};
    const Encoding encoding = sum.kept.encoding;
    if (!std::isfinite(nearest_even(sum.multiplied, encoding).value()) || !std::isfinite(sum.kept.value())) {
        return {fmt::format("An operand or a partial result is not finite{}.",
                            sum.dots_in ? ", and the FPU takes that for a number from 2^128 up" : "")};
    }
    Reasons reasons;
    if (sum.multiplied.value != sum.exact.value) {
        reasons.push_back(fmt::format("{} leaves out {}. That alone gives {}, {:+.4g} ulp.", name_of(sum.fidelity),
                                      kUnused[phases_of(sum.fidelity) - 1], sum.multiplied.value,
                                      ulps_between(sum.exact.value, sum.multiplied.value, encoding)));
    }
    if (nearest_even(sum.multiplied, encoding).bits == sum.kept.bits) {
        return reasons;
    }
    reasons.push_back(sum.dots_in ? fmt::format("The FPU rounds each product to 12 bits of the largest of eight, and "
                                                "the running sum to {} in each phase of every 16 products.",
                                                name_of(*sum.dots_in))
                                  : "Each inexact stage rounds the running result, and their errors add up.");
    constexpr double kLeastNormal = std::numeric_limits<float>::min();
    constexpr double kNoticeableUlps = 1.0 / 32;
    if (sum.multiplied.value != 0 &&
        ulps_between(sum.multiplied.value, sum.multiplied.value + kLeastNormal, encoding) >= kNoticeableUlps) {
        reasons.emplace_back("Partial products and sums below 2^-126 are flushed to zero, which counts at this size.");
    }
    return reasons;
}

std::optional<Number> nearest_in_block(const Real& exact, const Number& kept) {
    const auto shared = static_cast<uint8_t>(kept.block >> 8);
    const int code_bits = code_bits_of(kept);
    if (!std::isfinite(exact.value) || shared < code_bits || shared == numerics::kMaxExponent) {
        return std::nullopt;
    }
    const uint32_t sign = 1U << (code_bits - 1);
    const double steps = std::nearbyint(std::ldexp(std::abs(exact.value), -step_of(kept, code_bits)));
    const auto size = static_cast<uint32_t>(std::min(steps, sign - 1.0));
    return stored_number(kept.encoding, size != 0 && exact.value < 0 ? size | sign : size, shared);
}

Reasons block_reasons(numerics::PackRounding rounding, const Number& kept) {
    const std::string first =
        rounding == numerics::PackRounding::None
            ? "cuts a to 8 bits"
            : fmt::format("rounds a to {} bits", rounding == numerics::PackRounding::SixBits ? 7 : 8);
    Reasons reasons{fmt::format("The packer {}, and rounds that to a multiple of 2^{}, with ties away from zero.",
                                first, step_of(kept, 8))};
    if (kept.encoding == Encoding::Block4) {
        reasons.push_back(fmt::format("For bfloat4_b it then cuts that to a multiple of 2^{}.", step_of(kept, 4)));
    }
    return reasons;
}

Reasons routine_reasons(const Stage& stage, const Real& exact) {
    const Encoding encoding = stage.kept.encoding;
    const uint32_t ieee = nearest_even(exact, encoding).bits;
    if (same_result(ieee, stage.kept.bits)) {
        return {};
    }
    const Real held{value_of(stage.primitives[before_last_rounding(stage)].bits)};
    Reasons reasons = conversion_reasons(held, stage.kept);
    if (same_result(nearest_even(held, encoding).bits, ieee)) {
        return reasons;
    }
    const bool ordinary = std::isnormal(static_cast<float>(exact.value)) && std::isnormal(held.value);
    reasons.insert(reasons.begin(),
                   ordinary
                       ? fmt::format("The routine approximates: before its last rounding it has {}, {:+.4g} ulp.",
                                     held.value, ulps_between(exact.value, held.value, encoding))
                       : fmt::format("The routine gives {} here, and does not follow IEEE at the ends of its range.",
                                     value_text(held)));
    return reasons;
}

}  // namespace tensim::explain
