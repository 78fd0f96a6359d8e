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

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
