// Puts elements in the order of tiles and faces, and packs block floats.
#pragma once

#include "tensim/metalium/basics.hpp"
#include "tensim/metalium/bfloat16.hpp"

enum class TensorLayoutType : uint8_t { LIN_ROW_MAJOR, TILED_SWIZZLED, TILED_NFACES };

using PhysicalSize = std::array<uint32_t, 2>;

namespace tensim::metalium {

struct Reordering {
    PhysicalSize plane;
    TensorLayoutType from;
    TensorLayoutType to;
    PhysicalSize tile;
    PhysicalSize face;
};

void reorder(const Reordering& how, std::span<const std::byte> in, std::span<std::byte> out, size_t element_bytes);

std::vector<uint32_t> pack_blocks(tt::DataFormat format, std::span<const float> values, bool row_major,
                                  bool exponent_a);
std::vector<float> unpack_blocks(tt::DataFormat format, std::span<const uint32_t> words, bool row_major,
                                 bool exponent_a);

}  // namespace tensim::metalium

template <typename T>
std::vector<T> convert_layout(ttsl::Span<const T> in, const PhysicalSize& shape, TensorLayoutType from,
                              TensorLayoutType to, std::optional<PhysicalSize> tile = std::nullopt,
                              std::optional<PhysicalSize> face = std::nullopt) {
    std::vector<T> out(in.size());
    tensim::metalium::reorder(
        {shape, from, to, tile.value_or(PhysicalSize{32, 32}), face.value_or(PhysicalSize{16, 16})}, std::as_bytes(in),
        std::as_writable_bytes(std::span(out)), sizeof(T));
    return out;
}

// The last two dimensions are the plane.
template <typename T>
std::vector<T> convert_layout(ttsl::Span<const T> in, ttsl::Span<const uint32_t> shape, TensorLayoutType from,
                              TensorLayoutType to, std::optional<PhysicalSize> tile = std::nullopt,
                              std::optional<PhysicalSize> face = std::nullopt) {
    const PhysicalSize plane = shape.size() < 2 ? PhysicalSize{} : PhysicalSize{shape[shape.size() - 2], shape.back()};
    return convert_layout<T>(in, plane, from, to, tile, face);
}

#define TENSIM_REORDERING(name, from, to)                                                                        \
    template <typename T>                                                                                        \
    std::vector<T> name(const std::vector<T>& in, uint32_t rows, uint32_t columns) {                             \
        return convert_layout<T>(in, PhysicalSize{rows, columns}, TensorLayoutType::from, TensorLayoutType::to); \
    }
TENSIM_REORDERING(tilize_nfaces, LIN_ROW_MAJOR, TILED_NFACES)
TENSIM_REORDERING(untilize_nfaces, TILED_NFACES, LIN_ROW_MAJOR)
TENSIM_REORDERING(tilize_swizzled, LIN_ROW_MAJOR, TILED_SWIZZLED)
TENSIM_REORDERING(untilize_swizzled, TILED_SWIZZLED, LIN_ROW_MAJOR)
#undef TENSIM_REORDERING

template <typename T>
std::vector<T> convert_layout_tile_swizzled_to_tile_nfaces(ttsl::Span<const T> in) {
    return convert_layout<T>(in, PhysicalSize{32, 32}, TensorLayoutType::TILED_SWIZZLED,
                             TensorLayoutType::TILED_NFACES);
}

template <typename T>
std::vector<T> convert_layout_tile_nfaces_to_tile_swizzled(ttsl::Span<const T> in) {
    return convert_layout<T>(in, PhysicalSize{32, 32}, TensorLayoutType::TILED_NFACES,
                             TensorLayoutType::TILED_SWIZZLED);
}

inline uint32_t round_up_to_mul16(uint32_t value) { return tt::round_up(value, 16U); }
inline uint32_t round_up_to_mul32(uint32_t value) { return tt::round_up(value, 32U); }

// The values come tile by tile. Within a tile they are in rows if `row_major`, and otherwise in faces.
#define TENSIM_BLOCK_FLOAT(name, format)                                                                               \
    inline std::vector<uint32_t> pack_fp32_vec_as_##name##_tiles(ttsl::Span<const float> values, bool row_major,       \
                                                                 bool is_exp_a) {                                      \
        return tensim::metalium::pack_blocks(tt::DataFormat::format, values, row_major, is_exp_a);                     \
    }                                                                                                                  \
    template <typename T>                                                                                              \
    std::vector<uint32_t> pack_as_##name##_tiles(ttsl::Span<const T> values, bool row_major, bool is_exp_a) {          \
        return pack_fp32_vec_as_##name##_tiles(std::vector<float>(values.begin(), values.end()), row_major, is_exp_a); \
    }                                                                                                                  \
    inline std::vector<float> unpack_##name##_tiles_into_float_vec(ttsl::Span<const uint32_t> words, bool row_major,   \
                                                                   bool is_exp_a) {                                    \
        return tensim::metalium::unpack_blocks(tt::DataFormat::format, words, row_major, is_exp_a);                    \
    }
TENSIM_BLOCK_FLOAT(bfp8, Bfp8_b)
TENSIM_BLOCK_FLOAT(bfp4, Bfp4_b)
#undef TENSIM_BLOCK_FLOAT
