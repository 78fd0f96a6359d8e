// One chip and its command queues. Each command has ended by the time that its call returns.
#pragma once

#include <deque>
#include <memory>

#include "tensim/metalium/cores.hpp"

namespace tensim::metalium {
class Chip;
}

namespace tt::tt_metal {

enum class DispatchCoreType : uint8_t { WORKER, ETH };
enum class DispatchCoreAxis : uint8_t { ROW, COL };

// Only the default can be opened, since the others change the grid.
struct DispatchCoreConfig {
    DispatchCoreConfig(DispatchCoreType core_type = DispatchCoreType::WORKER,
                       DispatchCoreAxis along = DispatchCoreAxis::COL)
        : type(core_type), axis(along) {}
    DispatchCoreType type;
    DispatchCoreAxis axis;
};

class Allocator {
public:
    explicit Allocator(tensim::metalium::Chip& chip) : chip_(chip) {}

    [[nodiscard]] uint32_t get_num_banks(BufferType type) const;
    [[nodiscard]] DeviceAddr get_bank_size(BufferType type) const;
    [[nodiscard]] int32_t get_bank_offset(BufferType type, uint32_t bank) const;
    [[nodiscard]] uint32_t get_alignment(BufferType type) const;
    [[nodiscard]] DeviceAddr get_base_allocator_addr(HalMemType memory) const;
    [[nodiscard]] CoreCoord get_logical_core_from_bank_id(uint32_t bank) const;
    [[nodiscard]] std::vector<uint32_t> get_bank_ids_from_logical_core(BufferType type, const CoreCoord& core) const;

private:
    tensim::metalium::Chip& chip_;
};

class IDevice;

class CommandQueue {
public:
    CommandQueue(IDevice* device, uint32_t id) : device_(device), id_(id) {}
    CommandQueue(const CommandQueue&) = delete;
    CommandQueue& operator=(const CommandQueue&) = delete;

    [[nodiscard]] IDevice* device() const { return device_; }
    [[nodiscard]] uint32_t id() const { return id_; }

private:
    IDevice* device_;
    uint32_t id_;
};

class IDevice {
public:
    IDevice(ChipId id, size_t queues, size_t l1_small_size, const DispatchCoreConfig& dispatch,
            ttsl::Span<const uint32_t> l1_bank_remap, size_t worker_l1_size);
    IDevice(const IDevice&) = delete;
    IDevice& operator=(const IDevice&) = delete;
    virtual ~IDevice();

    bool close();
    [[nodiscard]] bool is_initialized() const;

    [[nodiscard]] ARCH arch() const { return ARCH::BLACKHOLE; }
    [[nodiscard]] ChipId id() const { return 0; }
    [[nodiscard]] uint8_t num_hw_cqs() const { return static_cast<uint8_t>(queues_.size()); }
    [[nodiscard]] int num_dram_channels() const;
    [[nodiscard]] uint32_t dram_size_per_channel() const;
    [[nodiscard]] uint32_t l1_size_per_core() const { return hal::get_l1_size(); }
    [[nodiscard]] const std::unique_ptr<Allocator>& allocator() const { return allocator_; }

    [[nodiscard]] CoreCoord compute_with_storage_grid_size() const;
    [[nodiscard]] CoreCoord logical_grid_size() const { return compute_with_storage_grid_size(); }
    [[nodiscard]] CoreCoord dram_grid_size() const { return {static_cast<size_t>(num_dram_channels()), 1}; }
    [[nodiscard]] CoreCoord worker_core_from_logical_core(const CoreCoord& core) const;
    [[nodiscard]] CoreCoord virtual_core_from_logical_core(const CoreCoord& core, CoreType type) const;
    [[nodiscard]] std::vector<CoreCoord> worker_cores_from_logical_cores(const std::vector<CoreCoord>& cores) const;

    CommandQueue& command_queue(size_t id = 0) { return queues_[checked_queue(id)]; }

    // That cache is ttnn's, and changes no result. Built kernels are always kept.
    void enable_program_cache() {}
    void disable_and_clear_program_cache() {}

    [[nodiscard]] const std::shared_ptr<tensim::metalium::Chip>& chip() const { return chip_; }

protected:
    [[nodiscard]] size_t checked_queue(size_t id) const;

private:
    std::shared_ptr<tensim::metalium::Chip> chip_;
    std::unique_ptr<Allocator> allocator_;
    std::deque<CommandQueue> queues_;
};

inline size_t GetNumAvailableDevices() { return 1; }
inline size_t GetNumPCIeDevices() { return 1; }

IDevice* CreateDevice(ChipId id, uint8_t num_hw_cqs = 1, size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
                      size_t trace_region_size = DEFAULT_TRACE_REGION_SIZE, const DispatchCoreConfig& dispatch = {},
                      const std::vector<uint32_t>& l1_bank_remap = {}, size_t worker_l1_size = DEFAULT_WORKER_L1_SIZE);
bool CloseDevice(IDevice* device);

// These only check that the device is open, since nothing is ever left to wait for.
void Finish(CommandQueue& queue);
void Synchronize(IDevice* device, std::optional<uint8_t> queue = std::nullopt);

struct Event {
    bool recorded = false;
};
void EnqueueRecordEvent(CommandQueue& queue, const std::shared_ptr<Event>& event);
void EnqueueWaitForEvent(CommandQueue& queue, const std::shared_ptr<Event>& event);
void EventSynchronize(const std::shared_ptr<Event>& event);
inline bool EventQuery(const std::shared_ptr<Event>& event) { return event->recorded; }

// Between the first two, programs are recorded and do not run.
uint32_t BeginTraceCapture(IDevice* device, uint8_t queue);
void EndTraceCapture(IDevice* device, uint8_t queue, uint32_t trace);
void ReplayTrace(IDevice* device, uint8_t queue, uint32_t trace, bool blocking);
void ReleaseTrace(IDevice* device, uint32_t trace);
void EnqueueTrace(CommandQueue& queue, uint32_t trace, bool blocking);

namespace detail {

bool WriteToDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, std::span<const uint8_t> bytes,
                     CoreType type = CoreType::WORKER);
bool WriteToDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, const std::vector<uint32_t>& words,
                     CoreType type = CoreType::WORKER);
bool ReadFromDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, std::span<uint8_t> bytes,
                      CoreType type = CoreType::WORKER);
bool ReadFromDeviceL1(IDevice* device, const CoreCoord& core, uint32_t address, uint32_t size,
                      std::vector<uint32_t>& words, CoreType type = CoreType::WORKER);
bool WriteToDeviceDRAMChannel(IDevice* device, int channel, uint32_t address, const std::vector<uint32_t>& words);
bool ReadFromDeviceDRAMChannel(IDevice* device, int channel, uint32_t address, uint32_t size,
                               std::vector<uint32_t>& words);

// With TT_METAL_DEVICE_PROFILER set, each program is added to profile_log_device.csv as it ends, so this
// has nothing left to read.
void ReadDeviceProfilerResults(IDevice* device);
inline void DumpDeviceProfileResults(IDevice* device) { ReadDeviceProfilerResults(device); }

}  // namespace detail
}  // namespace tt::tt_metal
