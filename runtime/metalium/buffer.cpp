#include "tensim/metalium/buffer.hpp"

#include <fmt/format.h>

#include "runtime/metalium/chip.hpp"

namespace tensim::metalium {

BufferRef::BufferRef(const std::shared_ptr<metal::Buffer>& buffer) : buffer_(buffer.get()) {
    if (buffer_ == nullptr) {
        refuse("copying a buffer", "the buffer is null");
    }
}

void require_bytes(size_t given, size_t needed) {
    if (given < needed) {
        refuse("writing a buffer", fmt::format("the vector has {} bytes, and {} are needed", given, needed));
    }
}

}  // namespace tensim::metalium

namespace tt::tt_metal {
namespace {

using tensim::metalium::refuse;
using tensim::metalium::unsupported;

constexpr std::string_view kCreating = "creating a buffer";

uint32_t narrowed(uint64_t value) {
    if (value > UINT32_MAX) {
        refuse(kCreating, fmt::format("{} is too large for any device", value));
    }
    return static_cast<uint32_t>(value);
}

std::array<uint32_t, 2> plane_of(const Shape& shape) {
    if (shape.empty() || shape.rank() > 2) {
        unsupported("BufferDistributionSpec", fmt::format("a shape of {} dimensions", shape.rank()));
    }
    return {shape.rank() == 2 ? shape.front() : 1, shape.back()};
}

Shape in_pages_of(const Shape& shape, Shape2D page) {
    const auto [height, width] = plane_of(shape);
    if (page.height() == 0 || page.width() == 0) {
        refuse("BufferDistributionSpec", "a page cannot be empty");
    }
    return {narrowed(div_up(height, page.height())), narrowed(div_up(width, page.width()))};
}

// A row of the tensor is a row of pages. Shards go to the cores in order, whatever the scheme.
void shard(tensim::TensorSpec& spec, const BufferShardingArgs& sharding) {
    const std::optional<BufferDistributionSpec>& distribution = sharding.buffer_distribution_spec();
    const std::optional<ShardSpecBuffer> shards = distribution ? distribution->in_pages() : sharding.shard_spec();
    if (!shards) {
        refuse(kCreating, fmt::format("it is {}, and has no shard spec", sharding.buffer_layout()));
    }
    const uint32_t pages = spec.shape[0];
    const uint32_t page_bytes = spec.shape[1];
    const bool by_height = !distribution && sharding.buffer_layout() == TensorMemoryLayout::HEIGHT_SHARDED;
    const auto [rows, columns] = by_height ? std::array{pages, 1U} : shards->tensor2d_shape_in_pages;
    const auto [high, wide] = by_height ? std::array{narrowed(shards->num_pages()), 1U} : shards->shape_in_pages();
    if (uint64_t{rows} * columns != pages) {
        refuse(kCreating, fmt::format("it has {} pages, and its shard spec says {} x {}", pages, rows, columns));
    }
    if (distribution && uint64_t{div_up(rows, high)} * div_up(columns, wide) > shards->grid().num_cores()) {
        unsupported(kCreating, "more than one shard on a core");
    }
    spec.shape = {rows, narrowed(uint64_t{columns} * page_bytes)};
    spec.shard = {by_height ? tensim::ShardScheme::Height : tensim::ShardScheme::Block,
                  tensim::metalium::core_set_of(shards->grid()),
                  {high, narrowed(uint64_t{wide} * page_bytes)},
                  static_cast<tensim::CoreOrder>(shards->orientation())};
}

// Gives `move` the node and the address of each page of a view, and the page's offset in the region.
template <typename Move>
void for_each_page(const tensim::Tensor& view, const BufferRegion& region, Move move) {
    const uint32_t page_bytes = view.paging.page_bytes();
    for (uint64_t done = 0; done < region.size; done += page_bytes) {
        const tensim::Paging::Home home =
            view.paging.home_of(static_cast<uint32_t>((region.offset + done) / page_bytes));
        move(home.node, view.address + home.offset, done);
    }
}

}  // namespace

std::array<uint32_t, 2> ShardSpecBuffer::shape_in_pages() const {
    const auto pages = [&](size_t dim) { return page_shape[dim] == 0 ? 0 : shape()[dim] / page_shape[dim]; };
    return {pages(0), pages(1)};
}

BufferDistributionSpec::BufferDistributionSpec(const Shape& tensor_shape_in_pages, const Shape& shard_shape_in_pages,
                                               const CoreRangeSet& cores, ShardOrientation orientation)
    : in_pages_(cores, plane_of(shard_shape_in_pages), orientation, {1, 1}, plane_of(tensor_shape_in_pages)) {
    if (in_pages_.num_pages() == 0) {
        refuse("BufferDistributionSpec", "a shard cannot be empty");
    }
}

BufferDistributionSpec BufferDistributionSpec::from_shard_spec(const Shape& tensor_shape, const Shape& shard_shape,
                                                               Shape2D page_shape, const CoreRangeSet& cores,
                                                               ShardOrientation orientation) {
    return {in_pages_of(tensor_shape, page_shape), in_pages_of(shard_shape, page_shape), cores, orientation};
}

Buffer::Buffer(IDevice* device, DeviceAddr size, DeviceAddr page_size, BufferType type, BufferShardingArgs sharding,
               std::optional<bool> bottom_up, std::optional<DeviceAddr> address)
    : device_(device),
      size_(size),
      page_size_(page_size),
      type_(type),
      sharding_(std::move(sharding)),
      owns_memory_(!address) {
    if (device == nullptr) {
        refuse(kCreating, "the device is null");
    }
    chip_ = device->chip();
    if (type == BufferType::SYSTEM_MEMORY || type == BufferType::TRACE) {
        unsupported(kCreating, fmt::format("{}", type));
    }
    if (size == 0) {
        return;
    }
    if (page_size == 0 || size % page_size != 0) {
        refuse(kCreating, fmt::format("the page size of {} does not divide the size of {}", page_size, size));
    }
    tensim::TensorSpec spec = tensim::paged_buffer(narrowed(size / page_size), narrowed(page_size),
                                                   is_dram() ? tensim::MemoryKind::Dram : tensim::MemoryKind::L1);
    if (is_sharded(buffer_layout())) {
        shard(spec, sharding_);
    }
    tensor_ = std::make_shared<tensim::Tensor>(chip_->use(kCreating, [&](tensim::Device& open) {
        return address ? tensim::Tensor{{spec, open.grid()}, narrowed(*address)}
                       : open.allocate(spec, {.bottom_up = bottom_up, .l1_small = type == BufferType::L1_SMALL});
    }));
}

void Buffer::deallocate() noexcept {
    if (std::exchange(allocated_, false) && tensor_ && owns_memory_) {
        chip_->release(*tensor_);
    }
}

uint32_t Buffer::address() const {
    if (!allocated_) {
        refuse("Buffer::address", "the buffer has been deallocated");
    }
    return tensor_ ? tensor_->address : 0;
}

DeviceAddr Buffer::aligned_size_per_bank() const { return tensor_ ? tensor_->paging.bytes_per_bank() : 0; }

ShardSpecBuffer Buffer::shard_spec() const {
    const std::optional<ShardSpecBuffer>& shards = sharding_.shard_spec();
    if (!shards) {
        refuse("Buffer::shard_spec", "the buffer has none");
    }
    return *shards;
}

std::vector<uint32_t> Buffer::accessor_words() const {
    if (tensor_ && sharding_.buffer_distribution_spec()) {
        return tensor_->paging.accessor_words();
    }
    if (is_sharded(buffer_layout())) {
        tensim::metalium::warn(
            "TensorAccessorArgs: as in tt-metal, a sharded buffer that has no BufferDistributionSpec "
            "is described as interleaved, so a kernel will not find its pages that way");
    }
    return {is_dram() ? 2U : 0U, static_cast<uint32_t>(aligned_page_size())};
}

void Buffer::check_transfer(const CommandQueue* queue, const BufferRegion& region, const void* bytes) const {
    constexpr std::string_view kCall = "copying a buffer";
    if (queue != nullptr && queue->device()->chip() != chip_) {
        refuse(kCall, "the queue belongs to another device");
    }
    chip_->refuse_in_trace(kCall);
    if (!allocated_ || (bytes == nullptr && region.size != 0)) {
        refuse(kCall, allocated_ ? "the host's pointer is null" : "the buffer has been deallocated");
    }
    if (region.offset > size_ || region.size > size_ - region.offset ||
        (region.size != 0 && (region.offset % page_size_ != 0 || region.size % page_size_ != 0))) {
        refuse(kCall, fmt::format("{} bytes from byte {} are not whole pages of a buffer of {} bytes, in pages of {}",
                                  region.size, region.offset, size_, page_size_));
    }
}

void Buffer::write(const CommandQueue* queue, const BufferRegion& region, const void* bytes) const {
    check_transfer(queue, region, bytes);
    const std::span source(static_cast<const uint8_t*>(bytes), region.size);
    chip_->use("writing a buffer", [&](tensim::Device& open) {
        if (tensor_ && owns_memory_) {
            open.write_stored(*tensor_, region.offset, source);
        } else if (tensor_) {
            for_each_page(*tensor_, region, [&](const tensim::Node& node, uint64_t at, uint64_t done) {
                open.write_memory(node, at, source.subspan(done, page_size_));
            });
        }
    });
}

void Buffer::read(const CommandQueue* queue, const BufferRegion& region, void* bytes) const {
    check_transfer(queue, region, bytes);
    const std::span target(static_cast<uint8_t*>(bytes), region.size);
    chip_->use("reading a buffer", [&](tensim::Device& open) {
        if (tensor_) {
            for_each_page(*tensor_, region, [&](const tensim::Node& node, uint64_t at, uint64_t done) {
                open.read_memory(node, at, target.subspan(done, page_size_));
            });
        }
    });
}

std::shared_ptr<Buffer> CreateBuffer(const BufferConfig& config, std::optional<DeviceAddr> address) {
    return std::make_shared<Buffer>(config.device, config.size, config.page_size, config.buffer_type,
                                    BufferShardingArgs(std::nullopt, config.buffer_layout), std::nullopt, address);
}

std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig& config, std::optional<DeviceAddr> address) {
    return std::make_shared<Buffer>(config.device, config.size, config.page_size, config.buffer_type,
                                    BufferShardingArgs(config.shard_parameters, config.buffer_layout), std::nullopt,
                                    address);
}

GlobalSemaphore::GlobalSemaphore(IDevice& device, const CoreRangeSet& cores, uint32_t initial, BufferType type) {
    if (type == BufferType::DRAM || cores.empty()) {
        refuse("CreateGlobalSemaphore", "it must lie in the L1 of at least one core");
    }
    const ShardSpecBuffer words(cores, {1, 1}, ShardOrientation::ROW_MAJOR, {1, 1}, {cores.num_cores(), 1});
    buffer_ = Buffer::create(&device, cores.num_cores() * sizeof initial, sizeof initial, type,
                             {words, TensorMemoryLayout::HEIGHT_SHARDED});
    reset_semaphore_value(initial);
}

void GlobalSemaphore::reset_semaphore_value(uint32_t value) const {
    detail::WriteToBuffer(buffer_, std::vector(buffer_->num_pages(), value));
}

}  // namespace tt::tt_metal
