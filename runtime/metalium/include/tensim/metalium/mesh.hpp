// The mesh API, for a mesh of one chip.
#pragma once

#include <algorithm>

#include "tensim/metalium/program.hpp"

namespace tt::tt_metal::distributed {

using tt::tt_metal::Finish;
using tt::tt_metal::Synchronize;

namespace mesh_detail {

class Dimensions {
public:
    template <std::integral... Rest>
    explicit(sizeof...(Rest) == 0) Dimensions(size_t first, Rest... rest)
        : values_{static_cast<uint32_t>(first), static_cast<uint32_t>(rest)...} {}
    explicit Dimensions(std::vector<uint32_t> values) : values_(std::move(values)) {}

    [[nodiscard]] size_t dims() const { return values_.size(); }
    [[nodiscard]] const std::vector<uint32_t>& coords() const { return values_; }
    uint32_t operator[](size_t dim) const { return values_.at(dim); }
    auto operator<=>(const Dimensions&) const = default;

private:
    std::vector<uint32_t> values_;
};

}  // namespace mesh_detail

struct MeshShape : mesh_detail::Dimensions {
    using Dimensions::Dimensions;
    [[nodiscard]] size_t mesh_size() const;
};

struct MeshCoordinate : mesh_detail::Dimensions {
    using Dimensions::Dimensions;
    static MeshCoordinate zero_coordinate(size_t count) { return MeshCoordinate(std::vector<uint32_t>(count)); }
};

// The constructors throw unless the range is the one chip.
class MeshCoordinateRange {
public:
    MeshCoordinateRange(const MeshCoordinate& start, const MeshCoordinate& end);
    explicit MeshCoordinateRange(const MeshCoordinate& only) : MeshCoordinateRange(only, only) {}
    explicit MeshCoordinateRange(const MeshShape& shape);

    [[nodiscard]] const MeshCoordinate& start_coord() const { return only_; }
    [[nodiscard]] const MeshCoordinate& end_coord() const { return only_; }
    [[nodiscard]] const MeshCoordinate* begin() const { return &only_; }
    [[nodiscard]] const MeshCoordinate* end() const { return begin() + 1; }
    bool operator==(const MeshCoordinateRange& /*other*/) const { return true; }

private:
    MeshCoordinate only_;
};

}  // namespace tt::tt_metal::distributed

template <>
struct std::hash<tt::tt_metal::distributed::MeshCoordinateRange> {
    size_t operator()(const tt::tt_metal::distributed::MeshCoordinateRange& /*range*/) const { return 0; }
};

namespace tt::tt_metal::distributed {

class MeshDeviceConfig {
public:
    MeshDeviceConfig(const std::optional<MeshShape>& shape, const std::optional<MeshCoordinate>& offset = std::nullopt,
                     const std::vector<ChipId>& physical_device_ids = {});
    [[nodiscard]] const std::optional<MeshShape>& mesh_shape() const { return shape_; }

private:
    std::optional<MeshShape> shape_;
};

class SystemMesh {
public:
    static SystemMesh& instance();
    [[nodiscard]] const MeshShape& shape() const { return shape_; }
    [[nodiscard]] const MeshShape& local_shape() const { return shape_; }

private:
    MeshShape shape_{1, 1};
};

class MeshWorkload {
public:
    void add_program(const MeshCoordinateRange& devices, Program&& program);
    std::unordered_map<MeshCoordinateRange, Program>& get_programs() { return programs_; }
    [[nodiscard]] const std::unordered_map<MeshCoordinateRange, Program>& get_programs() const { return programs_; }

private:
    std::unordered_map<MeshCoordinateRange, Program> programs_;
};

inline MeshWorkload CreateMeshWorkload() { return {}; }
inline void AddProgramToMeshWorkload(MeshWorkload& workload, Program&& program, const MeshCoordinateRange& devices) {
    workload.add_program(devices, std::move(program));
}

class MeshBuffer;
class MeshDevice;

// It has always happened already.
struct MeshEvent {};

struct MeshTraceId {
    uint32_t value = 0;
    uint32_t operator*() const { return value; }
    auto operator<=>(const MeshTraceId&) const = default;
};

class MeshCommandQueue : public CommandQueue {
public:
    using CommandQueue::CommandQueue;

    [[nodiscard]] MeshDevice* device() const;  // NOLINT(bugprone-derived-method-shadowing-base-method)

    void enqueue_mesh_workload(MeshWorkload& workload, bool blocking);
    void enqueue_write_mesh_buffer(const std::shared_ptr<MeshBuffer>& buffer, const void* source, bool blocking);
    void enqueue_read_mesh_buffer(void* target, const std::shared_ptr<MeshBuffer>& buffer, bool blocking);
    MeshEvent enqueue_record_event();
    MeshEvent enqueue_record_event_to_host() { return enqueue_record_event(); }
    void enqueue_wait_for_event(const MeshEvent& /*event*/) { finish(); }
    void finish() { Finish(*this); }
};

// NOLINTNEXTLINE(misc-multiple-inheritance): it has the same bases in Metalium.
class MeshDevice : public IDevice, public std::enable_shared_from_this<MeshDevice> {
public:
    static std::shared_ptr<MeshDevice> create_unit_mesh(ChipId id, size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
                                                        size_t trace_region_size = DEFAULT_TRACE_REGION_SIZE,
                                                        size_t num_command_queues = 1,
                                                        const DispatchCoreConfig& dispatch = {},
                                                        ttsl::Span<const uint32_t> l1_bank_remap = {},
                                                        size_t worker_l1_size = DEFAULT_WORKER_L1_SIZE);

    static std::shared_ptr<MeshDevice> create(const MeshDeviceConfig& config,
                                              size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
                                              size_t trace_region_size = DEFAULT_TRACE_REGION_SIZE,
                                              size_t num_command_queues = 1, const DispatchCoreConfig& dispatch = {},
                                              ttsl::Span<const uint32_t> l1_bank_remap = {},
                                              size_t worker_l1_size = DEFAULT_WORKER_L1_SIZE);

    // The settings are those of `create_unit_mesh`.
    template <typename... Settings>
    static std::map<ChipId, std::shared_ptr<MeshDevice>> create_unit_meshes(const std::vector<ChipId>& ids,
                                                                            const Settings&... settings) {
        std::map<ChipId, std::shared_ptr<MeshDevice>> meshes;
        for (const ChipId chip_id : ids) {
            meshes[chip_id] = create_unit_mesh(chip_id, settings...);
        }
        return meshes;
    }

    [[nodiscard]] const MeshShape& shape() const { return shape_; }
    [[nodiscard]] size_t num_devices() const { return 1; }
    [[nodiscard]] size_t num_rows() const { return 1; }
    [[nodiscard]] size_t num_cols() const { return 1; }
    [[nodiscard]] std::vector<ChipId> get_device_ids() const { return {id()}; }
    [[nodiscard]] std::vector<IDevice*> get_devices() const { return {mesh_command_queue().device()}; }
    [[nodiscard]] IDevice* get_device(const MeshCoordinate& coordinate) const;
    [[nodiscard]] IDevice* get_device(size_t row, size_t column = 0) const { return get_device({row, column}); }

    [[nodiscard]] MeshCommandQueue& mesh_command_queue(std::optional<uint8_t> queue = std::nullopt) const {
        return mesh_queues_[checked_queue(queue.value_or(0))];
    }

    // A queue may be given by its number.
    struct AnyQueue {
        AnyQueue(uint32_t number) : id(static_cast<uint8_t>(number)) {}
        AnyQueue(const MeshCommandQueue& queue) : AnyQueue(queue.id()) {}
        uint8_t id;
    };
    MeshTraceId begin_mesh_trace(AnyQueue queue) { return {tt_metal::BeginTraceCapture(this, queue.id)}; }
    void end_mesh_trace(AnyQueue queue, MeshTraceId trace) { tt_metal::EndTraceCapture(this, queue.id, *trace); }
    void replay_mesh_trace(AnyQueue queue, MeshTraceId trace, bool blocking) {
        tt_metal::ReplayTrace(this, queue.id, *trace, blocking);
    }
    void release_mesh_trace(MeshTraceId trace) { tt_metal::ReleaseTrace(this, *trace); }

private:
    using IDevice::IDevice;

    MeshShape shape_{1, 1};
    mutable std::deque<MeshCommandQueue> mesh_queues_;
};

struct DeviceLocalBufferConfig {
    DeviceAddr page_size = 0;
    BufferType buffer_type = BufferType::DRAM;
    BufferShardingArgs sharding_args{};
    std::optional<bool> bottom_up{};
};

struct ReplicatedBufferConfig {
    DeviceAddr size = 0;
};

// Sharding over chips. With one chip, the shard must be the whole buffer.
struct ShardedBufferConfig {
    DeviceAddr global_size = 0;
    Shape2D global_buffer_shape{0, 0};
    Shape2D shard_shape{0, 0};
    ShardOrientation shard_orientation = ShardOrientation::ROW_MAJOR;
};

using MeshBufferConfig = std::variant<ReplicatedBufferConfig, ShardedBufferConfig>;

class MeshBuffer {
public:
    static std::shared_ptr<MeshBuffer> create(const MeshBufferConfig& config, const DeviceLocalBufferConfig& local,
                                              MeshDevice* mesh, std::optional<DeviceAddr> address = std::nullopt);

    [[nodiscard]] MeshDevice* device() const { return static_cast<MeshDevice*>(buffer_->device()); }
    [[nodiscard]] DeviceAddr address() const { return address_; }
    [[nodiscard]] DeviceAddr size() const { return buffer_->size(); }
    [[nodiscard]] DeviceAddr device_local_size() const { return size(); }
    [[nodiscard]] uint32_t page_size() const { return static_cast<uint32_t>(buffer_->page_size()); }
    [[nodiscard]] uint32_t num_pages() const { return buffer_->num_pages(); }
    [[nodiscard]] const DeviceLocalBufferConfig& device_local_config() const { return local_; }
    [[nodiscard]] bool is_allocated() const { return buffer_->is_allocated(); }
    void deallocate() { buffer_->deallocate(); }

    [[nodiscard]] Buffer* get_backing_buffer() const { return buffer_.get(); }
    [[nodiscard]] Buffer* get_reference_buffer() const { return buffer_.get(); }
    [[nodiscard]] Buffer* get_device_buffer(const MeshCoordinate& coordinate) const;

private:
    std::unique_ptr<Buffer> buffer_;
    DeviceLocalBufferConfig local_;
    DeviceAddr address_ = 0;
};

// A fault throws `tensim::metalium::Fault` from here, blocking or not.
inline void EnqueueMeshWorkload(MeshCommandQueue& queue, MeshWorkload& workload, bool blocking) {
    queue.enqueue_mesh_workload(workload, blocking);
}

template <typename T>
void EnqueueWriteMeshBuffer(MeshCommandQueue& queue, const std::shared_ptr<MeshBuffer>& buffer,
                            const std::vector<T>& source, bool blocking = false) {
    EnqueueWriteBuffer(queue, *buffer->get_backing_buffer(), source, blocking);
}

template <typename T>
void EnqueueReadMeshBuffer(MeshCommandQueue& queue, std::vector<T>& target, const std::shared_ptr<MeshBuffer>& buffer,
                           bool blocking = true) {
    EnqueueReadBuffer(queue, *buffer->get_backing_buffer(), target, blocking);
}

template <typename T>
void WriteShard(MeshCommandQueue& queue, const std::shared_ptr<MeshBuffer>& buffer, const std::vector<T>& source,
                const MeshCoordinate& coordinate, bool blocking = false) {
    EnqueueWriteBuffer(queue, *buffer->get_device_buffer(coordinate), source, blocking);
}

template <typename T>
void ReadShard(MeshCommandQueue& queue, std::vector<T>& target, const std::shared_ptr<MeshBuffer>& buffer,
               const MeshCoordinate& coordinate, bool blocking = true) {
    EnqueueReadBuffer(queue, *buffer->get_device_buffer(coordinate), target, blocking);
}

inline void Synchronize(MeshDevice& mesh, std::optional<std::reference_wrapper<MeshCommandQueue>> queue) {
    Finish(queue ? queue->get() : mesh.mesh_command_queue());
}
inline void EventSynchronize(const MeshEvent& /*event*/) {}
inline bool EventQuery(const MeshEvent& /*event*/) { return true; }

// Earlier spellings.
inline MeshEvent EnqueueRecordEvent(MeshCommandQueue& queue) { return queue.enqueue_record_event(); }
inline MeshEvent EnqueueRecordEventToHost(MeshCommandQueue& queue) { return queue.enqueue_record_event(); }
inline void EnqueueWaitForEvent(MeshCommandQueue& queue, const MeshEvent& event) {
    queue.enqueue_wait_for_event(event);
}
inline void EndTraceCapture(MeshDevice* mesh, uint8_t queue, MeshTraceId trace) { mesh->end_mesh_trace(queue, trace); }
inline void ReleaseTrace(MeshDevice* mesh, MeshTraceId trace) { mesh->release_mesh_trace(trace); }
inline void ReplayTrace(MeshDevice* mesh, uint8_t queue, MeshTraceId trace, bool blocking) {
    mesh->replay_mesh_trace(queue, trace, blocking);
}
inline MeshTraceId BeginTraceCapture(MeshDevice* mesh, uint8_t queue) { return mesh->begin_mesh_trace(queue); }

}  // namespace tt::tt_metal::distributed

namespace tt::tt_metal {

inline void ReadMeshDeviceProfilerResults(distributed::MeshDevice& mesh) { detail::ReadDeviceProfilerResults(&mesh); }

// The compile-time words from which a kernel builds its `TensorAccessor`.
class TensorAccessorArgs {
public:
    TensorAccessorArgs() = default;
    explicit TensorAccessorArgs(const Buffer& buffer) : words_(buffer.accessor_words()) {}
    explicit TensorAccessorArgs(const distributed::MeshBuffer& buffer)
        : TensorAccessorArgs(*buffer.get_backing_buffer()) {}
    explicit TensorAccessorArgs(std::nullptr_t /*none*/) {}

    template <typename AnyBuffer>
    explicit TensorAccessorArgs(const AnyBuffer* buffer)
        : TensorAccessorArgs(buffer != nullptr ? TensorAccessorArgs(*buffer) : TensorAccessorArgs()) {}
    template <typename AnyBuffer>
    explicit TensorAccessorArgs(const std::shared_ptr<AnyBuffer>& buffer) : TensorAccessorArgs(buffer.get()) {}

    static TensorAccessorArgs create_l1_interleaved() { return {}; }
    static TensorAccessorArgs create_dram_interleaved() {
        TensorAccessorArgs args;
        args.words_ = {2, 0};
        return args;
    }

    [[nodiscard]] std::vector<uint32_t> get_compile_time_args() const { return words_; }
    [[nodiscard]] std::vector<uint32_t> get_common_runtime_args() const { return {}; }
    void append_to(std::vector<uint32_t>& compile_time) const {
        compile_time.insert(compile_time.end(), words_.begin(), words_.end());
    }
    void append_to(std::vector<uint32_t>& compile_time, std::vector<uint32_t>& /*common*/) const {
        append_to(compile_time);
    }

private:
    std::vector<uint32_t> words_{0, 0};
};

}  // namespace tt::tt_metal

TENSIM_PRINTABLE(tt::tt_metal::distributed, MeshShape);
TENSIM_PRINTABLE(tt::tt_metal::distributed, MeshCoordinate);
