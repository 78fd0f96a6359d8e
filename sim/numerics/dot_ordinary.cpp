// As in dot_tile.cpp, a word holds two 16-bit numbers, which belong to adjacent rows of DEST. With no extreme value, a
// product's exponent fits in a byte, and the host's floats can do the aligning and adding exactly.
#include "sim/numerics/dot_ordinary.hpp"

#include <span>

#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/dot_ordinary.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/paired_faces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR  // Its single lane cannot be split.

bool ordinary_product(const ProductMode& /*mode*/, const HalfTile& /*a*/, const HalfTile& /*b*/, Tile& /*dest*/) {
    return false;
}

#else

namespace ordinary {

using ByteTag = hn::Repartition<uint8_t, Tag>;

// A source's exponent is kept as 64 to 127, so only a product with a zero has less than 128.
constexpr int kLowering = kLeastOrdinaryExponent - 64;
static_assert(kMostOrdinaryExponent - kLowering == 127);

// No sum of ordinary products has a bit below the first, and adding them to the second cannot overflow.
constexpr uint32_t kLeastDestExponent = 2 * kLeastOrdinaryExponent - kExponentBias - 12 - 10;
constexpr uint32_t kMostDestExponent = 230;

template <typename Field>
struct Fields {
    Field exponent;  // In both bytes.
    Field high;      // Signed, as in dot_tile.cpp.
    Field low;       // SrcB's is a single bit, so it is 1, 0 or -1.
};

using FieldsOfA = Fields<Words<kFaceValues> >;
using FieldsOfB = Fields<PairedFace>;

struct HalfSums {
    Words<kFaceValues> scale;  // A float with the exponent of the first phase, or zero. Not paired.
    std::array<PairedFace, 4> phase;
};

using Sums = std::array<HalfSums, 2>;

HWY_INLINE auto as_bytes(Pairs value) { return hn::BitCast(ByteTag(), value); }

HWY_INLINE Pairs times_sign(Pairs value, Pairs sign) {
#if HWY_TARGET == HWY_AVX2  // It spares the multiplier, which sets the pace.
    return Pairs{_mm256_sign_epi16(value.raw, sign.raw)};  // NOLINT(portability-simd-intrinsics)
#else
    return hn::Mul(value, sign);
#endif
}

bool is_ordinary(const HalfTile& tile) {
    Pairs least = pairs(0xFF);
    Pairs most = pairs(0);
    for (size_t i = 0; i < kTileValues; i += 2 * kLanes) {
        const Pairs exponent = exponents_of(hn::Load(PairTag(), reinterpret_cast<const int16_t*>(&tile.lanes[i])));
        least = hn::Min(least, hn::And(hn::Sub(exponent, pairs(1)), pairs(0xFF)));
        most = hn::Max(most, exponent);
    }
    return hn::AllFalse(PairTag(), hn::Or(hn::Lt(least, pairs(kLeastOrdinaryExponent - 1)),
                                          hn::Gt(most, pairs(kMostOrdinaryExponent))));
}

bool is_ordinary(const Tile& dest) {
    Vec least = splat(~kSignBit);
    Vec most = splat(0);
    Vec all = splat(0);
    for (size_t i = 0; i < kTileValues; i += kLanes) {
        const Vec magnitude = magnitudes(load_lanes(&dest.lanes[i]));
        least = hn::Min(least, magnitudes(hn::Sub(magnitude, splat(1))));
        most = hn::Max(most, magnitude);
        all = hn::Or(all, magnitude);
    }
    const Mask outside =
        hn::Or(hn::Lt(least, splat((kLeastDestExponent << 23) - 1)), hn::Gt(most, splat(kMostDestExponent << 23)));
    return hn::AllTrue(Tag(), hn::AndNot(outside, is_zero(masked(all, ~kBf16Mask))));
}

template <typename Split>
HWY_FLATTEN void split_face(const uint16_t* face, Split& fields) {
    constexpr bool kSourceA = std::is_same_v<Split, FieldsOfA>;
    for (size_t i = 0; i < fields.high.at.size(); i += kLanes) {
        const Vec first = load_lanes(face + (kSourceA ? i : first_lane_of(i)));
        const Pairs value = high_halves(first, kSourceA ? first : load_lanes(face + first_lane_of(i) + kFaceSide));
        const Pairs exponent = surplus(exponents_of(value), pairs(kLowering));
        const Pairs sign = unless_zero(exponent, hn::Or(hn::ShiftRight<15>(value), pairs(1)));
        const Pairs high = hn::OrAnd(pairs(0x4000 + (kSourceA ? kNudge : 0)), hn::ShiftLeft<7>(value),
                                     pairs(kSourceA ? 0x3C00 : 0x3F00));
        const Pairs low =
            kSourceA ? hn::OrAnd(pairs(kNudge), hn::ShiftLeft<12>(value), pairs(0x7000)) : hn::And(value, pairs(1));
        store_pairs(hn::Or(exponent, hn::ShiftLeft<8>(exponent)), fields.exponent.at[i]);
        store_pairs(times_sign(high, sign), fields.high.at[i]);
        store_pairs(times_sign(low, sign), fields.low.at[i]);
    }
}

HWY_INLINE void store_scales(Pairs largest, size_t word, HalfSums& sums) {
    const Pairs exponent = hn::Add(hn::And(largest, pairs(0xFF)), pairs(2 * kLowering - kExponentBias));
    const Vec both = as_words(hn::And(hn::ShiftLeft<7>(exponent), hn::ShiftRight<15>(largest)));
    hn::Store(hn::ShiftLeft<16>(both), Tag(), &sums.scale.at[first_lane_of(word)]);
    hn::Store(masked(both, kBf16Mask), Tag(), &sums.scale.at[first_lane_of(word) + kFaceSide]);
}

template <unsigned kPhases>
HWY_INLINE void sum_products(const FieldsOfA& a, const FieldsOfB& b, size_t word, size_t half, HalfSums& sums) {
    const Factors factors(word, half);
    Pairs exponents[kHalf];
    auto largest = hn::Zero(ByteTag());
    HWY_UNROLL(8)
    for (size_t k = 0; k < kHalf; ++k) {
        exponents[k] = hn::Add(factors.of_a(a.exponent, k), factors.of_b(b.exponent, k));
        largest = hn::Max(largest, as_bytes(exponents[k]));
    }
    store_scales(hn::BitCast(PairTag(), largest), word, sums);

    // Each byte of `2^12 >> (largest - exponent)` is looked up by itself.
    alignas(16) static constexpr std::array<uint8_t, 16> kPowers{0, 1, 2, 4, 8, 16, 32, 64, 128};
    const auto powers = hn::LoadDup128(ByteTag(), kPowers.data());
    const auto too_small = hn::SaturatedSub(largest, as_bytes(pairs(5 << 8 | 13)));
    Pairs totals[4] = {pairs(0), pairs(0), pairs(0), pairs(0)};
    HWY_UNROLL(8)
    for (size_t k = 0; k < kHalf; ++k) {
        const Pairs scale =
            hn::BitCast(PairTag(), hn::TableLookupBytes(powers, hn::SaturatedSub(as_bytes(exponents[k]), too_small)));
        const Pairs low_scale = times_sign(hn::ShiftRight<1>(scale), factors.of_b(b.low, k));
        HWY_UNROLL(4)
        for (unsigned phase = 0; phase < kPhases; ++phase) {
            const Pairs slice = factors.of_a((phase & 1) != 0 ? a.low : a.high, k);
            const Pairs term = phase >= 2
                                   ? hn::MulFixedPoint15(slice, low_scale)
                                   : hn::MulFixedPoint15(hn::MulFixedPoint15(slice, factors.of_b(b.high, k)), scale);
            // It never saturates, but the compiler may not reorder it, which would spill registers.
            totals[phase] = k == 0 ? term : hn::SaturatedAdd(totals[phase], term);
        }
    }
    HWY_UNROLL(4)
    for (unsigned phase = 0; phase < kPhases; ++phase) {
        store_pairs(totals[phase], sums.phase[phase].at[word]);
    }
}

template <unsigned kPhases>
HWY_FLATTEN void sum_face(const FieldsOfA& a, const FieldsOfB& b, Sums& sums) {
    for (size_t half = 0; half < sums.size(); ++half) {
        for (size_t word = 0; word < kFaceValues / 2; word += kLanes) {
            sum_products<kPhases>(a, b, word, half, sums[half]);
        }
    }
}

// Adding to a large float rounds each term to the adder's last bit. No tie is left to the host: a quarter of their own
// last bit takes the sums up, and a factor takes DEST away from zero. `bias` stands for the first of a sum's two
// roundings, which adds 2^-14 of the adder's last bit.
HWY_FLATTEN void accumulate(const Sums& sums, unsigned phase, uint32_t* dest) {
    const uint32_t lowering = lowering_of(phase);
    const auto weight = as_float(splat((kExponentBias - 26 - lowering) << 23));
    const auto just_over_one = as_float(splat(kOne + 0x80));
    const Vec quarter = splat(0x4000);
    const auto add_row = [&](Vec first, Vec second, size_t lane) HWY_ATTR {
        const Vec first_scale = hn::Load(Tag(), &sums[0].scale.at[lane]);
        const Vec second_scale = hn::Load(Tag(), &sums[1].scale.at[lane]);
        const Vec old = load_lanes(dest + lane);
        const Vec exponent =
            hn::Max(hn::Sub(hn::Max(first_scale, second_scale), splat(lowering << 23)), masked(old, kInfinity));
        const auto large = as_float(hn::Add(exponent, splat(13 << 23 | 1 << 22)));
        const auto bias = as_float(hn::Add(exponent, splat((2 + lowering) << 23)));
        auto sum = hn::MulAdd(as_float(old), just_over_one, large);
        sum = hn::MulAdd(hn::MulAdd(hn::ConvertTo(FloatTag(), first), as_float(first_scale), bias), weight, sum);
        sum = hn::MulAdd(hn::MulAdd(hn::ConvertTo(FloatTag(), second), as_float(second_scale), bias), weight, sum);
        const Vec exact = hn::BitCast(Tag(), hn::Sub(sum, large));
        hn::Store(masked(hn::Add(exact, splat(0x8000)), kBf16Mask), Tag(), reinterpret_cast<int32_t*>(dest + lane));
    };
    const auto first_row = [&](Pairs both) HWY_ATTR { return hn::Or(hn::ShiftLeft<16>(as_words(both)), quarter); };
    const auto second_row = [&](Pairs both) HWY_ATTR { return as_words(hn::OddEven(both, as_pairs(quarter))); };
    for (size_t row = 0; row < kFaceValues / 2; row += kFaceSide) {
        for (size_t column = 0; column < kFaceSide; column += kLanes) {
            const Pairs first = load_pairs(sums[0].phase[phase].at[row + column]);
            const Pairs second = load_pairs(sums[1].phase[phase].at[row + column]);
            add_row(first_row(first), first_row(second), 2 * row + column);
            add_row(second_row(first), second_row(second), 2 * row + kFaceSide + column);
        }
    }
}

}  // namespace ordinary

bool ordinary_product(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest) {
    using ordinary::sum_face;
    if (!ordinary::is_ordinary(a) || !ordinary::is_ordinary(b) || !ordinary::is_ordinary(dest)) {
        return false;
    }
    std::array<ordinary::FieldsOfA, 4> a_faces;
    std::array<ordinary::FieldsOfB, 4> b_faces;
    for (size_t face = 0; face < a_faces.size(); ++face) {
        ordinary::split_face(&a.lanes[face * kFaceValues], a_faces[face]);
        ordinary::split_face(&b.lanes[face * kFaceValues], b_faces[face]);
    }
    const auto sum = std::array{sum_face<1>, sum_face<2>, sum_face<3>, sum_face<4>}[mode.phases - 1];
    std::array<ordinary::Sums, 2> sums;
    for (const FaceProduct& product : std::span(mode.products).first(mode.count)) {
        for (size_t k = 0; k < mode.depth; ++k) {
            sum(a_faces[product.a_faces[k]], b_faces[product.b_faces[k]], sums[k]);
        }
        for (unsigned phase = 0; phase < mode.phases; ++phase) {
            for (size_t k = 0; k < mode.depth; ++k) {
                ordinary::accumulate(sums[k], phase, &dest.lanes[product.dest_row * kFaceSide]);
            }
        }
    }
    return true;
}

#endif

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(ordinary_product);

bool fpu_ordinary_product(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest) {
    return mode.width == DestWidth::Bits16 && mode.rows == kFaceSide &&
           HWY_DYNAMIC_DISPATCH(ordinary_product)(mode, a, b, dest);
}

}  // namespace tensim::numerics
#endif
