// The vector form of `fpu_product_by_lane`. A word holds two 16-bit numbers: one for each half of a dot product.
#include <span>

#include "sim/numerics/dot.hpp"
#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/dot_tile.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR  // Its single lane cannot be split.

void fpu_product(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    fpu_product_by_lane(mode, a, b, dest);
}

#else

using PairTag = hn::Repartition<int16_t, Tag>;
using Pairs = hn::Vec<PairTag>;

constexpr size_t kLanes = hn::MaxLanes(Tag());
constexpr size_t kHalf = kFaceSide / 2;

// Every exponent but zero's is raised by this, so that no product with a zero can be the largest of a live sum.
constexpr int16_t kExponentLift = 1024;

template <size_t kCount>
struct alignas(64) Words {
    std::array<int32_t, kCount> at;
};

// The fields of a face's values. The slices carry the sign, and those of SrcA are multiplied by 8.
struct Fields {
    using Field = Words<kFaceValues / 2>;
    Field exponent;
    Field sign;  // 1 or -1.
    Field high;
    Field low;
};

// For each value of a face of DEST: the exponents of the two halves, and their sums in each phase.
struct Sums {
    Words<kFaceValues> exponent;
    std::array<Words<kFaceValues>, 4> phase;
};

HWY_INLINE Pairs pairs(int16_t value) { return hn::Set(PairTag(), value); }
HWY_INLINE Pairs load_pairs(const int32_t& word) { return hn::BitCast(PairTag(), hn::Load(Tag(), &word)); }
HWY_INLINE Pairs spread_pair(int32_t word) { return hn::BitCast(PairTag(), hn::Set(Tag(), word)); }
HWY_INLINE void store_pairs(Pairs value, int32_t& word) { hn::Store(hn::BitCast(Tag(), value), Tag(), &word); }

// `x - y`, or 0 if that is negative, for x and y that are not.
HWY_INLINE Pairs surplus(Pairs x, Pairs y) {
    const hn::RebindToUnsigned<PairTag> tag;
    return hn::BitCast(PairTag(), hn::SaturatedSub(hn::BitCast(tag, x), hn::BitCast(tag, y)));
}

// A column of SrcA meets a row of SrcB, so the halves lie 8 rows apart in the one and 8 values apart in the other.
template <bool kSourceA>
void split_face(const Tile& source, size_t face, size_t rows, Fields& fields) {
    const hn::CappedTag<int32_t, kHalf> words;
    const hn::Repartition<int16_t, decltype(words)> halves;
    const auto* values = reinterpret_cast<const int32_t*>(&source.lanes[face * kFaceValues]);
    const auto all = [&](int16_t value) HWY_ATTR { return hn::Set(halves, value); };
    for (size_t i = 0; i < rows * kHalf; i += hn::Lanes(words)) {
        const int32_t* first = values + (kSourceA ? i : i / kHalf * kFaceSide + i % kHalf);
        const auto x = hn::Load(words, first);
        const auto y = hn::Load(words, first + (kSourceA ? kFaceValues / 2 : kHalf));
        const auto field = [&](int shift, int32_t mask) HWY_ATTR {
            const auto cut = [&](auto bits)
                                 HWY_ATTR { return hn::And(hn::ShiftRightSame(bits, shift), hn::Set(words, mask)); };
            return hn::BitCast(halves, hn::Or(cut(x), hn::ShiftLeft<16>(cut(y))));
        };
        const auto exponent = field(23, 0xFF);
        const auto put = [&](auto value, Fields::Field& into) HWY_ATTR {
            hn::Store(hn::BitCast(words, hn::IfThenZeroElse(hn::Eq(exponent, all(0)), value)), words, &into.at[i]);
        };
        const auto sign = hn::Or(field(31, 0xFFFF), all(1));
        put(hn::Add(exponent, all(kExponentLift)), fields.exponent);
        put(sign, fields.sign);
        put(hn::Mul(sign, kSourceA ? hn::Or(field(16, 0x78), all(0x80)) : hn::Or(field(17, 0x3F), all(0x40))),
            fields.high);
        put(hn::Mul(sign, kSourceA ? field(11, 0xF8) : field(10, 0x78)), fields.low);
    }
}

// 2 to the power of `n - 1` for n from 1 to 13, and 0 for 0. The high byte is looked up 8 places lower.
HWY_INLINE Pairs power_of_two(Pairs n) {
    alignas(16) static constexpr std::array<uint8_t, 16> kPowers{0, 1, 2, 4, 8, 16, 32, 64, 128};
    const hn::Repartition<uint8_t, Tag> bytes;
    const Pairs places = hn::Add(hn::Mul(n, pairs(0x0101)), pairs(-0x0800));
    return hn::BitCast(PairTag(),
                       hn::TableLookupBytesOr0(hn::LoadDup128(bytes, kPowers.data()), hn::BitCast(bytes, places)));
}

// A rounding multiplication by a power of two aligns a product. An eighth added away from zero settles its ties.
template <unsigned kPhases>
HWY_INLINE void sum_products(const Fields& a, const Fields& b, size_t lane, Sums& sums) {
    const auto of_a = [&](const Fields::Field& field, size_t k)
                          HWY_ATTR { return load_pairs(field.at[k * kFaceSide + lane % kFaceSide]); };
    const auto of_b = [&](const Fields::Field& field, size_t k)
                          HWY_ATTR { return spread_pair(field.at[lane / kFaceSide * kHalf + k]); };
    Pairs largest = pairs(0);
    HWY_UNROLL(8)
    for (size_t k = 0; k < kHalf; ++k) {
        largest = hn::Max(largest, hn::Add(of_a(a.exponent, k), of_b(b.exponent, k)));
    }
    store_pairs(surplus(largest, pairs(2 * kExponentLift + kExponentBias)), sums.exponent.at[lane]);
    const Pairs vanishing = surplus(largest, pairs(13));
    Pairs totals[4] = {pairs(0), pairs(0), pairs(0), pairs(0)};
    for (size_t k = 0; k < kHalf; ++k) {
        const Pairs scale = power_of_two(surplus(hn::Add(of_a(a.exponent, k), of_b(b.exponent, k)), vanishing));
        const Pairs eighth = hn::Mul(of_a(a.sign, k), of_b(b.sign, k));
        HWY_UNROLL(4)
        for (unsigned phase = 0; phase < kPhases; ++phase) {
            const Pairs product =
                hn::Mul(of_a((phase & 1) != 0 ? a.low : a.high, k), of_b((phase & 2) != 0 ? b.low : b.high, k));
            totals[phase] = hn::Add(totals[phase], hn::MulFixedPoint15(hn::Add(product, eighth), scale));
        }
    }
    HWY_UNROLL(4)
    for (unsigned phase = 0; phase < kPhases; ++phase) {
        store_pairs(totals[phase], sums.phase[phase].at[lane]);
    }
}

template <unsigned kPhases>
HWY_FLATTEN void sum_face(const Fields& a, const Fields& b, size_t values, Sums& sums) {
    for (size_t lane = 0; lane < values; lane += kLanes) {
        sum_products<kPhases>(a, b, lane, sums);
    }
}

// `value` has 3 bits more than a term. Ties go up, and the two roundings of 16-bit DEST fold into one addition.
template <DestWidth kWidth>
HWY_INLINE Vec aligned(Vec value, Vec exponent, Vec target_plus_two) {
    const Vec doubled = hn::Shr(value, hn::Min(hn::Sub(target_plus_two, exponent), splat(31)));
    return kWidth == DestWidth::Bits16 ? hn::ShiftRight<14>(hn::Add(doubled, splat(0x2001)))
                                       : hn::ShiftRight<1>(hn::Add(doubled, splat(1)));
}

template <DestWidth kWidth>
HWY_FLATTEN void accumulate_face(const Sums& sums, unsigned phase, size_t values, int32_t* dest) {
    const Pairs lowering = pairs(static_cast<int16_t>((phase & 1) * 5 + (phase >> 1) * 7));
    for (size_t lane = 0; lane < values; lane += kLanes) {
        const Pairs lowered = surplus(load_pairs(sums.exponent.at[lane]), lowering);
        const Vec both =
            hn::BitCast(Tag(), hn::IfThenZeroElse(hn::Eq(lowered, pairs(0)), load_pairs(sums.phase[phase].at[lane])));
        const Vec first = masked(hn::BitCast(Tag(), lowered), 0xFFFF);
        const Vec second = hn::ShiftRight<16>(hn::BitCast(Tag(), lowered));
        const Vec old = hn::Load(Tag(), dest + lane);
        const Vec exponent = hn::Max(hn::Max(first, second), exponents(old));
        const Vec target = hn::Add(exponent, splat(2));
        const Vec kept = with_sign(aligned<kWidth>(hn::ShiftLeft<3>(significands(old)), exponents(old), target), old);
        const Vec sum = hn::Add(hn::Add(aligned<kWidth>(hn::ShiftLeft<16>(both), first, target),
                                        aligned<kWidth>(masked(both, 0xFFFF'0000), second, target)),
                                kept);
        hn::Store(kWidth == DestWidth::Bits16 ? fpu::narrow_result(hn::Abs(sum), exponent, sum)
                                              : fpu::round_into_dest<kWidth>({sum, exponent, hn::Abs(sum)}),
                  Tag(), dest + lane);
    }
}

// Splits each face of a source when it is first used.
template <bool kSourceA>
class Faces {
public:
    // NOLINTNEXTLINE(*-member-init): a face is written before it is read
    Faces(const Tile& source, size_t rows) : source_(source), rows_(rows) {}

    const Fields& operator[](size_t face) {
        if (!split_[face]) {
            split_face<kSourceA>(source_, face, rows_, fields_[face]);
            split_[face] = true;
        }
        return fields_[face];
    }

private:
    std::array<Fields, 4> fields_;
    const Tile& source_;
    size_t rows_;
    std::array<bool, 4> split_{};
};

void fpu_product(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    const auto sum = std::array{sum_face<1>, sum_face<2>, sum_face<3>, sum_face<4>}[mode.phases - 1];
    const auto accumulate =
        mode.width == DestWidth::Bits16 ? accumulate_face<DestWidth::Bits16> : accumulate_face<DestWidth::Bits32>;
    const size_t values = mode.rows * kFaceSide;
    Faces<true> a_faces(a, kFaceSide);
    Faces<false> b_faces(b, mode.rows);
    std::array<Sums, 2> sums;
    for (const FaceProduct& product : std::span(mode.products).first(mode.count)) {
        for (size_t k = 0; k < mode.depth; ++k) {
            sum(a_faces[product.a_faces[k]], b_faces[product.b_faces[k]], values, sums[k]);
        }
        for (unsigned phase = 0; phase < mode.phases; ++phase) {
            for (size_t k = 0; k < mode.depth; ++k) {
                accumulate(sums[k], phase, values, reinterpret_cast<int32_t*>(&dest.lanes[product.dest_row * kFaceSide]));
            }
        }
    }
}

#endif

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(fpu_product);

void fpu_product_tile(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    if (mode.integers) {
        fpu_product_by_lane(mode, a, b, dest);
    } else {
        HWY_DYNAMIC_DISPATCH(fpu_product)(mode, a, b, dest);
    }
}

}  // namespace tensim::numerics
#endif
