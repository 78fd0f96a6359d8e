// Tensors in .npy files.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <vector>

#include "runtime/tensor/host_tensor.hpp"
#include "runtime/tensor/npy_header.hpp"

namespace tensim {

// Reads an array as a tensor's elements. It may have any shape with the right number of them.
// All but a failing disk is found by the constructors. Failures throw `BadInput`.
class NpyReader {
public:
    NpyReader(const std::filesystem::path& path, const Paging& paging);
    NpyReader(std::unique_ptr<std::istream> stream, std::string name, const Paging& paging);

    // Fills the band with the elements that come next.
    void read(const Band& band);

private:
    void read_bytes(std::span<uint8_t> bytes);
    void reorder();

    std::unique_ptr<std::istream> stream_;
    std::string name_;
    NpyHeader header_;
    size_t item_bytes_ = 0;
    uint64_t data_bytes_ = 0;
    std::vector<uint8_t> wide_;
};

void save_npy(const std::filesystem::path& path, DataFormat format, const Shape& shape,
              std::span<const uint8_t> elements);

}  // namespace tensim
