#include "sim/numerics/half_tile.hpp"

#include "sim/numerics/fpu.hpp"
#include "sim/numerics/packing.hpp"
#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/half_tile.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {
namespace halves {

using Whole = hn::ScalableTag<int16_t>;

constexpr size_t kWords = hn::MaxLanes(Tag());
constexpr size_t kHalves = hn::MaxLanes(Whole());

HWY_INLINE auto load(const HalfTile& tile, size_t i) {
    return hn::Load(Whole(), reinterpret_cast<const int16_t*>(&tile.lanes[i]));
}
HWY_INLINE void store(hn::Vec<Whole> value, HalfTile& tile, size_t i) {
    hn::Store(value, Whole(), reinterpret_cast<int16_t*>(&tile.lanes[i]));
}
HWY_INLINE auto all(int value) { return hn::Set(Whole(), static_cast<int16_t>(value)); }
HWY_INLINE auto is_tiny(hn::Vec<Whole> value) { return hn::Eq(hn::And(value, all(kInfinity >> 16)), all(0)); }

}  // namespace halves

void widen_halves(const HalfTile& from, uint32_t* lanes) {
    for (size_t i = 0; i < kTileValues; i += halves::kWords) {
        hn::Store(load_lanes(&from.lanes[i]), Tag(), reinterpret_cast<int32_t*>(lanes + i));
    }
}

bool narrow_lanes(const uint32_t* lanes, HalfTile& to) {
    const hn::Rebind<int16_t, Tag> half;
    Vec any = splat(0);
    for (size_t i = 0; i < kTileValues; i += halves::kWords) {
        const Vec value = load_lanes(lanes + i);
        any = hn::Or(any, value);
        hn::Store(hn::DemoteTo(half, hn::ShiftRight<16>(value)), half, reinterpret_cast<int16_t*>(&to.lanes[i]));
    }
    return hn::AllTrue(Tag(), is_zero(masked(any, ~kBf16Mask)));
}

void unpack_halves(const uint8_t* stored, HalfTile& source) {
    HWY_UNROLL(8)
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        halves::store(hn::LoadU(halves::Whole(), reinterpret_cast<const int16_t*>(stored) + i), source, i);
    }
}

void pack_halves(const HalfTile& dest, uint8_t* stored) {
    using halves::all;
    const hn::RebindToUnsigned<halves::Whole> as_bits;
    HWY_UNROLL(4)
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        const auto value = halves::load(dest, i);
        const auto no_nan = hn::Min(hn::BitCast(as_bits, hn::Min(value, all(kInfinity >> 16))),
                                    hn::BitCast(as_bits, all((kSignBit | kInfinity) >> 16)));
        hn::StoreU(hn::IfThenZeroElse(halves::is_tiny(value), hn::BitCast(halves::Whole(), no_nan)), halves::Whole(),
                   reinterpret_cast<int16_t*>(stored) + i);
    }
}

void move_halves(const HalfTile& a, bool keep_denormals, HalfTile& dest) {
    if (keep_denormals) {
        unpack_halves(reinterpret_cast<const uint8_t*>(a.lanes.data()), dest);
        return;
    }
    HWY_UNROLL(4)
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        const auto value = halves::load(a, i);
        halves::store(hn::IfThenZeroElse(halves::is_tiny(value), value), dest, i);
    }
}

bool has_moderate_halves(const HalfTile& tile) {
    using halves::all;
    constexpr int kLeast = 65 << 7;
    constexpr int kEnd = 190 << 7;
    auto least = all(0x7FFF);
    auto most = all(0);
    HWY_UNROLL(4)
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        const auto magnitude = hn::And(halves::load(tile, i), all(0x7FFF));
        least = hn::Min(least, hn::And(hn::Sub(magnitude, all(1)), all(0x7FFF)));
        most = hn::Max(most, magnitude);
    }
    return hn::AllFalse(halves::Whole(), hn::Or(hn::Lt(least, all(kLeast - 1)), hn::Gt(most, all(kEnd - 1))));
}

#if HWY_TARGET == HWY_SCALAR

void combine_halves(BinaryOp op, StoreRounding rounding, const HalfTile& a, const HalfTile& b, HalfTile& dest) {
    for (size_t i = 0; i < kTileValues; ++i) {
        const uint32_t result = numerics::sfpu_binary(op, numerics::unpack_bf16(a.lanes[i]),
                                                      numerics::unpack_bf16(b.lanes[i]), DestWidth::Bits16, rounding);
        dest.lanes[i] = static_cast<uint16_t>(result >> 16);
    }
}

void add_halves(const HalfTile& a, const HalfTile& b, bool subtracts, HalfTile& dest) {
    for (size_t i = 0; i < kTileValues; ++i) {
        const uint32_t other = numerics::unpack_bf16(b.lanes[i]) ^ (subtracts ? kSignBit : 0);
        const uint32_t sum = numerics::fpu_add(numerics::unpack_bf16(a.lanes[i]), other, 0, DestWidth::Bits16);
        dest.lanes[i] = static_cast<uint16_t>(sum >> 16);
    }
}

#else

template <typename Function>
HWY_INLINE void combine_as_floats(const HalfTile& a, const HalfTile& b, bool rounds, HalfTile& dest,
                                  Function function) {
    const Vec lowest = splat(rounds ? 1 : 0);
    const Vec under_half = splat(rounds ? 0x7FFF : 0);
    const auto result_of = [&](Vec x, Vec y) HWY_ATTR {
        const Vec exact = hn::BitCast(Tag(), function(as_float(x), as_float(y)));
        return hn::Add(hn::Add(exact, under_half), hn::And(hn::ShiftRight<16>(exact), lowest));
    };
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        const Vec x = as_words(halves::load(a, i));
        const Vec y = as_words(halves::load(b, i));
        halves::store(high_halves(result_of(hn::ShiftLeft<16>(x), hn::ShiftLeft<16>(y)),
                                  result_of(masked(x, kBf16Mask), masked(y, kBf16Mask))),
                      dest, i);
    }
}

// Each is a multiply-add, as on the card, and that settles the sign of a zero.
void combine_halves(BinaryOp op, StoreRounding rounding, const HalfTile& a, const HalfTile& b, HalfTile& dest) {
    if (op == BinaryOp::Multiply) {
        const auto zero = hn::Zero(FloatTag());
        combine_as_floats(a, b, true, dest, [&](auto x, auto y) HWY_ATTR { return hn::MulAdd(x, y, zero); });
    } else {
        const auto sign = hn::Set(FloatTag(), op == BinaryOp::Add ? 1.0F : -1.0F);
        combine_as_floats(a, b, rounding == StoreRounding::NearestEven, dest,
                          [&](auto x, auto y) HWY_ATTR { return hn::MulAdd(sign, y, x); });
    }
}

// Adding to a large float rounds both operands to the larger one's 11 bits, and a factor takes their ties away from
// zero. Returns false, with nothing useful in `dest`, if a sum is near either end of the range.
bool add_as_floats(const HalfTile& a, const HalfTile& b, bool subtracts, HalfTile& dest) {
    const auto of_a = as_float(splat(kOne + 0x80));
    const auto of_b = subtracts ? hn::Neg(of_a) : of_a;
    const auto sum_of = [&](Vec x, Vec y, Vec large) HWY_ATTR {
        const auto sum = hn::MulAdd(as_float(y), of_b, hn::MulAdd(as_float(x), of_a, as_float(large)));
        return hn::Add(hn::BitCast(Tag(), hn::Sub(sum, as_float(large))), splat(0x8000));
    };
    auto least = as_unsigned(pairs(-1));
    Pairs most = pairs(0);
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        const Pairs x = halves::load(a, i);
        const Pairs y = halves::load(b, i);
        const Pairs larger = hn::Max(hn::And(x, pairs(0x7FFF)), hn::And(y, pairs(0x7FFF)));
        least = hn::Min(least, as_unsigned(hn::Sub(larger, pairs(1))));
        most = hn::Max(most, larger);
        const Vec large = as_words(hn::Add(hn::And(larger, pairs(0x7F80)), pairs(13 << 7 | 1 << 6)));
        const auto first = [](Vec both) HWY_ATTR { return hn::ShiftLeft<16>(both); };
        const auto second = [](Vec both) HWY_ATTR { return masked(both, kBf16Mask); };
        halves::store(high_halves(sum_of(first(as_words(x)), first(as_words(y)), first(large)),
                                  sum_of(second(as_words(x)), second(as_words(y)), second(large))),
                      dest, i);
    }
    return hn::AllFalse(UnsignedPairTag(), hn::Lt(least, as_unsigned(pairs(20 << 7)))) &&
           hn::AllFalse(PairTag(), hn::Gt(most, pairs(230 << 7)));
}

// The smaller operand is rounded to the larger one's 11 bits, by a multiplication whose ties go up.
void add_halves(const HalfTile& a, const HalfTile& b, bool subtracts, HalfTile& dest) {
    if (add_as_floats(a, b, subtracts, dest)) {
        return;
    }
    const auto significands_of = [](Pairs magnitude) HWY_ATTR {
        return hn::IfThenElseZero(hn::Gt(magnitude, pairs(0x7F)), hn::OrAnd(pairs(0x80), magnitude, pairs(0x7F)));
    };
    const Pairs flip = pairs(subtracts ? -0x8000 : 0);
    for (size_t i = 0; i < kTileValues; i += halves::kHalves) {
        const Pairs x = halves::load(a, i);
        const Pairs y = hn::Xor(halves::load(b, i), flip);
        const Pairs size_of_x = hn::And(x, pairs(0x7FFF));
        const Pairs size_of_y = hn::And(y, pairs(0x7FFF));
        const Pairs larger = hn::Max(size_of_x, size_of_y);
        const Pairs smaller = hn::Min(size_of_x, size_of_y);
        const Pairs exponent = hn::ShiftRight<7>(larger);
        const Pairs aligned = hn::MulFixedPoint15(hn::ShiftLeft<4>(significands_of(smaller)),
                                                  scale_for<14>(hn::ShiftRight<7>(smaller), exponent));
        const Pairs sum = hn::Add(hn::ShiftLeft<3>(significands_of(larger)), signed_like(aligned, hn::Xor(x, y)));
        halves::store(rounded_into_dest(hn::IfThenElse(hn::Gt(size_of_y, size_of_x), y, x), sum, exponent), dest, i);
    }
}

#endif

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(widen_halves);
HWY_EXPORT(narrow_lanes);
HWY_EXPORT(unpack_halves);
HWY_EXPORT(pack_halves);
HWY_EXPORT(move_halves);
HWY_EXPORT(add_halves);
HWY_EXPORT(has_moderate_halves);
HWY_EXPORT(combine_halves);

void widen(const HalfTile& halves, uint32_t* lanes) { HWY_DYNAMIC_DISPATCH(widen_halves)(halves, lanes); }

bool narrow(const uint32_t* lanes, HalfTile& halves) { return HWY_DYNAMIC_DISPATCH(narrow_lanes)(lanes, halves); }

void unpack_bf16_tile(const uint8_t* stored, HalfTile& source) { HWY_DYNAMIC_DISPATCH(unpack_halves)(stored, source); }

void pack_bf16_tile(const HalfTile& dest, uint8_t* stored) { HWY_DYNAMIC_DISPATCH(pack_halves)(dest, stored); }

void fpu_move_tile(const HalfTile& a, bool keep_denormals, HalfTile& dest) {
    HWY_DYNAMIC_DISPATCH(move_halves)(a, keep_denormals, dest);
}

void fpu_add_tile(const HalfTile& a, const HalfTile& b, bool subtracts, HalfTile& dest) {
    HWY_DYNAMIC_DISPATCH(add_halves)(a, b, subtracts, dest);
}

bool is_moderate(const HalfTile& tile) { return HWY_DYNAMIC_DISPATCH(has_moderate_halves)(tile); }

void sfpu_moderate_tile(BinaryOp op, StoreRounding rounding, const HalfTile& a, const HalfTile& b, HalfTile& dest) {
    HWY_DYNAMIC_DISPATCH(combine_halves)(op, rounding, a, b, dest);
}

}  // namespace tensim::numerics
#endif
