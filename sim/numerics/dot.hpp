// The matrix unit's operations on 16 values at once: dot products, for matmul and sums, and maxima.
// The behaviour is that of ttsim's `mvmul` and `GMPOOL`.
#pragma once

#include <array>
#include <cstdint>

#include "sim/numerics/fpu.hpp"
#include "sim/numerics/half_tile.hpp"

namespace tensim::numerics {

inline constexpr size_t kFaceSide = 16;
inline constexpr size_t kFaceValues = kFaceSide * kFaceSide;

// A row or a column of a face.
using Line = std::array<uint32_t, kFaceSide>;

// A register's rows are counted through all four faces.
Line row_of(const Tile& tile, size_t row);
Line column_of(const Tile& tile, size_t face, size_t column);

// One phase of products 0 to 7, or 8 to 15. Each is rounded to the largest one's exponent before they are added.
FpuTerm fpu_dot_half(const Line& a, const Line& b, unsigned half, unsigned phase);

// One phase of `dest + a . b`.
uint32_t fpu_dot(const Line& a, const Line& b, uint32_t dest, DestWidth width, unsigned phase);
uint32_t fpu_integer_dot(const Line& a, const Line& b, uint32_t dest, unsigned phase);

// What a maximum starts from in a row of DEST that nothing has written.
inline constexpr uint32_t kLowestValue = 0xFFFF'FFFF;

// Values are ordered by sign and magnitude, so a NaN lies beyond the infinity of its sign.
constexpr uint32_t fpu_max(uint32_t a, uint32_t dest, DestWidth width) {
    const auto rank = [](uint32_t bits) { return is_negative(bits) ? ~bits : bits | kSignBit; };
    const uint32_t kept = width == DestWidth::Bits16 ? kBf16Mask : kTf32Mask;
    a = flush_to_positive_zero(a);
    return (rank(a) > rank(dest & kept) ? a : dest) & kept;
}

// A face of DEST gains `b_faces[0] x a_faces[0]`, then `b_faces[1] x a_faces[1]`, and both again in each later phase.
struct FaceProduct {
    uint8_t dest_row = 0;
    std::array<uint8_t, 2> a_faces{};
    std::array<uint8_t, 2> b_faces{};
};

struct ProductMode {
    DestWidth width = DestWidth::Bits16;
    bool integers = false;
    uint8_t phases = 1;
    uint8_t rows = kFaceSide;  // Of each face of SrcB and of DEST.
    uint8_t depth = 2;         // How many pairs of faces each product has.
    uint8_t count = 0;
    std::array<FaceProduct, 4> products{};
};

// The plain form, and the vectorised one that gives the same bits.
void fpu_product_by_lane(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest);
void fpu_product_tile(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest);
void fpu_product_tile(const ProductMode& mode, const HalfTile& a, const HalfTile& b, Tile& dest);  // Not of integers.

}  // namespace tensim::numerics
