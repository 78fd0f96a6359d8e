#include "runtime/explain/tensor_places.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/tensor/compare.hpp"

namespace tensim::explain {
namespace {

using p150::kFaceSide;

Space space_of(const TensorSpec& spec) { return spec.memory == MemoryKind::Dram ? Space::Dram : Space::L1; }

uint32_t exponent_bytes_of(const TensorSpec& spec) { return exponent_bytes({spec.format}); }

// The place of a row and a column among the values of a page, which a tile keeps face by face.
uint32_t position_in_page(const Paging& paging, uint32_t row, uint32_t column) {
    if (paging.spec().layout == Layout::RowMajor) {
        return column;
    }
    return ((row / kFaceSide * 2 + column / kFaceSide) * kFaceSide + row % kFaceSide) * kFaceSide + column % kFaceSide;
}

std::optional<uint64_t> element_in_page(const Paging& paging, uint32_t page, uint64_t bit) {
    const TensorSpec& spec = paging.spec();
    if (bit < exponent_bytes_of(spec) * 8 || bit / 8 >= paging.page_bytes()) {
        return std::nullopt;
    }
    const uint64_t position = (bit - exponent_bytes_of(spec) * 8) / facts_of(spec.format).value_bits;
    const uint64_t face = position / kFaceSide / kFaceSide;
    const bool tiled = spec.layout == Layout::Tile;
    const uint64_t row = tiled ? face / 2 * kFaceSide + position / kFaceSide % kFaceSide : 0;
    const uint64_t column = tiled ? face % 2 * kFaceSide + position % kFaceSide : position;
    const Paging::Window window = paging.window_of(page);
    if (row >= window.size.height || column >= window.size.width) {
        return std::nullopt;
    }
    return window.first_element + row * paging.plane().width + column;
}

}  // namespace

uint64_t element_at(const LaunchTensor& tensor, std::span<const std::string> index) {
    const Shape& shape = tensor.tensor.paging.spec().shape;
    const std::string about = fmt::format("{} has the shape [{}]", tensor.name, fmt::join(shape, ", "));
    std::vector<uint64_t> limits(shape.begin(), shape.end());
    while (limits.size() > index.size() && limits.front() == 1) {
        limits.erase(limits.begin());
    }
    const bool flat = index.size() == 1 && limits.size() != 1;
    if (flat) {
        limits = {tensor.tensor.paging.elements()};
    }
    if (limits.size() != index.size()) {
        throw BadInput("INDEX", fmt::format("{}, so it needs {} indices or one flat index, and {} were given", about,
                                            shape.size(), index.size()));
    }
    uint64_t element = 0;
    for (size_t dim = 0; dim < index.size(); ++dim) {
        const std::optional<uint64_t> number = parse_number<uint64_t>(index[dim]);
        if (!number || *number >= limits[dim]) {
            throw BadInput(
                "INDEX", fmt::format("{}, so {} is from 0 to {}, and cannot be {}", about,
                                     flat ? "a flat index"
                                          : fmt::format("the index of dimension {}", dim + shape.size() - index.size()),
                                     limits[dim] - 1, in_quotes(index[dim])));
        }
        element = element * limits[dim] + *number;
    }
    return element;
}

Element home_of(const Tensor& tensor, uint64_t element) {
    const TensorSpec& spec = tensor.paging.spec();
    const Paging::Place place = tensor.paging.place_of(element);
    const Paging::Home home = tensor.paging.home_of(place.page);
    const uint64_t page = tensor.address + home.offset;
    const uint32_t position = position_in_page(tensor.paging, place.row, place.column);
    const uint32_t bits = facts_of(spec.format).value_bits;
    return {{space_of(spec), home.node.index, (page + exponent_bytes_of(spec)) * 8 + uint64_t{position} * bits, bits},
            encoding_of(spec.format),
            static_cast<uint32_t>(page + position / kFaceSide)};
}

Shape index_of(const LaunchTensor& tensor, uint64_t element) {
    return tensim::index_of(element, tensor.tensor.paging.spec().shape);
}

std::string element_text(const LaunchTensor& tensor, uint64_t element) {
    return fmt::format("{}[{}]", tensor.name, fmt::join(index_of(tensor, element), ", "));
}

std::optional<TensorPlaces::Place> TensorPlaces::find(const Cell& cell) {
    for (size_t index = 0; index < tensors_.size(); ++index) {
        const auto& [paging, address, id] = tensors_[index].tensor;
        const uint64_t offset = cell.byte() - address;
        if (cell.space != space_of(paging.spec()) || offset >= paging.bytes_per_bank()) {
            continue;
        }
        auto& pages = pages_[index];
        for (uint32_t page = pages.empty() ? 0 : paging.pages(); page < paging.pages(); ++page) {
            pages.emplace(std::pair(paging.home_of(page).node.index, paging.home_of(page).offset), page);
        }
        const uint64_t start = offset - offset % paging.page_stride();
        if (const auto page = pages.find({cell.unit, start}); page != pages.end()) {
            return Place{&tensors_[index], element_in_page(paging, page->second, cell.bit - (address + start) * 8)};
        }
    }
    return std::nullopt;
}

}  // namespace tensim::explain
