// The host's access to a device's memory.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/device/device.hpp"

namespace tensim {
namespace {

// Calls `move` with the node, the address and the part of `bytes` for each page that they touch.
template <typename Bytes, typename Move>
void for_each_piece(const Tensor& tensor, uint64_t first_byte, Bytes bytes, Move move) {
    const Paging& paging = tensor.paging;
    if (first_byte > paging.stored_bytes() || bytes.size() > paging.stored_bytes() - first_byte) {
        throw BadInput("", fmt::format("{} bytes from byte {} do not fit a buffer of {}", bytes.size(), first_byte,
                                       paging.stored_bytes()));
    }
    for (uint64_t done = 0; done < bytes.size();) {
        const Paging::Home home = paging.home_of(static_cast<uint32_t>((first_byte + done) / paging.page_bytes()));
        const uint64_t skipped = (first_byte + done) % paging.page_bytes();
        const uint64_t size = std::min<uint64_t>(paging.page_bytes() - skipped, bytes.size() - done);
        move(home.node, tensor.address + home.offset + skipped, bytes.subspan(done, size));
        done += size;
    }
}

void require_in_memory(const Grid& grid, const Node& node, uint64_t offset, uint64_t size) {
    const bool in_dram = node.kind == Node::Kind::Dram;
    if (node.index >= (in_dram ? p150::kDramBanks : grid.cores())) {
        throw BadInput("", fmt::format("there is no {} {}", in_dram ? "DRAM bank" : "core", node.index));
    }
    if (!Memories::contains(node, offset, size)) {
        throw BadInput("", fmt::format("{} bytes at {:#x} reach past the end of {}", size, offset,
                                       in_dram ? "a DRAM bank" : "L1"));
    }
}

}  // namespace

Tensor Device::allocate(const TensorSpec& spec, const AllocateOptions& options) {
    Tensor tensor = allocator_.allocate(Paging(spec, grid()), options);
    const bool in_dram = spec.memory == MemoryKind::Dram;
    for (uint32_t bank = 0; bank < (in_dram ? p150::kDramBanks : grid().cores()); ++bank) {
        shadow_.fill({in_dram ? Node::Kind::Dram : Node::Kind::Worker, bank}, tensor.address,
                     tensor.paging.bytes_per_bank(), undefined::kUnwritten);
        mark_real({in_dram ? Node::Kind::Dram : Node::Kind::Worker, bank}, tensor.address,
                  tensor.paging.bytes_per_bank());
    }
    return tensor;
}

void Device::require_allocated(const Tensor& tensor) const {
    if (!is_allocated(tensor)) {
        throw BadInput("", fmt::format("the tensor at {:#x} has been deallocated", tensor.address));
    }
}

void Device::store(const Node& node, uint64_t offset, std::span<const uint8_t> bytes) try {
    memories_.write(node, offset, bytes);
    shadow_.fill(node, offset, bytes.size(), undefined::kDefined);
    mark_real(node, offset, bytes.size());
} catch (const DramBudgetExceeded& error) {
    throw BadInput("", error.what());
}

void Device::load(const Node& node, uint64_t offset, std::span<uint8_t> bytes) {
    if (skipped_ && !skipped_->is_defined(node, offset, bytes.size())) {
        throw Error(kind::kUnsupported, "this data cannot be read, as a timing-only launch did not compute it",
                    "run the launch without timing-only");
    }
    memories_.read(node, offset, bytes);
}

void Device::mark_real(const Node& node, uint64_t offset, uint64_t bytes) {
    if (skipped_) {
        skipped_->fill(node, offset, bytes, undefined::kDefined);
    }
}

void Device::write(const Tensor& tensor, const BandHandler& fill) {
    require_allocated(tensor);
    std::vector<uint8_t> stored(tensor.paging.page_bytes());
    for_each_band(tensor.paging, [&](const Band& band, uint32_t first_page, uint32_t end_page) {
        fill(band);
        for (uint32_t page = first_page; page < end_page; ++page) {
            const Paging::Home home = tensor.paging.home_of(page);
            encode_page(tensor.paging, page, band, stored);
            store(home.node, tensor.address + home.offset, stored);
        }
    });
}

void Device::read(const Tensor& tensor, const BandHandler& use) {
    require_allocated(tensor);
    std::vector<uint8_t> stored(tensor.paging.page_bytes());
    for_each_band(tensor.paging, [&](const Band& band, uint32_t first_page, uint32_t end_page) {
        for (uint32_t page = first_page; page < end_page; ++page) {
            const Paging::Home home = tensor.paging.home_of(page);
            load(home.node, tensor.address + home.offset, stored);
            decode_page(tensor.paging, page, stored, band);
        }
        use(band);
    });
}

void Device::write_stored(const Tensor& tensor, uint64_t first_byte, std::span<const uint8_t> bytes) {
    require_allocated(tensor);
    for_each_piece(tensor, first_byte, bytes,
                   [this](const Node& node, uint64_t offset, auto piece) { store(node, offset, piece); });
}

void Device::read_stored(const Tensor& tensor, uint64_t first_byte, std::span<uint8_t> bytes) {
    require_allocated(tensor);
    for_each_piece(tensor, first_byte, bytes,
                   [this](const Node& node, uint64_t offset, auto piece) { load(node, offset, piece); });
}

void Device::write_memory(const Node& node, uint64_t offset, std::span<const uint8_t> bytes) {
    require_in_memory(grid(), node, offset, bytes.size());
    if (!bytes.empty()) {
        store(node, offset, bytes);
        uint64_t& size = direct_writes_[{node.kind, node.index, offset}];
        size = std::max<uint64_t>(size, bytes.size());
    }
}

std::vector<MemoryRange> Device::direct_writes() const {
    std::vector<MemoryRange> ranges;
    for (const auto& [place, bytes] : direct_writes_) {
        const auto [kind, index, address] = place;
        MemoryRange* last = ranges.empty() ? nullptr : &ranges.back();
        if (last != nullptr && last->node.kind == kind && last->node.index == index &&
            address <= last->address + last->bytes) {
            last->bytes = std::max(last->bytes, address + bytes - last->address);
        } else {
            ranges.push_back({{kind, index}, address, bytes});
        }
    }
    return ranges;
}

void Device::read_memory(const Node& node, uint64_t offset, std::span<uint8_t> bytes) {
    require_in_memory(grid(), node, offset, bytes.size());
    if (!bytes.empty()) {
        load(node, offset, bytes);
    }
}

}  // namespace tensim
