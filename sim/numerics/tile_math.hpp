// Whole-tile forms of the lane functions, vectorised for the host's CPU. Each gives the bits of its scalar form.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/numerics/float_bits.hpp"
#include "sim/numerics/sfpu.hpp"

namespace tensim::numerics {

inline constexpr size_t kTileValues = 1024;

// A tile in a register file, in face order.
struct alignas(64) Tile {
    std::array<uint32_t, kTileValues> lanes{};
    bool operator==(const Tile&) const = default;
};

struct FpuMode {
    BinaryOp op = BinaryOp::Add;
    DestWidth width = DestWidth::Bits16;
    bool accumulate = false;  // When false, DEST is taken as zero.
    unsigned phases = 1;
};

// `stored` is one tile in L1: 2,048 bytes of bfloat16 or 4,096 of float32.
void unpack_bf16_tile(const uint8_t* stored, Tile& source);
void unpack_fp32_tile(const uint8_t* stored, DestWidth width, Tile& source);
void pack_bf16_tile(const Tile& dest, uint8_t* stored);
void pack_fp32_tile(const Tile& dest, DestWidth width, uint8_t* stored);

void fpu_move_tile(const Tile& a, DestWidth width, bool keep_denormals, Tile& dest);
void fpu_binary_tile(const FpuMode& mode, const Tile& a, const Tile& b, Tile& dest);

// `out` may be one of the operands.
void sfpu_multiply_add_tile(const Tile& a, const Tile& b, const Tile& c, Tile& out);
void sfpu_binary_tile(BinaryOp op, const Tile& a, const Tile& b, DestWidth width, StoreRounding rounding, Tile& out);

}  // namespace tensim::numerics
