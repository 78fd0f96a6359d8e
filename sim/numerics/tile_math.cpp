#include "sim/numerics/tile_math.hpp"

#include "sim/numerics/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/numerics/tile_math.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sim/numerics/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tensim::numerics::HWY_NAMESPACE {

using HalfTag = hn::Rebind<int16_t, Tag>;

constexpr size_t kStep = hn::MaxLanes(Tag());

HWY_INLINE Vec load(const Tile& tile, size_t i) {
    return hn::Load(Tag(), reinterpret_cast<const int32_t*>(&tile.lanes[i]));
}
HWY_INLINE void store(Vec value, Tile& tile, size_t i) {
    hn::Store(value, Tag(), reinterpret_cast<int32_t*>(&tile.lanes[i]));
}

void unpack_bf16(const uint8_t* stored, Tile& source) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const auto halves = hn::LoadU(HalfTag(), reinterpret_cast<const int16_t*>(stored) + i);
        store(hn::ShiftLeft<16>(hn::PromoteTo(Tag(), halves)), source, i);
    }
}

void unpack_fp32(const uint8_t* stored, DestWidth width, Tile& source) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const Vec value = hn::LoadU(Tag(), reinterpret_cast<const int32_t*>(stored) + i);
        store(width == DestWidth::Bits16 ? masked(flushed_keeping_sign(value), kBf16Mask) : masked(value, kTf32Mask),
              source, i);
    }
}

void pack_bf16(const Tile& dest, uint8_t* stored) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const auto halves = hn::DemoteTo(HalfTag(), hn::ShiftRight<16>(packed_bf16(load(dest, i))));
        hn::StoreU(halves, HalfTag(), reinterpret_cast<int16_t*>(stored) + i);
    }
}

void pack_fp32(const Tile& dest, DestWidth width, uint8_t* stored) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const Vec value = load(dest, i);
        hn::StoreU(width == DestWidth::Bits16 ? packed_bf16(value) : value, Tag(),
                   reinterpret_cast<int32_t*>(stored) + i);
    }
}

void fpu_move(const Tile& a, DestWidth width, bool keep_denormals, Tile& dest) {
    if (width == DestWidth::Bits32) {
        for (size_t i = 0; i < kTileValues; i += kStep) {
            store(fpu::round_into_dest<DestWidth::Bits32>(fpu::sum_of(load(a, i), splat(0))), dest, i);
        }
        return;
    }
    const Vec least = splat(keep_denormals ? 0 : kImplicitBit);
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const Vec value = masked(load(a, i), kBf16Mask);
        store(hn::IfThenZeroElse(hn::Lt(magnitudes(value), least), value), dest, i);
    }
}

template <DestWidth kWidth>
void fpu_multiply(FpuMode mode, const Tile& a, const Tile& b, Tile& dest) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        Vec total = mode.accumulate ? load(dest, i) : splat(0);
        for (unsigned phase = 0; phase < mode.phases; ++phase) {
            total = fpu::accumulate<kWidth>(fpu::partial_product(load(a, i), load(b, i), phase), total);
        }
        store(total, dest, i);
    }
}

template <DestWidth kWidth>
void fpu_add(FpuMode mode, const Tile& a, const Tile& b, Tile& dest) {
    const Vec flip = splat(mode.op == BinaryOp::Subtract ? kSignBit : 0);
    if (kWidth == DestWidth::Bits16 && !mode.accumulate) {
        for (size_t i = 0; i < kTileValues; i += kStep) {
            store(fpu::narrow_sum(load(a, i), hn::Xor(load(b, i), flip)), dest, i);
        }
        return;
    }
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const fpu::Term sum = fpu::sum_of(load(a, i), hn::Xor(load(b, i), flip));
        store(mode.accumulate ? fpu::accumulate<kWidth>(sum, load(dest, i)) : fpu::round_into_dest<kWidth>(sum), dest,
              i);
    }
}

void fpu_binary(const FpuMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    const bool narrow = mode.width == DestWidth::Bits16;
    if (mode.op == BinaryOp::Multiply) {
        (narrow ? fpu_multiply<DestWidth::Bits16> : fpu_multiply<DestWidth::Bits32>)(mode, a, b, dest);
    } else {
        (narrow ? fpu_add<DestWidth::Bits16> : fpu_add<DestWidth::Bits32>)(mode, a, b, dest);
    }
}

void sfpu_multiply_add(const Tile& a, const Tile& b, const Tile& c, Tile& out) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        store(sfpu::multiply_add(load(a, i), load(b, i), load(c, i)), out, i);
    }
}

void sfpu_multiply(const Tile& a, const Tile& b, DestWidth width, Tile& out) {
    for (size_t i = 0; i < kTileValues; i += kStep) {
        const Vec x = load(a, i);
        const Vec y = load(b, i);
        Vec product = sfpu::multiply(x, y);
        if (width == DestWidth::Bits16) {
            product = hn::IfThenZeroElse(hn::Or(is_zero(x), is_zero(y)), rounded_to_bf16_even(product));
        }
        store(product, out, i);
    }
}

// A multiply-add gives no denormal, so the store has nothing to flush.
void sfpu_binary(BinaryOp op, const Tile& a, const Tile& b, DestWidth width, StoreRounding rounding, Tile& out) {
    if (op == BinaryOp::Multiply) {
        sfpu_multiply(a, b, width, out);
        return;
    }
    const Vec factor = splat(op == BinaryOp::Add ? kOne : kOne | kSignBit);
    for (size_t i = 0; i < kTileValues; i += kStep) {
        Vec sum = sfpu::multiply_add(factor, load(b, i), load(a, i));
        if (width == DestWidth::Bits16) {
            sum = rounding == StoreRounding::NearestEven ? rounded_to_bf16_even(sum) : masked(sum, kBf16Mask);
        }
        store(sum, out, i);
    }
}

}  // namespace tensim::numerics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tensim::numerics {

HWY_EXPORT(unpack_bf16);
HWY_EXPORT(unpack_fp32);
HWY_EXPORT(pack_bf16);
HWY_EXPORT(pack_fp32);
HWY_EXPORT(fpu_move);
HWY_EXPORT(fpu_binary);
HWY_EXPORT(sfpu_multiply_add);
HWY_EXPORT(sfpu_binary);

void unpack_bf16_tile(const uint8_t* stored, Tile& source) { HWY_DYNAMIC_DISPATCH(unpack_bf16)(stored, source); }

void unpack_fp32_tile(const uint8_t* stored, DestWidth width, Tile& source) {
    HWY_DYNAMIC_DISPATCH(unpack_fp32)(stored, width, source);
}

void pack_bf16_tile(const Tile& dest, uint8_t* stored) { HWY_DYNAMIC_DISPATCH(pack_bf16)(dest, stored); }

void pack_fp32_tile(const Tile& dest, DestWidth width, uint8_t* stored) {
    HWY_DYNAMIC_DISPATCH(pack_fp32)(dest, width, stored);
}

void fpu_move_tile(const Tile& a, DestWidth width, bool keep_denormals, Tile& dest) {
    HWY_DYNAMIC_DISPATCH(fpu_move)(a, width, keep_denormals, dest);
}

void fpu_binary_tile(const FpuMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    HWY_DYNAMIC_DISPATCH(fpu_binary)(mode, a, b, dest);
}

void sfpu_multiply_add_tile(const Tile& a, const Tile& b, const Tile& c, Tile& out) {
    HWY_DYNAMIC_DISPATCH(sfpu_multiply_add)(a, b, c, out);
}

void sfpu_binary_tile(BinaryOp op, const Tile& a, const Tile& b, DestWidth width, StoreRounding rounding, Tile& out) {
    HWY_DYNAMIC_DISPATCH(sfpu_binary)(op, a, b, width, rounding, out);
}

}  // namespace tensim::numerics
#endif
