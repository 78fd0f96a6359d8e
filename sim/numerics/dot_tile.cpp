// The vector form of `fpu_product_by_lane`. A word holds two 16-bit numbers, which belong to adjacent rows of DEST.
#include <cstring>
#include <span>
#include <type_traits>

#include "sim/numerics/dot_ordinary.hpp"
#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/dot_tile.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/paired_faces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR  // Its single lane cannot be split.

void product_of(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    fpu_product_by_lane(mode, a, b, dest);
}

void product_of(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest) {
    Tile wide_a;
    Tile wide_b;
    widen(a, wide_a.lanes.data());
    widen(b, wide_b.lanes.data());
    product_of(mode, wide_a, wide_b, dest);
}

#else

// Every exponent but zero's is raised by this, so that no product with a zero can be the largest of a live sum.
constexpr int16_t kExponentLift = 1024;

// The fields of a face's values. The slices carry the sign, and fill 15 bits. Those of SrcA have `kNudge` added.
// A value of SrcA serves both rows, so it fills a word.
template <typename Field>
struct Fields {
    Field exponent;
    Field sign;  // 1 or -1.
    Field high;
    Field low;
    bool fine;  // Whether any value has more bits than a bfloat16.
};

using FieldsOfA = Fields<Words<kFaceValues> >;
using FieldsOfB = Fields<PairedFace>;

// For one half of the dot products of a face: the exponents in the first phase, and the sums in each.
struct HalfSums {
    PairedFace exponent;
    std::array<PairedFace, 4> phase;
};

using Sums = std::array<HalfSums, 2>;

template <typename Value, typename Split>
HWY_FLATTEN void split_face(const Value* face, size_t words, Split& fields) {
    constexpr bool kSourceA = std::is_same_v<Split, FieldsOfA>;
    constexpr int kLowShift = kSourceA ? 12 : 14;
    constexpr int kAdded = kSourceA ? kNudge : 0;
    Vec all = splat(0);
    for (size_t i = 0; i < words; i += kLanes) {
        const Vec first = load_lanes(face + (kSourceA ? i : first_lane_of(i)));
        const Vec second = kSourceA ? first : load_lanes(face + first_lane_of(i) + kFaceSide);
        const Pairs top = high_halves(first, second);
        const Pairs exponent = exponents_of(top);
        const Pairs sign = unless_zero(exponent, hn::Or(hn::ShiftRight<15>(top), pairs(1)));
        const Pairs middle = high_halves(hn::ShiftLeft<kLowShift>(first), hn::ShiftLeft<kLowShift>(second));
        const Pairs high =
            hn::Or(hn::And(hn::ShiftLeft<7>(top), pairs(kSourceA ? 0x3C00 : 0x3F00)), pairs(0x4000 + kAdded));
        const Pairs low = hn::Or(hn::And(middle, pairs(kSourceA ? 0x7C00 : 0x7800)), pairs(kAdded));
        store_pairs(unless_zero(exponent, hn::Add(exponent, pairs(kExponentLift))), fields.exponent.at[i]);
        store_pairs(sign, fields.sign.at[i]);
        store_pairs(hn::Mul(sign, high), fields.high.at[i]);
        store_pairs(hn::Mul(sign, low), fields.low.at[i]);
        all = hn::Or(all, hn::Or(first, second));
    }
    fields.fine = sizeof(Value) == sizeof(uint32_t) && !hn::AllTrue(Tag(), is_zero(masked(all, ~kBf16Mask)));
}

// A rounding multiplication by a power of two aligns a product. The eighths that it has gained settle its ties
// away from zero. A fine value's low slice may be too small to gain any, and is given one.
template <unsigned kPhases, bool kFine>
HWY_INLINE void sum_products(const FieldsOfA& a, const FieldsOfB& b, size_t word, size_t half, HalfSums& sums) {
    const Factors factors(word, half);
    Pairs exponents[kHalf];
    Pairs largest = pairs(0);
    HWY_UNROLL(8)
    for (size_t k = 0; k < kHalf; ++k) {
        exponents[k] = hn::Add(factors.of_a(a.exponent, k), factors.of_b(b.exponent, k));
        largest = hn::Max(largest, exponents[k]);
    }
    Pairs totals[4] = {pairs(0), pairs(0), pairs(0), pairs(0)};
    HWY_UNROLL(8)
    for (size_t k = 0; k < kHalf; ++k) {
        const Pairs scale = scale_for<12>(exponents[k], largest);
        const Pairs eighth = hn::Mul(factors.of_a(a.sign, k), factors.of_b(b.sign, k));
        HWY_UNROLL(4)
        for (unsigned phase = 0; phase < kPhases; ++phase) {
            Pairs product = hn::MulFixedPoint15(factors.of_a((phase & 1) != 0 ? a.low : a.high, k),
                                                factors.of_b((phase & 2) != 0 ? b.low : b.high, k));
            product = kFine && (phase & 2) != 0 ? hn::Add(product, eighth) : product;
            totals[phase] = hn::Add(totals[phase], hn::MulFixedPoint15(product, scale));
        }
    }
    store_pairs(surplus(largest, pairs(2 * kExponentLift + kExponentBias)), sums.exponent.at[word]);
    HWY_UNROLL(4)
    for (unsigned phase = 0; phase < kPhases; ++phase) {
        store_pairs(totals[phase], sums.phase[phase].at[word]);
    }
}

template <unsigned kPhases, bool kFine = false>
HWY_FLATTEN void sum_face(const FieldsOfA& a, const FieldsOfB& b, size_t words, Sums& sums) {
    for (size_t half = 0; half < sums.size(); ++half) {
        for (size_t word = 0; word < words; word += kLanes) {
            sum_products<kPhases, kFine>(a, b, word, half, sums[half]);
        }
    }
}

struct Terms {
    Pairs exponent;
    Pairs sum;
};

HWY_INLINE Terms terms_of(const HalfSums& sums, unsigned phase, size_t word) {
    const Pairs lowering = pairs(static_cast<int>(lowering_of(phase)));
    const Pairs exponent = surplus(load_pairs(sums.exponent.at[word]), lowering);
    return {exponent, unless_zero(exponent, load_pairs(sums.phase[phase].at[word]))};
}

// Only a shift by 14 or 15 feels the first of the two roundings. No shift at all would need a factor of 2^15.
HWY_INLINE Pairs narrow_term(const Terms& terms, Pairs exponent) {
    const Pairs nudge = surplus(hn::Sub(exponent, terms.exponent), pairs(13));
    const Pairs aligned = hn::MulFixedPoint15(hn::Add(terms.sum, nudge), scale_for<15>(terms.exponent, exponent));
    return hn::IfThenElse(hn::Eq(terms.exponent, exponent), terms.sum, aligned);
}

// The sum can need 17 bits, so its sign comes from a saturating addition and its magnitude from a wrapping one.
HWY_FLATTEN void accumulate_narrow(const Sums& sums, unsigned phase, size_t words, PairedFace& dest) {
    for (size_t word = 0; word < words; word += kLanes) {
        const Terms first = terms_of(sums[0], phase, word);
        const Terms second = terms_of(sums[1], phase, word);
        const Pairs old = load_pairs(dest.at[word]);
        const Pairs old_exponent = exponents_of(old);
        const Pairs exponent = hn::Max(hn::Max(first.exponent, second.exponent), old_exponent);
        const Pairs significand =
            unless_zero(old_exponent, hn::ShiftLeft<4>(hn::Or(hn::And(old, pairs(0x7F)), pairs(0x80))));
        const Pairs old_scale = scale_for<14>(old_exponent, exponent);
        const Pairs x = narrow_term(first, exponent);
        const Pairs y = narrow_term(second, exponent);
        const Pairs z = signed_like(hn::MulFixedPoint15(significand, old_scale), old);
        const Pairs sign = hn::SaturatedAdd(hn::SaturatedAdd(x, y), z);
        store_pairs(rounded_into_dest(sign, signed_like(hn::Add(hn::Add(x, y), z), sign), exponent), dest.at[word]);
    }
}

// `value` has 3 bits more than a term, and ties go up.
HWY_INLINE Vec wide_term(Vec value, Vec gap) {
    return hn::ShiftRight<1>(hn::Add(hn::Shr(hn::ShiftRight<2>(value), hn::Min(gap, splat(31))), splat(1)));
}

template <bool kSecondRow>
HWY_INLINE void accumulate_wide_row(const Terms& first, const Terms& second, int32_t* dest) {
    const auto raised = [](Pairs both) HWY_ATTR {
        return kSecondRow ? masked(as_words(both), kBf16Mask) : hn::ShiftLeft<16>(as_words(both));
    };
    const Vec first_exponent = hn::ShiftRight<16>(raised(first.exponent));
    const Vec second_exponent = hn::ShiftRight<16>(raised(second.exponent));
    const Vec old = hn::Load(Tag(), dest);
    const Vec exponent = hn::Max(hn::Max(first_exponent, second_exponent), exponents(old));
    const Vec sum =
        hn::Add(hn::Add(wide_term(raised(first.sum), hn::Sub(exponent, first_exponent)),
                        wide_term(raised(second.sum), hn::Sub(exponent, second_exponent))),
                with_sign(wide_term(hn::ShiftLeft<3>(significands(old)), hn::Sub(exponent, exponents(old))), old));
    hn::Store(fpu::round_into_dest<DestWidth::Bits32>({sum, exponent, hn::Abs(sum)}), Tag(), dest);
}

HWY_FLATTEN void accumulate_wide(const Sums& sums, unsigned phase, size_t words, Words<kFaceValues>& dest) {
    for (size_t word = 0; word < words; word += kLanes) {
        const Terms first = terms_of(sums[0], phase, word);
        const Terms second = terms_of(sums[1], phase, word);
        accumulate_wide_row<false>(first, second, &dest.at[first_lane_of(word)]);
        accumulate_wide_row<true>(first, second, &dest.at[first_lane_of(word) + kFaceSide]);
    }
}

void accumulate_face(const ProductMode& mode, const std::array<Sums, 2>& sums, size_t words, Words<kFaceValues>& face) {
    const auto for_each_step = [&](auto step, auto& dest) HWY_ATTR {
        for (unsigned phase = 0; phase < mode.phases; ++phase) {
            for (size_t k = 0; k < mode.depth; ++k) {
                step(sums[k], phase, words, dest);
            }
        }
    };
    if (mode.width == DestWidth::Bits32) {
        for_each_step(accumulate_wide, face);
        return;
    }
    PairedFace paired;
    for (size_t word = 0; word < words; word += kLanes) {
        const int32_t* first = &face.at[first_lane_of(word)];
        store_pairs(high_halves(hn::Load(Tag(), first), hn::Load(Tag(), first + kFaceSide)), paired.at[word]);
    }
    for_each_step(accumulate_narrow, paired);
    for (size_t word = 0; word < words; word += kLanes) {
        int32_t* first = &face.at[first_lane_of(word)];
        const Vec both = hn::Load(Tag(), &paired.at[word]);
        hn::Store(hn::ShiftLeft<16>(both), Tag(), first);
        hn::Store(masked(both, kBf16Mask), Tag(), first + kFaceSide);
    }
}

// Splits each face of a source when it is first used.
template <typename Source, typename Split>
class Faces {
public:
    // NOLINTNEXTLINE(*-member-init): a face is written before it is read
    Faces(const Source& source, size_t words) : source_(source), words_(words) {}

    const Split& operator[](size_t face) {
        if (!split_[face]) {
            split_face(&source_.lanes[face * kFaceValues], words_, fields_[face]);
            split_[face] = true;
        }
        return fields_[face];
    }

private:
    std::array<Split, 4> fields_;
    const Source& source_;
    size_t words_;
    std::array<bool, 4> split_{};
};

template <typename Source>
void product_of(const ProductMode& mode, const Source& a, const Source& b, Tile& dest) {
    const auto sum = std::array{sum_face<1>, sum_face<2>, sum_face<3>, sum_face<4>}[mode.phases - 1];
    const auto sum_fine = std::array{sum_face<1>, sum_face<2>, sum_face<3, true>, sum_face<4, true>}[mode.phases - 1];
    const size_t values = mode.rows * kFaceSide;
    const size_t words = (mode.rows + size_t{1}) / 2 * kFaceSide;
    Faces<Source, FieldsOfA> a_faces(a, kFaceValues);
    Faces<Source, FieldsOfB> b_faces(b, words);
    std::array<Sums, 2> sums;
    Words<kFaceValues> face{};
    for (const FaceProduct& product : std::span(mode.products).first(mode.count)) {
        for (size_t k = 0; k < mode.depth; ++k) {
            const FieldsOfB& b_face = b_faces[product.b_faces[k]];
            (b_face.fine ? sum_fine : sum)(a_faces[product.a_faces[k]], b_face, words, sums[k]);
        }
        uint32_t* rows = &dest.lanes[product.dest_row * kFaceSide];
        std::memcpy(face.at.data(), rows, values * sizeof(uint32_t));
        accumulate_face(mode, sums, words, face);
        std::memcpy(rows, face.at.data(), values * sizeof(uint32_t));
    }
}

#endif

void fpu_product(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) { product_of(mode, a, b, dest); }

void fpu_product_of_halves(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest) {
    product_of(mode, a, b, dest);
}

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(fpu_product);
HWY_EXPORT(fpu_product_of_halves);

void fpu_product_tile(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest) {
    if (!fpu_ordinary_product(mode, a, b, dest)) {
        HWY_DYNAMIC_DISPATCH(fpu_product_of_halves)(mode, a, b, dest);
    }
}

void fpu_product_tile(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    if (mode.integers) {
        fpu_product_by_lane(mode, a, b, dest);
    } else {
        HWY_DYNAMIC_DISPATCH(fpu_product)(mode, a, b, dest);
    }
}

}  // namespace tensim::numerics
#endif
