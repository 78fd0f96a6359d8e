#include "runtime/tensor/host_tensor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "sim/numerics/host_formats.hpp"

namespace tensim {
namespace {

using numerics::kBlockValues;
using p150::kFaceSide;

constexpr size_t kBlocksPerTile = 64;
using FloatTile = std::array<std::array<uint32_t, kBlockValues>, kBlocksPerTile>;

// With constant lengths, each run is a vector move or two.
template <size_t kSize, typename Copy>
void for_each_run_of_whole_tile(size_t first, size_t row_bytes, Copy copy) {
    constexpr size_t kRun = kFaceSide * kSize;
    for (size_t row = 0; row < p150::kTileSide; ++row) {
        const size_t in_page = (row / kFaceSide * 2 * kFaceSide + row % kFaceSide) * kRun;
        copy(in_page, first * kSize + row * row_bytes, kRun);
        copy(in_page + kFaceSide * kRun, first * kSize + row * row_bytes + kRun, kRun);
    }
}

bool has_padding(const Paging& paging, const Paging::Window& window) {
    return window.size.height != paging.page().height || window.size.width != paging.page().width;
}

// Copies between a page and its band, run by run. `copy` gets the two byte offsets and a length.
template <typename Copy>
void for_each_run(const Paging& paging, const Paging::Window& window, const Band& band, Copy copy) {
    const uint64_t first = window.first_element - band.first_element;
    const size_t size = host_element_bytes(paging.spec().format);
    if (paging.spec().layout == Layout::RowMajor) {
        copy(0, first * size, window.size.width * size);
        return;
    }
    const size_t row_bytes = paging.plane().width * size;
    if (!has_padding(paging, window) && (size == 2 || size == 4)) {
        size == 2 ? for_each_run_of_whole_tile<2>(first, row_bytes, copy)
                  : for_each_run_of_whole_tile<4>(first, row_bytes, copy);
        return;
    }
    for (size_t column = 0; column < window.size.width; column += kFaceSide) {
        const size_t bytes = std::min<size_t>(kFaceSide, window.size.width - column) * size;
        const size_t host = (first + column) * size;
        for (size_t row = 0; row < window.size.height; ++row) {
            const size_t face = row / kFaceSide * 2 + column / kFaceSide;
            copy((face * kFaceSide + row % kFaceSide) * kFaceSide * size, host + row * row_bytes, bytes);
        }
    }
}

// A tile of block floats is its exponents, and then its codes with the first in the low bits.
void compress(const FloatTile& tile, int code_bits, std::span<uint8_t> stored) {
    std::fill(stored.begin(), stored.end(), 0);
    size_t bit = kBlocksPerTile * 8;
    for (size_t index = 0; index < kBlocksPerTile; ++index) {
        const numerics::FloatBlock block = numerics::host_to_block(tile[index], code_bits);
        stored[index] = block.exponent;
        for (const uint8_t code : block.codes) {
            stored[bit / 8] |= static_cast<uint8_t>(code << bit % 8);
            bit += static_cast<size_t>(code_bits);
        }
    }
}

FloatTile expand(std::span<const uint8_t> stored, int code_bits) {
    FloatTile tile{};
    size_t bit = kBlocksPerTile * 8;
    for (size_t index = 0; index < kBlocksPerTile; ++index) {
        for (uint32_t& value : tile[index]) {
            const auto code = static_cast<uint8_t>((stored[bit / 8] >> bit % 8) & ((1 << code_bits) - 1));
            value = numerics::host_from_block(stored[index], code, code_bits);
            bit += static_cast<size_t>(code_bits);
        }
    }
    return tile;
}

void gather(const Paging& paging, uint32_t page, const Band& band, std::span<uint8_t> out) {
    const Paging::Window window = paging.window_of(page);
    if (has_padding(paging, window)) {
        std::ranges::fill(out, 0);
    }
    for_each_run(paging, window, band,
                 [to = out.data(), from = band.bytes.data()](size_t in_page, size_t in_host, size_t bytes) {
                     std::memcpy(to + in_page, from + in_host, bytes);
                 });
}

void scatter(const Paging& paging, uint32_t page, const uint8_t* from, const Band& band) {
    for_each_run(paging, paging.window_of(page), band,
                 [to = band.bytes.data(), from](size_t in_page, size_t in_host, size_t bytes) {
                     std::memcpy(to + in_host, from + in_page, bytes);
                 });
}

}  // namespace

uint64_t host_bytes_of(const Paging& paging) {
    const uint64_t bytes = paging.elements() * host_element_bytes(paging.spec().format);
    if (bytes > kMaxHostTensorBytes) {
        throw BadInput("", fmt::format("the tensor takes {} MiB on the host, and the limit is {} MiB", bytes >> 20,
                                       kMaxHostTensorBytes >> 20));
    }
    return bytes;
}

void for_each_band(const Paging& paging,
                   const std::function<void(const Band&, uint32_t first_page, uint32_t end_page)>& visit) {
    constexpr uint64_t kBandBytes = uint64_t{128} << 10;  // Small enough to stay in the host's cache.
    const DataFormat format = paging.spec().format;
    const uint64_t end_element = host_bytes_of(paging) / host_element_bytes(format);
    const uint64_t step =
        divide_up(kBandBytes, uint64_t{paging.page_bytes()} * paging.pages_across()) * paging.pages_across();
    std::vector<uint8_t> buffer;
    for (uint32_t first = 0, end = 0; first < paging.pages(); first = end) {
        end = static_cast<uint32_t>(std::min<uint64_t>(first + step, paging.pages()));
        const uint64_t start = paging.window_of(first).first_element;
        const uint64_t stop = end == paging.pages() ? end_element : paging.window_of(end).first_element;
        buffer.resize((stop - start) * host_element_bytes(format));
        visit({format, start, buffer}, first, end);
    }
}

std::vector<uint8_t> gather_bands(const Paging& paging, const std::function<void(const BandHandler&)>& read) {
    std::vector<uint8_t> elements;
    elements.reserve(host_bytes_of(paging));
    read([&](const Band& band) { elements.insert(elements.end(), band.bytes.begin(), band.bytes.end()); });
    return elements;
}

void encode_page(const Paging& paging, uint32_t page, const Band& band, std::span<uint8_t> stored) {
    if (const FormatFacts& facts = facts_of(band.format); facts.block_float) {
        FloatTile tile{};
        gather(paging, page, band, {reinterpret_cast<uint8_t*>(tile.data()), sizeof tile});
        compress(tile, static_cast<int>(facts.value_bits), stored);
    } else {
        gather(paging, page, band, stored);
    }
}

void decode_page(const Paging& paging, uint32_t page, std::span<const uint8_t> stored, const Band& band) {
    if (const FormatFacts& facts = facts_of(band.format); facts.block_float) {
        const FloatTile tile = expand(stored, static_cast<int>(facts.value_bits));
        scatter(paging, page, reinterpret_cast<const uint8_t*>(tile.data()), band);
    } else {
        scatter(paging, page, stored.data(), band);
    }
}

}  // namespace tensim
