#include "sim/numerics/dot.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace tensim::numerics {
namespace {

constexpr size_t kHalf = kFaceSide / 2;

uint32_t product_at(const ProductMode& mode, const FaceProduct& product, const Tile& a, const Tile& b, size_t lane,
                    uint32_t dest) {
    for (unsigned phase = 0; phase < mode.phases; ++phase) {
        for (size_t k = 0; k < mode.depth; ++k) {
            const Line column = column_of(a, product.a_faces[k], lane % kFaceSide);
            const Line row = row_of(b, product.b_faces[k] * kFaceSide + lane / kFaceSide);
            dest = mode.integers ? fpu_integer_dot(column, row, dest, phase)
                                 : fpu_dot(column, row, dest, mode.width, phase);
        }
    }
    return dest;
}

}  // namespace

Line row_of(const Tile& tile, size_t row) {
    Line line;
    std::copy_n(&tile.lanes[row * kFaceSide], kFaceSide, line.begin());
    return line;
}

Line column_of(const Tile& tile, size_t face, size_t column) {
    Line line;
    for (size_t row = 0; row < kFaceSide; ++row) {
        line[row] = tile.lanes[face * kFaceValues + row * kFaceSide + column];
    }
    return line;
}

FpuTerm fpu_dot_half(const Line& a, const Line& b, unsigned half, unsigned phase) {
    std::array<FpuTerm, kHalf> products;
    int exponent = 0;
    for (size_t i = 0; i < kHalf; ++i) {
        products[i] = fpu_partial_product(a[half * kHalf + i], b[half * kHalf + i], phase);
        exponent = std::max(exponent, products[i].exponent);
    }
    if (exponent == 0) {
        return {};
    }
    int32_t sum = 0;
    for (const FpuTerm& product : products) {
        // A product keeps 12 bits, and ties go away from zero.
        const int shift = std::min(13 + exponent - product.exponent, 30);
        const auto rounded = static_cast<int32_t>((product.magnitude + (1U << (shift - 1))) >> shift);
        sum += product.negative ? -rounded : rounded;
    }
    return {sum < 0, exponent, static_cast<uint32_t>(std::abs(sum)) << 13};
}

uint32_t fpu_dot(const Line& a, const Line& b, uint32_t dest, DestWidth width, unsigned phase) {
    return fpu_accumulate({fpu_dot_half(a, b, 0, phase), fpu_dot_half(a, b, 1, phase)}, dest, width);
}

uint32_t fpu_integer_dot(const Line& a, const Line& b, uint32_t dest, unsigned phase) {
    int32_t sum = 0;
    for (size_t i = 0; i < kFaceSide; ++i) {
        sum += fpu_integer_product(a[i], b[i], phase);
    }
    return fpu_integer_accumulate(sum, dest);
}

void fpu_product_by_lane(const ProductMode& mode, const Tile& a, const Tile& b, Tile& dest) {
    for (const FaceProduct& product : std::span(mode.products).first(mode.count)) {
        for (size_t lane = 0; lane < mode.rows * kFaceSide; ++lane) {
            uint32_t& total = dest.lanes[product.dest_row * kFaceSide + lane];
            total = product_at(mode, product, a, b, lane, total);
        }
    }
}

}  // namespace tensim::numerics
