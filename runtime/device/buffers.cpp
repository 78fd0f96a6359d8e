#include "runtime/device/buffers.hpp"

namespace tensim {

std::vector<Buffer> buffers_of(const Allocations& allocations) {
    std::vector<Buffer> buffers;
    for (const auto& [id, allocation] : allocations) {
        const Paging& paging = allocation.tensor.paging;
        const TensorSpec& spec = paging.spec();
        const auto page_at = [&paging](uint32_t page) {
            const Paging::Home home = paging.home_of(page);
            const Paging::Window window = paging.window_of(page);
            return Buffer::Page{home.node, home.offset, window.first_element, window.size.height, window.size.width};
        };
        buffers.push_back({.name = allocation.name,
                           .memory = spec.memory == MemoryKind::Dram ? Node::Kind::Dram : Node::Kind::Worker,
                           .address = allocation.tensor.address,
                           .bank_bytes = paging.bytes_per_bank(),
                           .pages = paging.pages(),
                           .page_stride = paging.page_stride(),
                           .live = allocation.live,
                           .sharded = spec.shard.has_value(),
                           .tiled = spec.layout == Layout::Tile,
                           .has_shape = spec.format != DataFormat::UInt8 || !spec.page_width,
                           .format = spec.format,
                           .shape = spec.shape,
                           .page_at = page_at});
    }
    return buffers;
}

}  // namespace tensim
