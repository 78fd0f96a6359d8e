#include <fmt/format.h>

#include <algorithm>

#include "runtime/metalium/chip.hpp"

namespace tt::tt_metal {
namespace {

namespace p150 = tensim::p150;
using tensim::metalium::Chip;
using tensim::metalium::core_of;
using tensim::metalium::guarded;
using tensim::metalium::refuse;
using tensim::metalium::unsupported;

constexpr size_t kMaxQueues = 2;

Chip& chip_of(std::string_view call, const IDevice* device, size_t queue = 0) {
    if (device == nullptr) {
        refuse(call, "the device is null");
    }
    if (queue >= device->num_hw_cqs()) {
        refuse(call,
               fmt::format("there is no command queue {}; the device was opened with {}", queue, device->num_hw_cqs()));
    }
    return *device->chip();
}

tensim::Node worker_at(std::string_view call, const IDevice* device, const CoreCoord& core, CoreType type) {
    if (type != CoreType::WORKER && type != CoreType::TENSIX) {
        unsupported(call, "a core that is not a worker");
    }
    const tensim::Grid& grid = chip_of(call, device).grid();
    guarded(call, [&] { tensim::require_in_grid(core_of(core), grid); });
    return grid.worker(core_of(core));
}

tensim::Node bank_at(int channel) { return {tensim::Node::Kind::Dram, static_cast<uint32_t>(channel)}; }

std::span<const uint8_t> bytes_in(const std::vector<uint32_t>& words) {
    return {reinterpret_cast<const uint8_t*>(words.data()), words.size() * sizeof(uint32_t)};
}

std::span<uint8_t> room_in(std::vector<uint32_t>& words, uint32_t bytes) {
    words.assign(div_up(bytes, sizeof(uint32_t)), 0);
    return {reinterpret_cast<uint8_t*>(words.data()), bytes};
}

bool write_at(std::string_view call, IDevice* device, const tensim::Node& node, uint32_t address,
              std::span<const uint8_t> bytes) {
    chip_of(call, device).use(call, [&](tensim::Device& open) { open.write_memory(node, address, bytes); });
    return true;
}

bool read_at(std::string_view call, IDevice* device, const tensim::Node& node, uint32_t address,
             std::span<uint8_t> bytes) {
    chip_of(call, device).use(call, [&](tensim::Device& open) { open.read_memory(node, address, bytes); });
    return true;
}

tensim::L1Addr first_free_l1(Chip& chip) {
    return chip.use("Allocator", [](tensim::Device& open) { return open.allocator().l1_bounds().first; });
}

}  // namespace

uint32_t Allocator::get_num_banks(BufferType type) const {
    return type == BufferType::DRAM ? p150::kDramBanks : chip_.grid().cores();
}

DeviceAddr Allocator::get_bank_size(BufferType type) const {
    if (type == BufferType::DRAM) {
        return p150::kDramBankBytes - p150::kFirstFreeDram;
    }
    const uint64_t small = chip_.use("Allocator", [](tensim::Device& open) {
        return round_up(open.allocator().settings().small_bytes, p150::kDramAlignment);
    });
    return type == BufferType::L1_SMALL ? small : p150::kL1Bytes - small - first_free_l1(chip_).offset;
}

int32_t Allocator::get_bank_offset(BufferType type, uint32_t bank) const {
    if (bank >= get_num_banks(type)) {
        refuse("Allocator", fmt::format("there is no bank {} of {}", bank, type));
    }
    return 0;
}

uint32_t Allocator::get_alignment(BufferType type) const {
    return type == BufferType::DRAM ? p150::kDramAlignment : p150::kL1Alignment;
}

DeviceAddr Allocator::get_base_allocator_addr(HalMemType memory) const {
    return memory == HalMemType::DRAM ? p150::kFirstFreeDram : first_free_l1(chip_).offset;
}

CoreCoord Allocator::get_logical_core_from_bank_id(uint32_t bank) const {
    (void)get_bank_offset(BufferType::L1, bank);
    const tensim::CoreCoord core = chip_.grid().l1_banks()[bank];
    return {core.x, core.y};
}

std::vector<uint32_t> Allocator::get_bank_ids_from_logical_core(BufferType type, const CoreCoord& core) const {
    const std::vector<tensim::CoreCoord> banks = chip_.grid().l1_banks();
    const auto bank = type == BufferType::DRAM
                          ? core_of(core).x
                          : static_cast<uint32_t>(std::ranges::find(banks, core_of(core)) - banks.begin());
    if (bank >= get_num_banks(type) || (type == BufferType::DRAM && core.y != 0)) {
        refuse("Allocator", fmt::format("{} has no bank of {}", core, type));
    }
    return {bank};
}

IDevice::IDevice(ChipId id, size_t queues, size_t l1_small_size, const DispatchCoreConfig& dispatch,
                 ttsl::Span<const uint32_t> l1_bank_remap, size_t worker_l1_size) {
    constexpr std::string_view kCall = "opening the device";
    if (id != 0) {
        refuse(kCall, fmt::format("there is no device {}; tensim models one chip, number 0", id));
    }
    if (queues == 0 || queues > kMaxQueues) {
        refuse(kCall, fmt::format("{} command queues are wanted, and there can be 1 or 2", queues));
    }
    if (dispatch.type != DispatchCoreType::WORKER || dispatch.axis != DispatchCoreAxis::COL) {
        unsupported(kCall, "dispatch from Ethernet cores or from a row");
    }
    if (!l1_bank_remap.empty()) {
        unsupported(kCall, "l1_bank_remap");
    }
    chip_ = guarded(kCall, [&] {
        return std::make_shared<Chip>(tensim::grid_from_environment(),
                                      tensim::L1Settings{l1_small_size, worker_l1_size});
    });
    allocator_ = std::make_unique<Allocator>(*chip_);
    for (uint32_t queue = 0; queue < queues; ++queue) {
        queues_.emplace_back(this, queue);
    }
}

IDevice::~IDevice() { close(); }

bool IDevice::close() { return chip_->close(); }
bool IDevice::is_initialized() const { return chip_->is_open(); }
int IDevice::num_dram_channels() const { return p150::kDramBanks; }
uint32_t IDevice::dram_size_per_channel() const { return p150::kDramBankBytes; }
CoreCoord IDevice::compute_with_storage_grid_size() const { return {chip_->grid().width, chip_->grid().height}; }

CoreCoord IDevice::virtual_core_from_logical_core(const CoreCoord& core, CoreType type) const {
    worker_at("worker_core_from_logical_core", this, core, type);
    const tensim::NocCoord coord = tensim::noc_coord_of(core_of(core));
    return {coord.x, coord.y};
}

CoreCoord IDevice::worker_core_from_logical_core(const CoreCoord& core) const {
    return virtual_core_from_logical_core(core, CoreType::WORKER);
}

std::vector<CoreCoord> IDevice::worker_cores_from_logical_cores(const std::vector<CoreCoord>& cores) const {
    std::vector<CoreCoord> workers = cores;
    for (CoreCoord& core : workers) {
        core = worker_core_from_logical_core(core);
    }
    return workers;
}

size_t IDevice::checked_queue(size_t id) const {
    chip_of("command_queue", this, id);
    return id;
}

// Buffers and queues may still point to a closed device, so it lives until the process ends.
IDevice* CreateDevice(ChipId id, uint8_t num_hw_cqs, size_t l1_small_size, size_t /*trace_region_size*/,
                      const DispatchCoreConfig& dispatch, const std::vector<uint32_t>& l1_bank_remap,
                      size_t worker_l1_size) {
    static std::mutex mutex;
    static auto& devices = *new std::deque<IDevice>;
    const std::lock_guard lock(mutex);
    return &devices.emplace_back(id, num_hw_cqs, l1_small_size, dispatch, l1_bank_remap, worker_l1_size);
}

bool CloseDevice(IDevice* device) { return chip_of("CloseDevice", device).close(); }

void Finish(CommandQueue& queue) { queue.device()->chip()->require_open("Finish"); }

void Synchronize(IDevice* device, std::optional<uint8_t> queue) {
    chip_of("Synchronize", device, queue.value_or(0)).require_open("Synchronize");
}

void EnqueueRecordEvent(CommandQueue& queue, const std::shared_ptr<Event>& event) {
    Finish(queue);
    event->recorded = true;
}

void EnqueueWaitForEvent(CommandQueue& queue, const std::shared_ptr<Event>& event) {
    Finish(queue);
    EventSynchronize(event);
}

void EventSynchronize(const std::shared_ptr<Event>& event) {
    if (!event->recorded) {
        refuse("EventSynchronize", "the event has not been recorded");
    }
}

uint32_t BeginTraceCapture(IDevice* device, uint8_t queue) {
    return chip_of("BeginTraceCapture", device, queue).begin_trace();
}
void EndTraceCapture(IDevice* device, uint8_t queue, uint32_t trace) {
    chip_of("EndTraceCapture", device, queue).end_trace(trace);
}
void ReleaseTrace(IDevice* device, uint32_t trace) { chip_of("ReleaseTrace", device).release_trace(trace); }
void EnqueueTrace(CommandQueue& queue, uint32_t trace, bool /*blocking*/) {
    queue.device()->chip()->replay_trace(trace);
}

void ReplayTrace(IDevice* device, uint8_t queue, uint32_t trace, bool /*blocking*/) {
    chip_of("ReplayTrace", device, queue).replay_trace(trace);
}

namespace detail {

bool WriteToDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, std::span<const uint8_t> bytes,
                     CoreType type) {
    return write_at(__func__, device, worker_at(__func__, device, core, type), address, bytes);
}

bool WriteToDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, const std::vector<uint32_t>& words,
                     CoreType type) {
    return WriteToDeviceL1(device, core, address, bytes_in(words), type);
}

bool ReadFromDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, std::span<uint8_t> bytes,
                      CoreType type) {
    return read_at(__func__, device, worker_at(__func__, device, core, type), address, bytes);
}

bool ReadFromDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, uint32_t size,
                      std::vector<uint32_t>& words, CoreType type) {
    return ReadFromDeviceL1(device, core, address, room_in(words, size), type);
}

bool WriteToDeviceDRAMChannel(IDevice* device, int channel, uint32_t address, const std::vector<uint32_t>& words) {
    return write_at(__func__, device, bank_at(channel), address, bytes_in(words));
}

bool ReadFromDeviceDRAMChannel(IDevice* device, int channel, uint32_t address, uint32_t size,
                               std::vector<uint32_t>& words) {
    return read_at(__func__, device, bank_at(channel), address, room_in(words, size));
}

void ReadDeviceProfilerResults(IDevice* device) { chip_of(__func__, device); }

}  // namespace detail
}  // namespace tt::tt_metal
