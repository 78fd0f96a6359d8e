// Programs: kernels, circular buffers, semaphores and arguments.
#pragma once

#include <filesystem>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "tensim/metalium/buffer.hpp"

namespace tensim::metalium {

struct ProgramState;

using Defines = std::map<std::string, std::string>;
using NamedArgs = std::unordered_map<std::string, uint32_t>;
using Folders = std::vector<std::filesystem::path>;

}  // namespace tensim::metalium

namespace tt::tt_metal {

using KernelHandle = uint32_t;
using CBHandle = uintptr_t;

enum class DataMovementProcessor : uint8_t { RISCV_0, RISCV_1 };
enum NOC : uint8_t { NOC_0, NOC_1, RISCV_0_default = NOC_0, RISCV_1_default = NOC_1 };
enum NOC_MODE : uint8_t { DM_DEDICATED_NOC, DM_DYNAMIC_NOC };
enum class KernelBuildOptLevel : uint8_t { O0, O1, O2, O3, Os, Oz, Ofast };

inline constexpr uint32_t max_runtime_args = 341;

struct DataMovementConfig {
    DataMovementProcessor processor = DataMovementProcessor::RISCV_0;
    NOC noc = NOC_0;
    NOC_MODE noc_mode = DM_DEDICATED_NOC;
    std::vector<uint32_t> compile_args{};
    tensim::metalium::Defines defines{};
    tensim::metalium::NamedArgs named_compile_args{};
    KernelBuildOptLevel opt_level = KernelBuildOptLevel::O2;
    tensim::metalium::Folders compiler_include_paths{};
};

namespace detail {

template <DataMovementProcessor Processor, NOC Noc>
struct RoleConfig : DataMovementConfig {
    RoleConfig(std::vector<uint32_t> words = {}, tensim::metalium::Defines macros = {},
               tensim::metalium::NamedArgs named = {}, KernelBuildOptLevel level = KernelBuildOptLevel::O2,
               tensim::metalium::Folders folders = {})
        : DataMovementConfig{Processor,        Noc,   DM_DEDICATED_NOC,  std::move(words), std::move(macros),
                             std::move(named), level, std::move(folders)} {}
};

inline NOC preferred_noc_for_dram_read(ARCH /*arch*/) { return NOC_0; }
inline NOC preferred_noc_for_dram_write(ARCH /*arch*/) { return NOC_1; }

}  // namespace detail

using ReaderDataMovementConfig = detail::RoleConfig<DataMovementProcessor::RISCV_1, NOC_0>;
using WriterDataMovementConfig = detail::RoleConfig<DataMovementProcessor::RISCV_0, NOC_1>;

struct ComputeConfig {
    MathFidelity math_fidelity = MathFidelity::HiFi4;
    bool fp32_dest_acc_en = false;
    bool dst_full_sync_en = false;
    std::vector<UnpackToDestMode> unpack_to_dest_mode{};
    bool bfp8_pack_precise = false;
    bool math_approx_mode = false;
    std::vector<uint32_t> compile_args{};
    tensim::metalium::Defines defines{};
    tensim::metalium::NamedArgs named_compile_args{};
    KernelBuildOptLevel opt_level = KernelBuildOptLevel::O3;
    tensim::metalium::Folders compiler_include_paths{};
};

class CircularBufferConfig {
public:
    CircularBufferConfig(uint32_t total_size) : total_size_(total_size) {}
    CircularBufferConfig(uint32_t total_size, const std::map<uint8_t, DataFormat>& formats);
    CircularBufferConfig(uint32_t total_size, const std::map<uint8_t, DataFormat>& formats, const Buffer& buffer)
        : CircularBufferConfig(total_size, formats) {
        set_globally_allocated_address(buffer);
    }

    CircularBufferConfig& set_page_size(uint8_t buffer_index, uint32_t page_size);
    CircularBufferConfig& set_tile_dims(uint8_t buffer_index, const Tile& tile);
    CircularBufferConfig& set_total_size(uint32_t total_size);
    CircularBufferConfig& set_globally_allocated_address(const Buffer& buffer);
    CircularBufferConfig& set_globally_allocated_address_and_total_size(const Buffer& buffer, uint32_t total_size,
                                                                        std::optional<uint32_t> address_offset = {});
    void set_address_offset(uint32_t offset) { offset_ = offset; }

    template <typename T>
    using PerIndex = std::array<std::optional<T>, NUM_CIRCULAR_BUFFERS>;

    [[nodiscard]] uint32_t total_size() const { return total_size_; }
    [[nodiscard]] std::optional<uint32_t> globally_allocated_address() const { return address_; }
    [[nodiscard]] uint32_t address_offset() const { return offset_; }
    [[nodiscard]] uint32_t max_size() const { return max_size_; }
    [[nodiscard]] const std::unordered_set<uint8_t>& buffer_indices() const { return indices_; }
    [[nodiscard]] const PerIndex<DataFormat>& data_formats() const { return formats_; }
    [[nodiscard]] const PerIndex<uint32_t>& page_sizes() const { return page_sizes_; }
    [[nodiscard]] const PerIndex<Tile>& tiles() const { return tiles_; }

    class Builder {
    public:
        Builder(CircularBufferConfig& config, uint8_t buffer_index) : config_(config), index_(buffer_index) {}
        // NOLINTBEGIN(modernize-use-nodiscard): a chain of them may end anywhere.
        const Builder& set_data_format(DataFormat format) const;
        const Builder& set_page_size(uint32_t page_size) const;
        const Builder& set_tile_dims(const Tile& tile) const;
        // NOLINTEND(modernize-use-nodiscard)

    private:
        CircularBufferConfig& config_;
        uint8_t index_;
    };
    Builder index(uint8_t buffer_index);

private:
    uint32_t total_size_;
    std::optional<uint32_t> address_;
    uint32_t offset_ = 0;
    uint32_t max_size_ = 0;
    std::unordered_set<uint8_t> indices_;
    PerIndex<DataFormat> formats_;
    PerIndex<uint32_t> page_sizes_;
    PerIndex<Tile> tiles_;
};

// Arguments that can be changed in place between launches.
class RuntimeArgsData {
public:
    uint32_t& operator[](size_t index) { return words_.at(index); }
    const uint32_t& operator[](size_t index) const { return words_.at(index); }
    uint32_t& at(size_t index) { return words_.at(index); }
    [[nodiscard]] const uint32_t& at(size_t index) const { return words_.at(index); }
    uint32_t* data() { return words_.data(); }
    [[nodiscard]] const uint32_t* data() const { return words_.data(); }
    [[nodiscard]] size_t size() const { return words_.size(); }

    RuntimeArgsData() = default;
    explicit RuntimeArgsData(std::span<uint32_t> words) : words_{words} {}

private:
    // A copy refers to the same words, as tt-metal's does.
    struct View : std::span<uint32_t> {
        [[nodiscard]] uint32_t& at(size_t index) const;
    } words_;
};

struct ProgramDescriptor;

class Program {
public:
    Program();
    explicit Program(const ProgramDescriptor& descriptor);
    Program(Program&& other) noexcept;
    Program& operator=(Program&& other) noexcept;
    ~Program();

    void set_runtime_id(uint64_t id) { runtime_id_ = id; }
    [[nodiscard]] uint64_t get_runtime_id() const { return runtime_id_; }

    // Throws if the program has been moved from.
    [[nodiscard]] tensim::metalium::ProgramState& state() const;

private:
    std::unique_ptr<tensim::metalium::ProgramState> state_;
    uint64_t runtime_id_ = 0;
};

inline Program CreateProgram() { return {}; }

// A relative path is tried in the working directory, TT_METAL_KERNEL_PATH, TT_METAL_RUNTIME_ROOT and TT_METAL_HOME.
KernelHandle CreateKernel(Program& program, const std::string& file, const tensim::metalium::AnyCores& cores,
                          const std::variant<DataMovementConfig, ComputeConfig>& config);
KernelHandle CreateKernelFromString(Program& program, const std::string& code, const tensim::metalium::AnyCores& cores,
                                    const std::variant<DataMovementConfig, ComputeConfig>& config);

CBHandle CreateCircularBuffer(Program& program, const tensim::metalium::AnyCores& cores,
                              const CircularBufferConfig& config);
const CircularBufferConfig& GetCircularBufferConfig(Program& program, CBHandle cb);
void UpdateCircularBufferTotalSize(Program& program, CBHandle cb, uint32_t total_size);
void UpdateCircularBufferPageSize(Program& program, CBHandle cb, uint8_t buffer_index, uint32_t page_size);
void UpdateDynamicCircularBufferAddress(Program& program, CBHandle cb, const Buffer& buffer,
                                        std::optional<uint32_t> address_offset = {});
void UpdateDynamicCircularBufferAddressAndTotalSize(Program& program, CBHandle cb, const Buffer& buffer,
                                                    uint32_t total_size);

uint32_t CreateSemaphore(Program& program, const tensim::metalium::AnyCores& cores, uint32_t initial,
                         CoreType type = CoreType::WORKER);

// Keeps the buffer for as long as the program.
void AssignGlobalBufferToProgram(const std::shared_ptr<Buffer>& buffer, Program& program);

void SetRuntimeArgs(const Program& program, KernelHandle kernel, const tensim::metalium::AnyCores& cores,
                    ttsl::Span<const uint32_t> words);
void SetRuntimeArgs(const Program& program, KernelHandle kernel, const tensim::metalium::AnyCores& cores,
                    std::initializer_list<uint32_t> words);
void SetRuntimeArgs(const Program& program, KernelHandle kernel, const std::vector<CoreCoord>& cores,
                    const std::vector<std::vector<uint32_t>>& words);
void SetCommonRuntimeArgs(const Program& program, KernelHandle kernel, ttsl::Span<const uint32_t> words);
void SetCommonRuntimeArgs(const Program& program, KernelHandle kernel, std::initializer_list<uint32_t> words);
RuntimeArgsData& GetRuntimeArgs(const Program& program, KernelHandle kernel, const CoreCoord& core);
std::vector<std::vector<RuntimeArgsData>>& GetRuntimeArgs(const Program& program, KernelHandle kernel);  // [x][y]
RuntimeArgsData& GetCommonRuntimeArgs(const Program& program, KernelHandle kernel);

// A fault throws `tensim::metalium::Fault` from here, blocking or not.
void EnqueueProgram(CommandQueue& queue, Program& program, bool blocking);

namespace detail {
void LaunchProgram(IDevice* device, Program& program, bool wait_until_cores_done = true,
                   bool force_slow_dispatch = false);

// Checks the program. Its kernels are built when it first runs.
void CompileProgram(IDevice* device, Program& program, bool force_slow_dispatch = false);
}  // namespace detail

}  // namespace tt::tt_metal
