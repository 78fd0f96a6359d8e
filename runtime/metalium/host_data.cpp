// Functions on vectors in the host's memory.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "runtime/metalium/chip.hpp"
#include "sim/numerics/host_formats.hpp"
#include "tensim/metalium/layouts.hpp"

namespace tensim::metalium {
namespace {

constexpr uint32_t kTileValues = p150::kTileSide * p150::kTileSide;

template <typename To, typename From>
std::vector<To> same_bytes(std::span<const From> from) {
    std::vector<To> to(from.size_bytes() / sizeof(To));
    std::copy_n(std::as_bytes(from).begin(), to.size() * sizeof(To), std::as_writable_bytes(std::span(to)).begin());
    return to;
}

// Within a plane.
size_t index_in(TensorLayoutType layout, const Reordering& how, size_t row, size_t column) {
    const auto block_start = [](size_t y, size_t x, size_t width, const PhysicalSize& block) {
        return y / block[0] * block[0] * width + x / block[1] * block[1] * block[0];
    };
    if (layout == TensorLayoutType::LIN_ROW_MAJOR) {
        return row * how.plane[1] + column;
    }
    const PhysicalSize& face = layout == TensorLayoutType::TILED_NFACES ? how.face : how.tile;
    return block_start(row, column, how.plane[1], how.tile) +
           block_start(row % how.tile[0], column % how.tile[1], how.tile[1], face) + row % face[0] * face[1] +
           column % face[1];
}

Paging one_tile(std::string_view call, tt::DataFormat format, bool exponent_a) {
    if (exponent_a) {
        unsupported(call, "a block float with a 5-bit exponent");
    }
    return {{{p150::kTileSide, p150::kTileSide}, format_of(call, format)}, Grid{}};
}

template <typename T>
std::span<uint8_t> bytes_of(std::vector<T>& items, size_t first, size_t count) {
    return {reinterpret_cast<uint8_t*>(&items[first]), count * sizeof(T)};
}

size_t whole_tiles(std::string_view call, size_t count, size_t per_tile) {
    if (count % per_tile != 0) {
        refuse(call, fmt::format("there are {} elements, and a tile has {}", count, per_tile));
    }
    return count / per_tile;
}

}  // namespace

void reorder(const Reordering& how, std::span<const std::byte> in, std::span<std::byte> out, size_t element_bytes) {
    const size_t plane = size_t{how.plane[0]} * how.plane[1];
    for (size_t dim = 0; dim < 2; ++dim) {
        if (plane == 0 || in.size() / element_bytes % plane != 0 || how.face[dim] == 0 || how.tile[dim] == 0 ||
            how.plane[dim] % how.tile[dim] != 0 || how.tile[dim] % how.face[dim] != 0) {
            refuse("convert_layout",
                   fmt::format("{} elements are not whole planes of {} x {} in tiles of {} x {}",
                               in.size() / element_bytes, how.plane[0], how.plane[1], how.tile[0], how.tile[1]));
        }
    }
    for (size_t start = 0; start < in.size(); start += plane * element_bytes) {
        for (size_t row = 0; row < how.plane[0]; ++row) {
            for (size_t column = 0; column < how.plane[1]; column += how.face[1]) {
                std::memcpy(&out[start + index_in(how.to, how, row, column) * element_bytes],
                            &in[start + index_in(how.from, how, row, column) * element_bytes],
                            how.face[1] * element_bytes);
            }
        }
    }
}

std::vector<uint32_t> pack_blocks(tt::DataFormat format, std::span<const float> values, bool row_major,
                                  bool exponent_a) {
    const Paging paging = one_tile("pack_as_bfp_tiles", format, exponent_a);
    const size_t tiles = whole_tiles("pack_as_bfp_tiles", values.size(), kTileValues);
    const size_t words = paging.page_bytes() / sizeof(uint32_t);
    std::vector<float> rows =
        row_major ? same_bytes<float>(values) : convert_layout_tile_nfaces_to_tile_swizzled(values);
    std::vector<uint32_t> packed(tiles * words);
    for (size_t tile = 0; tile < tiles; ++tile) {
        encode_page(paging, 0, {paging.spec().format, 0, bytes_of(rows, tile * kTileValues, kTileValues)},
                    bytes_of(packed, tile * words, words));
    }
    return packed;
}

std::vector<float> unpack_blocks(tt::DataFormat format, std::span<const uint32_t> words, bool row_major,
                                 bool exponent_a) {
    const Paging paging = one_tile("unpack_bfp_tiles_into_float_vec", format, exponent_a);
    const std::vector<uint8_t> stored = same_bytes<uint8_t>(words);
    const size_t tiles =
        whole_tiles("unpack_bfp_tiles_into_float_vec", words.size(), paging.page_bytes() / sizeof(uint32_t));
    std::vector<float> rows(tiles * kTileValues);
    for (size_t tile = 0; tile < tiles; ++tile) {
        decode_page(paging, 0, std::span(stored).subspan(tile * paging.page_bytes(), paging.page_bytes()),
                    {paging.spec().format, 0, bytes_of(rows, tile * kTileValues, kTileValues)});
    }
    return row_major ? rows : convert_layout_tile_swizzled_to_tile_nfaces<float>(rows);
}

}  // namespace tensim::metalium

using tensim::metalium::same_bytes;

uint16_t fp32_to_bf16_bits_round_to_nearest_even(float value) {
    return tensim::numerics::host_to_bf16(std::bit_cast<uint32_t>(value));
}

std::ostream& operator<<(std::ostream& out, const bfloat16& value) { return out << value.to_uint16(); }

bool operator==(const std::vector<bfloat16>& a, const std::vector<bfloat16>& b) {
    return std::ranges::equal(a, b, {}, &bfloat16::to_uint16, &bfloat16::to_uint16);
}

uint32_t pack_two_bfloat16_into_uint32(std::pair<bfloat16, bfloat16> pair) {
    return std::bit_cast<uint32_t>(std::array{pair.first, pair.second});
}

std::pair<bfloat16, bfloat16> unpack_two_bfloat16_from_uint32(uint32_t word) {
    const auto [first, second] = std::bit_cast<std::array<bfloat16, 2>>(word);
    return {first, second};
}

std::vector<uint32_t> pack_bfloat16_vec_into_uint32_vec(const std::vector<bfloat16>& values) {
    return same_bytes<uint32_t>(std::span(values));
}

std::vector<bfloat16> unpack_uint32_vec_into_bfloat16_vec(const std::vector<uint32_t>& words,
                                                          const std::function<bfloat16(const bfloat16&)>& transform) {
    std::vector<bfloat16> values = same_bytes<bfloat16>(std::span(words));
    std::transform(values.begin(), values.end(), values.begin(), transform);
    return values;
}

std::vector<bfloat16> create_random_vector_of_bfloat16_native(size_t bytes, float range, int seed, float offset) {
    std::mt19937 engine(static_cast<std::mt19937::result_type>(seed));
    std::uniform_real_distribution<float> draw(0, range);
    std::vector<bfloat16> values(bytes / sizeof(bfloat16));
    std::generate(values.begin(), values.end(), [&] { return draw(engine) + offset; });
    return values;
}

std::vector<uint32_t> create_random_vector_of_bfloat16(size_t bytes, int range, int seed, float offset) {
    return pack_bfloat16_vec_into_uint32_vec(
        create_random_vector_of_bfloat16_native(bytes, static_cast<float>(range), seed, offset));
}

// In tt-metal, a vector of one word has the value only in its low half.
std::vector<uint32_t> create_constant_vector_of_bfloat16(size_t bytes, float value) {
    const size_t words = std::max<size_t>(bytes / sizeof(uint32_t), 1);
    std::vector<uint32_t> packed(words, pack_two_bfloat16_into_uint32({value, words == 1 ? 0.0F : value}));
    return packed;
}

std::vector<bfloat16> create_identity_matrix(int rows, int columns, int ones) {
    std::vector<bfloat16> matrix(static_cast<size_t>(rows) * static_cast<size_t>(columns));
    for (int one = 0; one < ones; ++one) {
        matrix.at(static_cast<size_t>(one) * (static_cast<size_t>(columns) + 1)) = 1.0F;
    }
    return matrix;
}

bool is_close(float a, float b, float rtol, float atol) {
    return std::abs(a - b) <= std::fmax(atol, rtol * std::fmax(std::abs(a), std::abs(b)));
}

bool packed_uint32_t_vector_comparison(const std::vector<uint32_t>& a, const std::vector<uint32_t>& b,
                                       const std::function<bool(float, float)>& agree, int* first_failure) {
    const auto [in_a, in_b] = std::ranges::mismatch(a, b, [&](uint32_t one, uint32_t other) {
        const auto ones = unpack_two_bfloat16_from_uint32(one);
        const auto others = unpack_two_bfloat16_from_uint32(other);
        return agree(ones.first, others.first) && agree(ones.second, others.second);
    });
    const bool same = in_a == a.end() && in_b == b.end();
    if (!same && first_failure != nullptr) {
        *first_failure = static_cast<int>(in_a - a.begin());
    }
    return same;
}
