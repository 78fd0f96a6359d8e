// A tensor's elements on the host: row-major, without padding, and little-endian.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <span>

#include "runtime/tensor/tensor_spec.hpp"

namespace tensim {

// The most that is copied between the host and the device for one tensor.
inline constexpr uint64_t kMaxHostTensorBytes = uint64_t{4} << 30;

// Block floats are float32 on the host.
constexpr uint32_t host_element_bytes(DataFormat format) {
    return facts_of(format).block_float ? 4 : facts_of(format).value_bits / 8;
}

// Consecutive elements of a tensor. Large tensors are moved band by band, which saves a whole copy and its page faults.
struct Band {
    DataFormat format = DataFormat::Bfloat16;
    uint64_t first_element = 0;
    std::span<uint8_t> bytes{};

    [[nodiscard]] uint64_t elements() const { return bytes.size() / host_element_bytes(format); }

    // `index` counts from the band's start.
    [[nodiscard]] uint32_t bits_at(uint64_t index) const {
        uint32_t bits = 0;
        std::memcpy(&bits, &bytes[index * host_element_bytes(format)], host_element_bytes(format));
        return bits;
    }
};

// Is given each band of a tensor in turn, to fill or to use.
using BandHandler = std::function<void(const Band&)>;

// Throws `BadInput` past the limit above.
uint64_t host_bytes_of(const Paging& paging);

// Cuts a tensor into bands of whole pages, and gives `visit` each with its range of pages.
void for_each_band(const Paging& paging,
                   const std::function<void(const Band&, uint32_t first_page, uint32_t end_page)>& visit);

// All of a tensor's elements. `read` gives each band in turn to the handler that it gets.
std::vector<uint8_t> gather_bands(const Paging& paging, const std::function<void(const BandHandler&)>& read);

// One page of the band, as the device stores it. Padding is zero.
void encode_page(const Paging& paging, uint32_t page, const Band& band, std::span<uint8_t> stored);
void decode_page(const Paging& paging, uint32_t page, std::span<const uint8_t> stored, const Band& band);

}  // namespace tensim
