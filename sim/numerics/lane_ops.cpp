#include "sim/numerics/lane_ops.hpp"

#include <utility>

#include "sim/numerics/call_site.hpp"
#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/lane_ops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

// The compiler vectorises the simple primitives from their scalar form.
template <LaneOp kOp>
HWY_INLINE void apply_to_row(const uint32_t* HWY_RESTRICT a, const uint32_t* HWY_RESTRICT b,
                             const uint32_t* HWY_RESTRICT c, uint32_t* HWY_RESTRICT out) {
    if constexpr (kOp == LaneOp::MultiplyAdd || kOp == LaneOp::Multiply) {
        for (size_t i = 0; i < kSfpuLanes; i += hn::MaxLanes(Tag())) {
            const Vec x = hn::Load(Tag(), reinterpret_cast<const int32_t*>(a + i));
            const Vec y = hn::Load(Tag(), reinterpret_cast<const int32_t*>(b + i));
            const Vec z = hn::Load(Tag(), reinterpret_cast<const int32_t*>(c + i));
            hn::Store(kOp == LaneOp::Multiply ? sfpu::multiply(x, y) : sfpu::multiply_add(x, y, z), Tag(),
                      reinterpret_cast<int32_t*>(out + i));
        }
    } else {
#pragma GCC unroll 1
        for (size_t i = 0; i < kSfpuLanes; ++i) {
            out[i] = apply(kOp, a[i], b[i], c[i]);
        }
    }
}

template <LaneOp kOp>
void apply_to_rows(const std::array<LaneSpan, 3>& operands, size_t count, uint32_t* out) {
    const auto [a, b, c] = operands;
    for (size_t i = 0; i < count; i += kSfpuLanes) {
        apply_to_row<kOp>(a.lanes + (a.uniform ? 0 : i), b.lanes + (b.uniform ? 0 : i), c.lanes + (c.uniform ? 0 : i),
                          out + i);
    }
}

template <size_t... kOps>
constexpr auto row_functions(std::index_sequence<kOps...> /*ops*/) {
    return std::array{&apply_to_rows<static_cast<LaneOp>(kOps)>...};
}

void apply_op(LaneOp op, const std::array<LaneSpan, 3>& operands, size_t count, uint32_t* out) {
    static constexpr auto kFunctions = row_functions(std::make_index_sequence<static_cast<size_t>(LaneOp::Count)>());
    call_via<64>(static_cast<size_t>(op), kFunctions[static_cast<size_t>(op)], operands, count, out);
}

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(apply_op);

void apply_to_lanes(LaneOp op, const std::array<LaneSpan, 3>& operands, size_t count, uint32_t* out) {
    HWY_DYNAMIC_DISPATCH(apply_op)(op, operands, count, out);
}

LaneOpFacts facts_of(LaneOp op) {
    switch (op) {
        case LaneOp::MultiplyAdd: return {"SFPMAD", 3};
        case LaneOp::Multiply: return {"SFPMUL", 2};
        case LaneOp::Negate: return {"SFPMOV (negate)", 1};
        case LaneOp::AbsFloat: return {"SFPABS", 1};
        case LaneOp::ApproxReciprocal: return {"SFPARECIP", 1};
        case LaneOp::Min: return {"SFPSWAP (min)", 2};
        case LaneOp::Max: return {"SFPSWAP (max)", 2};
        case LaneOp::Exponent: return {"SFPEXEXP", 2};
        case LaneOp::Mantissa: return {"SFPEXMAN", 2};
        case LaneOp::SetSign: return {"SFPSETSGN", 2};
        case LaneOp::SetExponent: return {"SFPSETEXP", 2};
        case LaneOp::AddExponent: return {"SFPDIVP2", 2};
        case LaneOp::SetMantissa: return {"SFPSETMAN", 2};
        case LaneOp::RoundToBf16: return {"SFPSTOCHRND (to bfloat16)", 1};
        case LaneOp::RoundToInteger: return {"SFPSTOCHRND (to integer)", 3};
        case LaneOp::SignMagnitudeToFloat: return {"SFPCAST (to float)", 1};
        case LaneOp::SwapSignMagnitude: return {"SFPCAST (sign and magnitude)", 1};
        case LaneOp::IntAdd: return {"SFPIADD", 2};
        case LaneOp::IntSubtract: return {"SFPIADD (subtract)", 2};
        case LaneOp::IntAbs: return {"SFPABS (integer)", 1};
        case LaneOp::Multiply23Low: return {"SFPMUL24", 2};
        case LaneOp::Multiply23High: return {"SFPMUL24 (high)", 2};
        case LaneOp::And: return {"SFPAND", 2};
        case LaneOp::Or: return {"SFPOR", 2};
        case LaneOp::Xor: return {"SFPXOR", 2};
        case LaneOp::Shift: return {"SFPSHFT", 2};
        case LaneOp::ShiftArithmetic: return {"SFPSHFT (arithmetic)", 2};
        case LaneOp::LeadingZeros: return {"SFPLZ", 1};
        case LaneOp::Greater: return {"SFPGT", 2};
        case LaneOp::Equal: return {"SFPSETCC (equal)", 2};
        case LaneOp::SignMask: return {"SFPSETCC (negative)", 1};
        case LaneOp::Select: return {"SFPMOV (predicated)", 3};
        case LaneOp::StoreBf16:
        case LaneOp::StoreFp32:
        case LaneOp::StoreRaw:
        case LaneOp::StoreUInt16: return {"SFPSTORE", 1};
        case LaneOp::LoadRaw:
        case LaneOp::LoadUInt16:
        case LaneOp::Count: break;
    }
    return {"SFPLOAD", 1};
}

}  // namespace tensim::numerics
#endif
