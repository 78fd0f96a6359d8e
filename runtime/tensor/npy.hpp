// Tensors in .npy files.
#pragma once

#include <filesystem>
#include <istream>

#include "runtime/tensor/host_tensor.hpp"

namespace tensim {

// The array may have any shape with the tensor's number of elements. Throws `BadInput`.
HostTensor read_npy(std::istream& stream, const Paging& paging);
HostTensor load_npy(const std::filesystem::path& path, const Paging& paging);

void save_npy(const std::filesystem::path& path, const HostTensor& tensor, const Shape& shape);

}  // namespace tensim
