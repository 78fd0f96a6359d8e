// A tensor's elements on the host: row-major, without padding, and little-endian.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "runtime/tensor/tensor_spec.hpp"

namespace tensim {

// The most that is copied between the host and the device for one tensor.
inline constexpr uint64_t kMaxHostTensorBytes = uint64_t{4} << 30;

// Block floats are float32 on the host.
constexpr uint32_t host_element_bytes(DataFormat format) {
    return facts_of(format).block_float ? 4 : facts_of(format).value_bits / 8;
}

struct HostTensor {
    DataFormat format = DataFormat::Bfloat16;
    std::vector<uint8_t> bytes{};

    [[nodiscard]] uint64_t elements() const { return bytes.size() / host_element_bytes(format); }

    [[nodiscard]] uint32_t bits_at(uint64_t element) const {
        uint32_t bits = 0;
        std::memcpy(&bits, &bytes[element * host_element_bytes(format)], host_element_bytes(format));
        return bits;
    }
};

// Throws `BadInput` past the limit above.
uint64_t host_bytes_of(const Paging& paging);

// One page as the device stores it. Padding is zero.
void encode_page(const Paging& paging, uint32_t page, const HostTensor& tensor, std::span<uint8_t> stored);
void decode_page(const Paging& paging, uint32_t page, std::span<const uint8_t> stored, HostTensor& tensor);

}  // namespace tensim
