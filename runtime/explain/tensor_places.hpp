// Where a tensor's elements lie on the device, and which element lies at a place.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/launch/launch_file.hpp"
#include "sim/explain/cell.hpp"

namespace tensim::explain {

// Throws `BadInput`. Leading dimensions of 1 may be left out, and a single index counts through the whole tensor.
uint64_t element_at(const LaunchTensor& tensor, std::span<const std::string> index);

Element home_of(const Tensor& tensor, uint64_t element);
Shape index_of(const LaunchTensor& tensor, uint64_t element);

// "a[3, 17]".
std::string element_text(const LaunchTensor& tensor, uint64_t element);

class TensorPlaces {
public:
    struct Place {
        const LaunchTensor* tensor;
        std::optional<uint64_t> element;  // Empty in padding and among shared exponents.
    };

    explicit TensorPlaces(const std::vector<LaunchTensor>& tensors) : tensors_(tensors), pages_(tensors.size()) {}

    // Of the cell's first bit.
    std::optional<Place> find(const Cell& cell);

private:
    const std::vector<LaunchTensor>& tensors_;
    std::vector<std::map<std::pair<uint32_t, uint64_t>, uint32_t>> pages_;  // By bank and offset, once needed.
};

}  // namespace tensim::explain
