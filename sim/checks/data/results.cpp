#include "sim/checks/data/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "sim/arch/faces.hpp"

namespace tensim::undefined {
namespace {

struct Affected {
    uint64_t count = 0;
    uint64_t first = UINT64_MAX;
    uint64_t last = 0;
};

std::string index_of(uint64_t element, const std::vector<uint32_t>& shape) {
    std::vector<uint64_t> index(shape.size());
    for (size_t dim = shape.size(); dim-- > 0; element /= shape[dim]) {
        index[dim] = element % shape[dim];
    }
    return fmt::format("[{}]", fmt::join(index, ", "));
}

void scan_page(const Buffer& tensor, const Buffer::Page& page, std::span<const Tag> tags,
               std::map<Tag, Affected>& affected) {
    const uint64_t bits = facts_of(tensor.format).value_bits;
    const uint32_t exponents = exponent_bytes({tensor.format});
    const uint64_t width = tensor.shape.empty() ? 1 : tensor.shape.back();
    for (uint32_t row = 0; row < page.rows; ++row) {
        for (uint32_t column = 0; column < page.columns; ++column) {
            const uint32_t value = tensor.tiled ? index_in_faces(TileShape{}, row, column) : column;
            const std::span bytes = tags.subspan(exponents + value * bits / 8, divide_up(bits, 8));
            const Tag tag =
                std::max(std::ranges::max(bytes), exponents != 0 ? tags[value / p150::kFaceSide] : kDefined);
            if (tag > kUnwritten) {
                const uint64_t element = page.first_element + row * width + column;
                Affected& all = affected[tag];
                all = {all.count + 1, std::min(all.first, element), std::max(all.last, element)};
            }
        }
    }
}

bool may_be_affected(const Buffer& tensor, const BufferMap& buffers, const Shadow& shadow) {
    bool found = false;
    for (uint32_t bank = 0; tensor.live && !found && bank < buffers.banks_in(tensor.memory); ++bank) {
        found = shadow.has_history({tensor.memory, bank}, tensor.address, tensor.bank_bytes);
    }
    return found;
}

std::string use_in(const Buffer& tensor, const Affected& affected) {
    const std::string first = index_of(affected.first, tensor.shape);
    if (affected.count == 1) {
        return fmt::format("element {} of tensor `{}` depends", first, tensor.name);
    }
    return fmt::format("{} elements of tensor `{}`, from {} to {}, depend", affected.count, tensor.name, first,
                       index_of(affected.last, tensor.shape));
}

}  // namespace

void check_results(const BufferMap& buffers, Shadow& shadow, Histories& histories) {
    for (const Buffer& tensor : buffers.tensors()) {
        if (!may_be_affected(tensor, buffers, shadow)) {
            continue;
        }
        std::map<Tag, Affected> affected;
        std::vector<Tag> tags(tensor.page_stride);
        for (uint32_t index = 0; index < tensor.pages; ++index) {
            const Buffer::Page page = tensor.page_at(index);
            if (shadow.has_history(page.node, tensor.address + page.offset, tags.size()) &&
                !shadow.is_defined(page.node, tensor.address + page.offset, tags.size())) {
                shadow.read(page.node, tensor.address + page.offset, tags);
                scan_page(tensor, page, tags, affected);
            }
        }
        for (const auto& [tag, elements] : affected) {
            histories.report(tag, use_in(tensor, elements), std::nullopt,
                             tensor.has_shape ? Severity::Error : Severity::Note);
        }
    }
}

}  // namespace tensim::undefined
