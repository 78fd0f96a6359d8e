// Compares two tensors bit for bit.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/tensor/host_tensor.hpp"

namespace tensim {

struct Difference {
    Shape index;
    Paging::Place place;
    uint32_t got;
    uint32_t expected;
};

struct Mismatch {
    static constexpr size_t kShown = 8;

    std::string tensor{};
    DataFormat format = DataFormat::Bfloat16;
    Layout layout = Layout::Tile;
    uint64_t elements = 0;
    uint64_t different = 0;
    std::vector<Difference> first{};
};

Shape index_of(uint64_t element, const Shape& shape);

// Adds the differences between two bands of one tensor.
void compare(const Paging& paging, const Band& got, const Band& expected, Mismatch& mismatch);

std::string bits_text(DataFormat format, uint32_t bits);
std::string number_text(DataFormat format, uint32_t bits);

}  // namespace tensim
