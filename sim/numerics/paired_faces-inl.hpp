// Faces whose adjacent rows share words, for products of matrices. Highway includes this once for each instruction set.
#if defined(TENSIM_PAIRED_FACES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TENSIM_PAIRED_FACES_INL
#undef TENSIM_PAIRED_FACES_INL
#else
#define TENSIM_PAIRED_FACES_INL
#endif

#include "sim/numerics/dot.hpp"
#include "sim/numerics/pairs-inl.hpp"

#if HWY_TARGET != HWY_SCALAR

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

inline constexpr size_t kLanes = hn::MaxLanes(Tag());
inline constexpr size_t kHalf = kFaceSide / 2;

// The upper half of the product of two slices is in eighths. This adds one or two, if SrcB's slice has its top bit.
inline constexpr int kNudge = 2;

template <size_t kCount>
struct alignas(64) Words {
    std::array<int32_t, kCount> at;
};

using PairedFace = Words<kFaceValues / 2>;

HWY_INLINE Pairs load_pairs(const int32_t& word) { return as_pairs(hn::Load(Tag(), &word)); }
HWY_INLINE void store_pairs(Pairs value, int32_t& word) { hn::Store(as_words(value), Tag(), &word); }

// Where the first of a word's two values lies in a face. The second is a row below.
constexpr size_t first_lane_of(size_t word) { return word + word / kFaceSide * kFaceSide; }

// How far the exponents of a phase's products lie below the first phase's.
constexpr unsigned lowering_of(unsigned phase) { return (phase & 1) * 5 + (phase >> 1) * 7; }

// Finds the factors of product `k` in one half of the dot products for a vector of DEST's words.
class Factors {
public:
    Factors(size_t word, size_t half)
        : a_first_(half * kHalf * kFaceSide + word % kFaceSide),
          b_first_(word / kFaceSide * kFaceSide + half * kHalf) {}

    [[nodiscard]] HWY_INLINE Pairs of_a(const Words<kFaceValues>& field, size_t k) const {
        return load_pairs(field.at[a_first_ + k * kFaceSide]);
    }
    [[nodiscard]] HWY_INLINE Pairs of_b(const PairedFace& field, size_t k) const {
        return as_pairs(hn::Set(Tag(), field.at[b_first_ + k]));
    }

private:
    size_t a_first_;
    size_t b_first_;
};

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
