// Buffers: pages of bytes, dealt to the banks of DRAM or L1.
#pragma once

#include <functional>

#include "tensim/metalium/device.hpp"

namespace tensim {
struct Tensor;
}

namespace tt::tt_metal {

class Shape2D {
public:
    Shape2D(size_t height, size_t width) : height_(height), width_(width) {}
    [[nodiscard]] size_t height() const { return height_; }
    [[nodiscard]] size_t width() const { return width_; }
    bool operator==(const Shape2D&) const = default;

private:
    size_t height_;
    size_t width_;
};

struct Shape : std::vector<uint32_t> {
    using std::vector<uint32_t>::vector;
    [[nodiscard]] size_t rank() const { return size(); }
};

struct ShardSpec {
    ShardSpec(CoreRangeSet cores, const std::array<uint32_t, 2>& shard_shape,
              ShardOrientation order = ShardOrientation::ROW_MAJOR)
        : grid(std::move(cores)), shape(shard_shape), orientation(order) {}

    CoreRangeSet grid;
    std::array<uint32_t, 2> shape;
    ShardOrientation orientation;

    [[nodiscard]] uint32_t num_cores() const { return grid.num_cores(); }
    [[nodiscard]] uint32_t numel() const { return shape[0] * shape[1]; }
};

struct ShardSpecBuffer {
    ShardSpecBuffer(ShardSpec shard, const std::array<uint32_t, 2>& page, const std::array<uint32_t, 2>& pages)
        : tensor_shard_spec(std::move(shard)), page_shape(page), tensor2d_shape_in_pages(pages) {}
    ShardSpecBuffer(const CoreRangeSet& cores, const std::array<uint32_t, 2>& shard_shape, ShardOrientation order,
                    const std::array<uint32_t, 2>& page, const std::array<uint32_t, 2>& pages)
        : ShardSpecBuffer({cores, shard_shape, order}, page, pages) {}

    ShardSpec tensor_shard_spec;
    std::array<uint32_t, 2> page_shape;
    std::array<uint32_t, 2> tensor2d_shape_in_pages;

    [[nodiscard]] CoreRangeSet grid() const { return tensor_shard_spec.grid; }
    [[nodiscard]] std::array<uint32_t, 2> shape() const { return tensor_shard_spec.shape; }
    [[nodiscard]] ShardOrientation orientation() const { return tensor_shard_spec.orientation; }
    [[nodiscard]] std::array<uint32_t, 2> shape_in_pages() const;
    [[nodiscard]] DeviceAddr num_pages() const { return DeviceAddr{shape_in_pages()[0]} * shape_in_pages()[1]; }
};

// Sharding that a kernel's `TensorAccessor` can follow. Here it has one or two dimensions, and one shard to a core.
class BufferDistributionSpec {
public:
    BufferDistributionSpec(const Shape& tensor_shape_in_pages, const Shape& shard_shape_in_pages,
                           const CoreRangeSet& cores, ShardOrientation orientation);
    static BufferDistributionSpec from_shard_spec(const Shape& tensor_shape, const Shape& shard_shape,
                                                  Shape2D page_shape, const CoreRangeSet& cores,
                                                  ShardOrientation orientation);

    [[nodiscard]] const ShardSpecBuffer& in_pages() const { return in_pages_; }

private:
    ShardSpecBuffer in_pages_;
};

class BufferShardingArgs {
public:
    BufferShardingArgs() = default;
    BufferShardingArgs(std::nullopt_t /*none*/) {}
    BufferShardingArgs(BufferDistributionSpec distribution) : distribution_(std::move(distribution)) {}
    BufferShardingArgs(std::optional<ShardSpecBuffer> shards, TensorMemoryLayout layout)
        : BufferShardingArgs(std::nullopt, std::move(shards), layout) {}
    BufferShardingArgs(std::optional<BufferDistributionSpec> distribution, std::optional<ShardSpecBuffer> shards,
                       TensorMemoryLayout layout)
        : distribution_(std::move(distribution)), shards_(std::move(shards)), layout_(layout) {}

    [[nodiscard]] const std::optional<BufferDistributionSpec>& buffer_distribution_spec() const {
        return distribution_;
    }
    [[nodiscard]] const std::optional<ShardSpecBuffer>& shard_spec() const { return shards_; }
    [[nodiscard]] TensorMemoryLayout buffer_layout() const {
        return distribution_ && !shards_ ? TensorMemoryLayout::ND_SHARDED : layout_;
    }

private:
    std::optional<BufferDistributionSpec> distribution_;
    std::optional<ShardSpecBuffer> shards_;
    TensorMemoryLayout layout_ = TensorMemoryLayout::INTERLEAVED;
};

inline bool is_sharded(TensorMemoryLayout layout) { return layout != TensorMemoryLayout::INTERLEAVED; }

struct BufferConfig {
    IDevice* device = nullptr;
    DeviceAddr size = 0;
    DeviceAddr page_size = 0;
    BufferType buffer_type = BufferType::DRAM;
    TensorMemoryLayout buffer_layout = TensorMemoryLayout::INTERLEAVED;
};
using InterleavedBufferConfig = BufferConfig;

struct ShardedBufferConfig {
    IDevice* device = nullptr;
    DeviceAddr size = 0;
    DeviceAddr page_size = 0;
    BufferType buffer_type = BufferType::L1;
    TensorMemoryLayout buffer_layout = TensorMemoryLayout::HEIGHT_SHARDED;
    ShardSpecBuffer shard_parameters;
};

struct BufferRegion {
    BufferRegion(DeviceAddr first_byte, DeviceAddr bytes) : offset(first_byte), size(bytes) {}
    DeviceAddr offset;
    DeviceAddr size;
};

class Buffer {
public:
    // With an address it is only a view, and allocates nothing.
    Buffer(IDevice* device, DeviceAddr size, DeviceAddr page_size, BufferType type, BufferShardingArgs sharding,
           std::optional<bool> bottom_up, std::optional<DeviceAddr> address);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { deallocate(); }

    static std::shared_ptr<Buffer> create(IDevice* device, DeviceAddr size, DeviceAddr page_size, BufferType type,
                                          const BufferShardingArgs& sharding = {}, std::optional<bool> bottom_up = {}) {
        return std::make_shared<Buffer>(device, size, page_size, type, sharding, bottom_up, std::nullopt);
    }

    [[nodiscard]] IDevice* device() const { return device_; }
    [[nodiscard]] uint32_t address() const;
    [[nodiscard]] DeviceAddr size() const { return size_; }
    [[nodiscard]] DeviceAddr page_size() const { return page_size_; }
    [[nodiscard]] uint32_t num_pages() const { return size_ == 0 ? 0 : static_cast<uint32_t>(size_ / page_size_); }
    [[nodiscard]] BufferType buffer_type() const { return type_; }
    [[nodiscard]] bool is_dram() const { return type_ == BufferType::DRAM; }
    [[nodiscard]] bool is_l1() const { return !is_dram(); }
    [[nodiscard]] bool is_allocated() const { return allocated_; }
    [[nodiscard]] uint32_t alignment() const { return is_dram() ? hal::get_dram_alignment() : hal::get_l1_alignment(); }
    [[nodiscard]] DeviceAddr aligned_page_size() const { return align(page_size_, alignment()); }
    [[nodiscard]] DeviceAddr aligned_size_per_bank() const;
    [[nodiscard]] TensorMemoryLayout buffer_layout() const { return sharding_.buffer_layout(); }
    [[nodiscard]] bool has_shard_spec() const { return sharding_.shard_spec().has_value(); }
    [[nodiscard]] ShardSpecBuffer shard_spec() const;

    // These are tensim's own. `queue` is null for the calls that have none.
    void deallocate() noexcept;
    void write(const CommandQueue* queue, const BufferRegion& region, const void* bytes) const;
    void read(const CommandQueue* queue, const BufferRegion& region, void* bytes) const;
    [[nodiscard]] std::vector<uint32_t> accessor_words() const;

private:
    void check_transfer(const CommandQueue* queue, const BufferRegion& region, const void* bytes) const;

    IDevice* device_;
    std::shared_ptr<tensim::metalium::Chip> chip_;
    DeviceAddr size_;
    DeviceAddr page_size_;
    BufferType type_;
    BufferShardingArgs sharding_;
    std::shared_ptr<const tensim::Tensor> tensor_;  // Null if the size is 0.
    bool owns_memory_;
    bool allocated_ = true;
};

std::shared_ptr<Buffer> CreateBuffer(const BufferConfig& config, std::optional<DeviceAddr> address = std::nullopt);
std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig& config,
                                     std::optional<DeviceAddr> address = std::nullopt);
inline void DeallocateBuffer(Buffer& buffer) { buffer.deallocate(); }

// A word at one address of each core's L1, which outlives programs.
class GlobalSemaphore {
public:
    GlobalSemaphore(IDevice& device, const CoreRangeSet& cores, uint32_t initial, BufferType type = BufferType::L1);
    [[nodiscard]] IDevice* device() const { return buffer_->device(); }
    [[nodiscard]] DeviceAddr address() const { return buffer_->address(); }
    void reset_semaphore_value(uint32_t value) const;

private:
    std::shared_ptr<Buffer> buffer_;
};

inline GlobalSemaphore CreateGlobalSemaphore(IDevice& device, const CoreRangeSet& cores, uint32_t initial,
                                             BufferType type = BufferType::L1) {
    return {device, cores, initial, type};
}
inline GlobalSemaphore CreateGlobalSemaphore(IDevice* device, const CoreRangeSet& cores, uint32_t initial,
                                             BufferType type = BufferType::L1) {
    return {*device, cores, initial, type};
}

}  // namespace tt::tt_metal

namespace tensim::metalium {

// Lets one function take a buffer however it is held.
class BufferRef {
public:
    BufferRef(const tt::tt_metal::Buffer& buffer) : buffer_(&buffer) {}
    BufferRef(std::reference_wrapper<tt::tt_metal::Buffer> buffer) : buffer_(&buffer.get()) {}
    BufferRef(const std::shared_ptr<tt::tt_metal::Buffer>& buffer);

    const tt::tt_metal::Buffer* operator->() const { return buffer_; }
    [[nodiscard]] tt::tt_metal::BufferRegion whole() const { return {0, buffer_->size()}; }

private:
    const tt::tt_metal::Buffer* buffer_;
};

void require_bytes(size_t given, size_t needed);

template <typename T>
const void* source_for(const std::vector<T>& items, size_t bytes) {
    require_bytes(items.size() * sizeof(T), bytes);
    return items.data();
}

template <typename T>
void* target_for(std::vector<T>& items, size_t bytes) {
    items.resize(tt::div_up(bytes, sizeof(T)));
    return items.data();
}

inline const void* source_for(const void* host, size_t /*bytes*/) { return host; }
inline void* target_for(void* host, size_t /*bytes*/) { return host; }

}  // namespace tensim::metalium

namespace tt::tt_metal {

// `Host` is a vector or a pointer.
template <typename Host>
void EnqueueWriteSubBuffer(CommandQueue& queue, tensim::metalium::BufferRef buffer, const Host& source,
                           const BufferRegion& region, bool /*blocking*/) {
    buffer->write(&queue, region, tensim::metalium::source_for(source, region.size));
}

template <typename Host>
void EnqueueReadSubBuffer(CommandQueue& queue, tensim::metalium::BufferRef buffer, Host&& target,
                          const BufferRegion& region, bool /*blocking*/) {
    buffer->read(&queue, region, tensim::metalium::target_for(target, region.size));
}

template <typename Host>
void EnqueueWriteBuffer(CommandQueue& queue, tensim::metalium::BufferRef buffer, const Host& source, bool blocking) {
    EnqueueWriteSubBuffer(queue, buffer, source, buffer.whole(), blocking);
}

template <typename Host>
void EnqueueReadBuffer(CommandQueue& queue, tensim::metalium::BufferRef buffer, Host&& target, bool blocking) {
    EnqueueReadSubBuffer(queue, buffer, target, buffer.whole(), blocking);
}

namespace detail {

// The source may be shorter than the buffer.
template <typename Host>
void WriteToBuffer(tensim::metalium::BufferRef buffer, const Host& source) {
    buffer->write(nullptr, {0, std::span(source).size_bytes()}, source.data());
}

template <typename Host>
void ReadFromBuffer(tensim::metalium::BufferRef buffer, Host&& target) {
    buffer->read(nullptr, buffer.whole(), tensim::metalium::target_for(target, buffer->size()));
}

}  // namespace detail
}  // namespace tt::tt_metal
