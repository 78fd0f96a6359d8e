// Conversions between SFPI's types that change bits.
#pragma once

#include "tensim/vector/operators.h"

namespace sfpi {

enum class RoundMode { NearestAway, Nearest = NearestAway, NearestStochastic, Zero };

namespace impl_ {

TENSIM_API vSMag int_to_smag(vInt value) { return vSMag(apply(Op::SwapSignMagnitude, value)); }

// Unlike the instruction, it makes -0 zero.
TENSIM_API vInt smag_to_int(vSMag value) {
    const vBool negative(apply(Op::SignMask, value));
    return apply(Op::Select, negative, 0 - (value & 0x7FFF'FFFF), value);
}

template <typename... Shift>
TENSIM_API sfpu_t round(vVal value, unsigned target, RoundMode mode, Shift... shift) {
    return {issue(Op::Round, target | static_cast<unsigned>(mode) << 4, value.handle, shift.handle...)};
}

// SFPSTOCHRND's mode for a type is its place in this list.
template <typename T, typename... Targets>
constexpr unsigned kPlaceOf = [] {
    unsigned place = 0;
    (void)((std::is_same_v<T, Targets> || (++place, false)) || ...);
    return place;
}();

template <typename T>
constexpr unsigned kRoundingTo = kPlaceOf<T, vFloat16a, vFloat16b, vUInt8, vSMag8, void, void, vUInt16, vSMag16>;

}  // namespace impl_

template <impl_::Vector To, impl_::Vector From>
TENSIM_API To convert(From value, RoundMode round = RoundMode::NearestStochastic) {
    using impl_::Kind;
    if constexpr (std::is_same_v<From, To>) {
        return value;
    } else if constexpr (From::kKind == Kind::Float) {
        static_assert(impl_::kRoundingTo<To> < 8, "a vFloat converts only to a type of 16 or 8 bits");
        return To(impl_::round(value, impl_::kRoundingTo<To>, round));
    } else if constexpr (From::kKind == Kind::Signed) {
        return convert<To>(impl_::int_to_smag(value), round);
    } else if constexpr (To::kKind == Kind::Float) {
        static_assert(From::kKind != Kind::Unsigned, "a vUInt does not convert; use as<vMag> or as<vInt> first");
        tensim::refuse_if(round == RoundMode::Zero, "a conversion of an integer that rounds toward zero");
        const vFloat wide(impl_::sfpu_t{impl_::issue(impl_::Op::ToFloat, round != RoundMode::Nearest, value.handle)});
        return convert<To>(wide, round);
    } else if constexpr (From::kKind == Kind::SignMagnitude && std::is_same_v<To, vInt>) {
        return impl_::smag_to_int(value);
    } else {
        static_assert(From::kKind == Kind::Magnitude && (std::is_same_v<To, vInt> || std::is_same_v<To, vSMag>),
                      "SFPI has no such conversion");
        return as<To>(value);
    }
}

// These take sign and magnitude, whatever their names say.
TENSIM_API vUInt int32_to_uint8(vInt in, vUInt descale, RoundMode rounding = RoundMode::NearestStochastic) {
    return impl_::round(in, SFPSTOCHRND_MOD1_INT32_TO_UINT8, rounding, descale);
}

TENSIM_API vInt int32_to_int8(vInt in, vUInt descale, RoundMode rounding = RoundMode::NearestStochastic) {
    return impl_::round(in, SFPSTOCHRND_MOD1_INT32_TO_INT8, rounding, descale);
}

}  // namespace sfpi
