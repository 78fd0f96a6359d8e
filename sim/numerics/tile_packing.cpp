#include "sim/numerics/tile_packing.hpp"

#include "sim/numerics/host_formats.hpp"
#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/tile_packing.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {
namespace packing {

using ByteTag = hn::Rebind<uint8_t, Tag>;
using HalfTag = hn::Rebind<int16_t, Tag>;
using Codes = std::array<uint8_t, kTileValues>;

constexpr size_t kStep = hn::MaxLanes(Tag());
static_assert(kBlockValues % kStep == 0);

HWY_INLINE Vec load(const Tile& tile, size_t i) {
    return hn::Load(Tag(), reinterpret_cast<const int32_t*>(&tile.lanes[i]));
}
HWY_INLINE void store(Vec value, Tile& tile, size_t i) {
    hn::Store(value, Tag(), reinterpret_cast<int32_t*>(&tile.lanes[i]));
}

HWY_INLINE Vec without_nan(Vec bits) {
    return hn::Or(masked(bits, kSignBit), hn::Min(magnitudes(bits), splat(kInfinity)));
}

HWY_INLINE Vec rounded(Vec dest, const PackStage& stage) {
    if (stage.rounding != PackRounding::SixBits) {
        return stage.rounding == PackRounding::None ? dest : packed_bf16(dest);
    }
    const Vec read = without_nan(stage.width == DestWidth::Bits16 ? flushed(dest) : dest);
    return masked(flushed(hn::Add(read, splat(0x1'0000))), 0xFFFE'0000);
}

HWY_INLINE Vec rectified(Vec value, Relu relu) {
    const Vec threshold = splat(numerics::unpack_bf16(relu.threshold));
    const Vec positive = hn::Max(value, splat(0));
    switch (relu.mode) {
        case ReluMode::Off: return value;
        case ReluMode::Zero: return positive;
        case ReluMode::AboveThreshold: return hn::IfThenElseZero(hn::Gt(positive, threshold), positive);
        default: return hn::IfThenElse(hn::Gt(masked(positive, kTf32Mask), threshold), threshold, positive);
    }
}

// The packer's adder is IEEE's, so the host's gives the same bits once denormals and NaN are dealt with.
HWY_INLINE Vec accumulated(Vec stored, Vec staged) {
    const hn::Rebind<float, Tag> floats;
    const Vec sum = hn::BitCast(Tag(), hn::Add(hn::BitCast(floats, flushed_keeping_sign(stored)),
                                               hn::BitCast(floats, flushed_keeping_sign(staged))));
    return hn::IfThenElse(is_nans(sum), splat(kQuietNan), flushed_keeping_sign(sum));
}

void unpack_bytes(const uint8_t* shared, const uint8_t* codes, Tile& source) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const Vec code = hn::PromoteTo(Tag(), hn::LoadU(ByteTag(), codes + i));
        const Vec sign = masked(hn::ShiftLeft<24>(code), kSignBit);
        const Vec magnitude = masked(code, 0x7F);
        const Vec scale = splat(static_cast<uint32_t>(shared[i / kBlockValues] - kExponentBias - 6) << 23);
        const Vec number = magnitudes(hn::Add(as_float_bits(magnitude), scale));
        const Vec empty = masked(hn::ShiftRight<8>(sign), kInfinity);
        store(hn::Or(sign, hn::IfThenElse(is_zero(magnitude), empty, number)), source, i);
    }
}

void pack_bytes(const Tile& staged, int code_bits, uint8_t* shared, uint8_t* codes) {
    const Vec dropped = splat(static_cast<uint32_t>(8 - code_bits));
    const Vec sign_bit = splat(1U << (code_bits - 1));
    for (size_t row = 0; row < kTileValues; row += kBlockValues) {
        Vec largest = splat(0);
        for (size_t i = row; i < row + kBlockValues; i += kStep) {
            largest = hn::Max(largest, exponents(load(staged, i)));
        }
        largest = hn::MaxOfLanes(Tag(), largest);
        shared[row / kBlockValues] = static_cast<uint8_t>(hn::GetLane(largest));
        for (size_t i = row; i < row + kBlockValues; i += kStep) {
            const Vec value = load(staged, i);
            const Vec shift = hn::Min(hn::Sub(largest, exponents(value)), splat(8));
            const Vec aligned = hn::Shr(hn::ShiftRight<16>(significands(value)), shift);
            const Vec magnitude = hn::Shr(hn::Min(hn::ShiftRight<1>(hn::Add(aligned, splat(1))), splat(127)), dropped);
            const Vec sign = hn::IfThenZeroElse(is_zero(magnitude), hn::And(hn::ShiftRight<31>(value), sign_bit));
            hn::StoreU(hn::DemoteTo(ByteTag(), hn::Or(sign, magnitude)), ByteTag(), codes + i);
        }
    }
}

}  // namespace packing

void unpack_blocks(const uint8_t* shared, const uint8_t* codes, int code_bits, Tile& source) {
    if (code_bits == 8) {
        packing::unpack_bytes(shared, codes, source);
        return;
    }
    packing::Codes widened;
    for (size_t i = 0; i < kTileValues / 2; ++i) {
        widened[2 * i] = static_cast<uint8_t>(codes[i] << 4);
        widened[2 * i + 1] = codes[i] & 0xF0;
    }
    packing::unpack_bytes(shared, widened.data(), source);
}

void pack_blocks(const Tile& staged, int code_bits, uint8_t* shared, uint8_t* codes) {
    if (code_bits == 8) {
        packing::pack_bytes(staged, code_bits, shared, codes);
        return;
    }
    packing::Codes apart;
    packing::pack_bytes(staged, code_bits, shared, apart.data());
    for (size_t i = 0; i < kTileValues / 2; ++i) {
        codes[i] = static_cast<uint8_t>(apart[2 * i] | apart[2 * i + 1] << 4);
    }
}

void stage_values(const Tile& dest, PackStage stage, Tile& staged) {
    for (size_t i = 0; i < kTileValues; i += packing::kStep) {
        packing::store(packing::rectified(packing::rounded(packing::load(dest, i), stage), stage.relu), staged, i);
    }
}

void add_to_halves(const Tile& staged, uint8_t* stored) {
    const packing::HalfTag tag;
    auto* halves = reinterpret_cast<int16_t*>(stored);
    for (size_t i = 0; i < kTileValues; i += packing::kStep) {
        const Vec old = hn::ShiftLeft<16>(hn::PromoteTo(Tag(), hn::LoadU(tag, halves + i)));
        const Vec added = packing::load(staged, i);
        const Vec huge =
            hn::IfThenElse(hn::Eq(magnitudes(added), splat(kInfinity)), added, masked(old, ~kFractionMask));
        const Vec sum = hn::IfThenElse(is_nans(old), huge, rounded_to_bf16_even(packing::accumulated(old, added)));
        hn::StoreU(hn::DemoteTo(tag, hn::ShiftRight<16>(sum)), tag, halves + i);
    }
}

void add_to_words(const Tile& staged, uint8_t* stored) {
    auto* words = reinterpret_cast<int32_t*>(stored);
    for (size_t i = 0; i < kTileValues; i += packing::kStep) {
        hn::StoreU(packing::accumulated(hn::LoadU(Tag(), words + i), packing::load(staged, i)), Tag(), words + i);
    }
}

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(unpack_blocks);
HWY_EXPORT(pack_blocks);
HWY_EXPORT(stage_values);
HWY_EXPORT(add_to_halves);
HWY_EXPORT(add_to_words);

void unpack_block_tile(const uint8_t* exponents, const uint8_t* codes, int code_bits, Tile& source) {
    HWY_DYNAMIC_DISPATCH(unpack_blocks)(exponents, codes, code_bits, source);
}

void pack_block_tile(const Tile& staged, int code_bits, uint8_t* exponents, uint8_t* codes) {
    HWY_DYNAMIC_DISPATCH(pack_blocks)(staged, code_bits, exponents, codes);
}

void pack_stage_tile(const Tile& dest, const PackStage& stage, Tile& staged) {
    HWY_DYNAMIC_DISPATCH(stage_values)(dest, stage, staged);
}

void accumulate_bf16_tile(const Tile& staged, uint8_t* stored) { HWY_DYNAMIC_DISPATCH(add_to_halves)(staged, stored); }

void accumulate_fp32_tile(const Tile& staged, uint8_t* stored) { HWY_DYNAMIC_DISPATCH(add_to_words)(staged, stored); }

}  // namespace tensim::numerics
#endif
