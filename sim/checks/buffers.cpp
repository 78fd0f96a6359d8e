#include "sim/checks/buffers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/address_faults.hpp"

namespace tensim {
namespace {

uint64_t place_in(Node::Kind memory, uint64_t offset) {
    constexpr unsigned kOffsetBits = 48;
    return uint64_t{static_cast<uint8_t>(memory)} << kOffsetBits | std::min(offset, (uint64_t{1} << kOffsetBits) - 1);
}

uint64_t place_of(const Buffer& tensor) { return place_in(tensor.memory, tensor.address); }

}  // namespace

std::string Region::name() const {
    if (tensor == nullptr && cb == kScratchpad) {
        return "a scratchpad";
    }
    return tensor != nullptr ? fmt::format("{}tensor `{}`", tensor->live ? "" : "the freed ", tensor->name)
                             : fmt::format("CB {}", cb);
}

BufferMap::BufferMap(std::vector<Buffer> tensors, const std::vector<Scratchpad>& scratchpads,
                     const ProgramLaunch& launch, Grid grid)
    : grid_(grid), tensors_(std::move(tensors)), cbs_(grid.cores()), l1_banks_(grid.cores()) {
    std::ranges::sort(tensors_, {}, place_of);
    std::ranges::transform(tensors_, std::back_inserter(places_), place_of);
    for (const Scratchpad& pad : scratchpads) {
        cbs_[pad.core].push_back({pad.base.offset, pad.base.offset + pad.bytes, nullptr, kScratchpad});
    }
    const std::vector<CoreCoord> banks = grid.l1_banks();
    for (uint32_t core = 0; core < grid.cores(); ++core) {
        l1_banks_[grid.index_of(banks[core])] = core;
        for (uint32_t index = 0; index < p150::kCbCount; ++index) {
            if (const CbPlacement& cb = launch.cores[core].cbs[index]; cb.page_bytes != 0) {
                cbs_[core].push_back({cb.base.offset, cb.base.offset + cb.bytes, nullptr, index});
            }
        }
    }
}

const Buffer* BufferMap::tensor_before(Node::Kind memory, uint64_t offset) const {
    const auto next =
        tensors_.begin() + (std::ranges::upper_bound(places_, place_in(memory, offset)) - places_.begin());
    return next != tensors_.begin() && std::prev(next)->memory == memory ? &*std::prev(next) : nullptr;
}

const Buffer* BufferMap::tensor_at(Node::Kind memory, uint64_t offset) const {
    const Buffer* tensor = tensor_before(memory, offset);
    return tensor != nullptr && offset - tensor->address < tensor->bank_bytes ? tensor : nullptr;
}

uint32_t BufferMap::bank_of(const Node& node) const {
    return node.kind == Node::Kind::Dram ? node.index : l1_banks_[node.index];
}

uint32_t BufferMap::banks_in(Node::Kind memory) const {
    return memory == Node::Kind::Dram ? p150::kDramBanks : grid_.cores();
}

Region BufferMap::region_of(const Buffer& tensor, const Node& node) const {
    const uint32_t longer_banks = tensor.pages % banks_in(tensor.memory);
    const bool is_short = !tensor.sharded && longer_banks != 0 && bank_of(node) >= longer_banks;
    return {tensor.address, tensor.address + tensor.bank_bytes - (is_short ? tensor.page_stride : 0), &tensor};
}

const Region* BufferMap::cb_at(uint32_t core, uint64_t offset) const {
    const Region* found = nullptr;
    for (const Region& cb : cbs_[core]) {
        if (cb.holds(offset, 1) && (found == nullptr || cb.end > found->end)) {
            found = &cb;
        }
    }
    return found;
}

std::optional<Region> BufferMap::region_at(const Node& node, uint64_t offset) const {
    const Buffer* tensor = tensor_at(node.kind, offset);
    const Region* cb = node.kind == Node::Kind::Worker ? cb_at(node.index, offset) : nullptr;
    if (cb != nullptr && (tensor == nullptr || !tensor->live || cb->end >= region_of(*tensor, node).end)) {
        return *cb;
    }
    return tensor != nullptr ? std::optional(region_of(*tensor, node)) : std::nullopt;
}

std::string BufferMap::describe(const Node& node, uint64_t offset, uint64_t bytes) const {
    const std::optional<Region> region = region_at(node, offset);
    return fmt::format("{} byte{} at {:#x} in {}{}", bytes, bytes == 1 ? "" : "s", offset,
                       tensim::describe(node, grid_), region ? fmt::format(" ({})", region->name()) : "");
}

}  // namespace tensim
