#include "tensim/metalium/mesh.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "runtime/metalium/chip.hpp"

namespace tensim::metalium {

std::string text_of(const metal::distributed::MeshShape& value) {
    return fmt::format("MeshShape([{}])", fmt::join(value.coords(), ", "));
}

std::string text_of(const metal::distributed::MeshCoordinate& value) {
    return fmt::format("MeshCoordinate([{}])", fmt::join(value.coords(), ", "));
}

}  // namespace tensim::metalium

namespace tt::tt_metal::distributed {
namespace {

using tensim::metalium::refuse;
using tensim::metalium::unsupported;

void require_one_chip(const MeshShape& shape) {
    if (shape.mesh_size() != 1) {
        unsupported(fmt::format("{}", shape), "a mesh of more than one chip");
    }
}

void require_first_chip(const MeshCoordinate& coordinate) {
    if (coordinate != MeshCoordinate::zero_coordinate(coordinate.dims())) {
        refuse(fmt::format("{}", coordinate), "the mesh has only one chip");
    }
}

DeviceAddr size_of(const ReplicatedBufferConfig& config) { return config.size; }

// A side of 0 means that the buffer is not cut that way.
DeviceAddr size_of(const ShardedBufferConfig& config) {
    const auto uncut = [](size_t shard, size_t whole) { return shard == 0 || shard == whole; };
    if (!uncut(config.shard_shape.height(), config.global_buffer_shape.height()) ||
        !uncut(config.shard_shape.width(), config.global_buffer_shape.width())) {
        refuse("MeshBuffer::create", "the mesh has only one chip, so the shard must be the whole buffer");
    }
    return config.global_size;
}

}  // namespace

size_t MeshShape::mesh_size() const {
    return std::accumulate(coords().begin(), coords().end(), size_t{1}, std::multiplies{});
}

MeshCoordinateRange::MeshCoordinateRange(const MeshCoordinate& start, const MeshCoordinate& end) : only_(start) {
    require_first_chip(start);
    require_first_chip(end);
}

MeshCoordinateRange::MeshCoordinateRange(const MeshShape& shape)
    : only_(MeshCoordinate::zero_coordinate(shape.dims())) {
    require_one_chip(shape);
}

MeshDeviceConfig::MeshDeviceConfig(const std::optional<MeshShape>& shape, const std::optional<MeshCoordinate>& offset,
                                   const std::vector<ChipId>& physical_device_ids)
    : shape_(shape) {
    require_one_chip(shape.value_or(MeshShape(1)));
    require_first_chip(offset.value_or(MeshCoordinate(0)));
    if (!physical_device_ids.empty() && physical_device_ids != std::vector{0}) {
        refuse("MeshDeviceConfig", "tensim models one chip, number 0");
    }
}

SystemMesh& SystemMesh::instance() {
    static SystemMesh mesh;
    return mesh;
}

void MeshWorkload::add_program(const MeshCoordinateRange& devices, Program&& program) {
    if (!programs_.try_emplace(devices, std::move(program)).second) {
        refuse("MeshWorkload::add_program", "the workload already has a program for the chip");
    }
}

MeshDevice* MeshCommandQueue::device() const { return static_cast<MeshDevice*>(CommandQueue::device()); }

void MeshCommandQueue::enqueue_mesh_workload(MeshWorkload& workload, bool blocking) {
    finish();
    for (auto& [devices, program] : workload.get_programs()) {
        EnqueueProgram(*this, program, blocking);
    }
}

void MeshCommandQueue::enqueue_write_mesh_buffer(const std::shared_ptr<MeshBuffer>& buffer, const void* source,
                                                 bool blocking) {
    EnqueueWriteBuffer(*this, *buffer->get_backing_buffer(), source, blocking);
}

void MeshCommandQueue::enqueue_read_mesh_buffer(void* target, const std::shared_ptr<MeshBuffer>& buffer,
                                                bool blocking) {
    EnqueueReadBuffer(*this, *buffer->get_backing_buffer(), target, blocking);
}

MeshEvent MeshCommandQueue::enqueue_record_event() {
    finish();
    return {};
}

// Traces are kept on the host, so they need no region.
std::shared_ptr<MeshDevice> MeshDevice::create_unit_mesh(ChipId id, size_t l1_small_size, size_t /*trace_region_size*/,
                                                         size_t num_command_queues, const DispatchCoreConfig& dispatch,
                                                         ttsl::Span<const uint32_t> l1_bank_remap,
                                                         size_t worker_l1_size) {
    auto mesh =
        std::make_shared<MeshDevice>(id, num_command_queues, l1_small_size, dispatch, l1_bank_remap, worker_l1_size);
    for (uint32_t queue = 0; queue < num_command_queues; ++queue) {
        mesh->mesh_queues_.emplace_back(mesh.get(), queue);
    }
    return mesh;
}

std::shared_ptr<MeshDevice> MeshDevice::create(const MeshDeviceConfig& config, size_t l1_small_size,
                                               size_t trace_region_size, size_t num_command_queues,
                                               const DispatchCoreConfig& dispatch,
                                               ttsl::Span<const uint32_t> l1_bank_remap, size_t worker_l1_size) {
    auto mesh = create_unit_mesh(0, l1_small_size, trace_region_size, num_command_queues, dispatch, l1_bank_remap,
                                 worker_l1_size);
    mesh->shape_ = config.mesh_shape().value_or(mesh->shape_);
    return mesh;
}

IDevice* MeshDevice::get_device(const MeshCoordinate& coordinate) const {
    require_first_chip(coordinate);
    return get_devices().front();
}

std::shared_ptr<MeshBuffer> MeshBuffer::create(const MeshBufferConfig& config, const DeviceLocalBufferConfig& local,
                                               MeshDevice* mesh, std::optional<DeviceAddr> address) {
    const DeviceAddr size = std::visit([](const auto& either) { return size_of(either); }, config);
    auto made = std::make_shared<MeshBuffer>();
    made->buffer_ = std::make_unique<Buffer>(mesh, size, local.page_size, local.buffer_type, local.sharding_args,
                                             local.bottom_up, address);
    made->local_ = local;
    made->address_ = made->buffer_->address();
    return made;
}

Buffer* MeshBuffer::get_device_buffer(const MeshCoordinate& coordinate) const {
    require_first_chip(coordinate);
    return buffer_.get();
}

}  // namespace tt::tt_metal::distributed
