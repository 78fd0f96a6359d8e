// The header of a .npy file, versions 1 to 3.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "runtime/tensor/tensor_spec.hpp"

namespace tensim {

struct NpyHeader {
    std::string type{};  // Without the byte order, such as "u2".
    bool big_endian = false;
    bool fortran_order = false;
    std::vector<uint64_t> shape{};
};

// Leaves the stream at the first element. Throws `BadInput`.
NpyHeader read_npy_header(std::istream& stream);

std::string npy_header_bytes(const std::string& type, const Shape& shape);

}  // namespace tensim
