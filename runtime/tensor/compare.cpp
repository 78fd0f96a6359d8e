#include "runtime/tensor/compare.hpp"

#include <fmt/format.h>

#include <bit>

namespace tensim {
Shape index_of(uint64_t element, const Shape& shape) {
    Shape index(shape.size());
    for (size_t dim = shape.size(); dim-- > 0; element /= shape[dim]) {
        index[dim] = static_cast<uint32_t>(element % shape[dim]);
    }
    return index;
}

void compare(const Paging& paging, const Band& got, const Band& expected, Mismatch& mismatch) {
    if (std::memcmp(got.bytes.data(), expected.bytes.data(), got.bytes.size()) == 0) {
        return;
    }
    for (uint64_t i = 0; i < got.elements(); ++i) {
        if (got.bits_at(i) != expected.bits_at(i) && mismatch.different++ < Mismatch::kShown) {
            const uint64_t element = got.first_element + i;
            mismatch.first.push_back({index_of(element, paging.spec().shape), paging.place_of(element), got.bits_at(i),
                                      expected.bits_at(i)});
        }
    }
}

std::string bits_text(DataFormat format, uint32_t bits) {
    return fmt::format("0x{:0{}x}", bits, 2 * host_element_bytes(format));
}

std::string number_text(DataFormat format, uint32_t bits) {
    switch (format) {
        case DataFormat::Bfloat16: return fmt::format("{}", std::bit_cast<float>(bits << 16));
        case DataFormat::Float32:
        case DataFormat::Bfloat8B:
        case DataFormat::Bfloat4B: return fmt::format("{}", std::bit_cast<float>(bits));
        case DataFormat::Int32: return fmt::format("{}", static_cast<int32_t>(bits));
        default: return fmt::format("{}", bits);
    }
}

}  // namespace tensim
