// Compares two tensors bit for bit.
#pragma once

#include <cstdint>
#include <optional>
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

std::optional<Mismatch> compare(const std::string& name, const Paging& paging, const HostTensor& got,
                                const HostTensor& expected);

std::string bits_text(DataFormat format, uint32_t bits);
std::string number_text(DataFormat format, uint32_t bits);

}  // namespace tensim
