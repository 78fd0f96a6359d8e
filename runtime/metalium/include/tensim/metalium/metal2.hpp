// The host side of Metal 2.0, as far as it needs no tensors: kernels, dataflow buffers, semaphores and arguments.
#pragma once

#include "tensim/metalium/host.hpp"

namespace tt::tt_metal::experimental {

template <typename T>
using Group = std::vector<T>;
template <typename Key, typename Value>
using Table = std::map<Key, Value>;

using NodeCoord = CoreCoord;
using NodeRange = CoreRange;
using NodeRangeSet = CoreRangeSet;
using Nodes = tensim::metalium::AnyCores;

using KernelSpecName = std::string;
using DFBSpecName = std::string;
using SemaphoreSpecName = std::string;

struct DataMovementHardwareConfig {
    using DataMovement1XXConfig = DataMovementConfigDescriptor;
    std::optional<DataMovement1XXConfig> config_1xx{};
};

inline DataMovementHardwareConfig CreateReaderDataMovementConfig() {
    return {{{DataMovementProcessor::RISCV_1, NOC_0}}};
}
inline DataMovementHardwareConfig CreateWriterDataMovementConfig() {
    return {{{DataMovementProcessor::RISCV_0, NOC_1}}};
}

struct ComputeHardwareConfig {
    struct Compute1XXConfig {
        Precision bfp_pack_precision_mode = Precision::Approximate;
    };
    MathFidelity fpu_math_fidelity = MathFidelity::HiFi4;
    Precision sfpu_precision_mode = Precision::Precise;
    bool enable_32_bit_dest = false;
    bool double_buffer_dest = true;
    Table<DFBSpecName, UnpackMode> unpack_modes{};
    std::optional<Compute1XXConfig> config_1xx{};
};

enum class DFBEndpointType : uint8_t { PRODUCER, CONSUMER };

struct DFBBinding {
    using EndpointType = DFBEndpointType;
    DFBSpecName dfb_spec_name{};
    std::string accessor_name{};
    EndpointType endpoint_type{};
};

inline DFBBinding ProducerOf(DFBSpecName dfb, std::string name) {
    return {std::move(dfb), std::move(name), DFBEndpointType::PRODUCER};
}
inline DFBBinding ConsumerOf(DFBSpecName dfb, std::string name) {
    return {std::move(dfb), std::move(name), DFBEndpointType::CONSUMER};
}

struct SemaphoreBinding {
    SemaphoreSpecName semaphore_spec_name{};
    std::string accessor_name{};
};

struct KernelAdvancedOptions {
    uint32_t num_runtime_varargs = 0;
    uint32_t num_common_runtime_varargs = 0;
    std::vector<uint32_t> compile_time_varargs{};
};

struct KernelSpec {
    struct SourceCode {
        std::string code;
    };
    struct CompilerOptions {
        using Defines = tensim::metalium::Defines;
        using OptLevel = KernelBuildOptLevel;
        tensim::metalium::Folders include_paths{};
        Defines defines{};
        OptLevel opt_level = OptLevel::O2;
    };
    struct RuntimeArgSchema {
        Group<std::string> runtime_arg_names{};
        Group<std::string> common_runtime_arg_names{};
    };

    KernelSpecName unique_id{};
    std::variant<std::filesystem::path, SourceCode> source{};
    uint32_t num_threads = 1;
    CompilerOptions compiler_options{};
    Group<DFBBinding> dfb_bindings{};
    Group<SemaphoreBinding> semaphore_bindings{};
    Table<std::string, uint32_t> compile_time_args{};
    RuntimeArgSchema runtime_arg_schema{};
    std::variant<DataMovementHardwareConfig, ComputeHardwareConfig> hw_config{};
    KernelAdvancedOptions advanced_options{};
};

struct DataflowBufferSpec {
    DFBSpecName unique_id{};
    uint32_t entry_size = 0;
    uint32_t num_entries = 0;
    std::optional<DataFormat> data_format_metadata{};
    std::optional<Tile> tile_format_metadata{};
};

struct SemaphoreSpec {
    SemaphoreSpecName unique_id{};
    Nodes target_nodes{};
};

struct WorkUnitSpec {
    std::string name{};
    Group<KernelSpecName> kernels{};
    Nodes target_nodes{};
};

struct ProgramSpec {
    std::string name{};
    Group<KernelSpec> kernels{};
    Group<DataflowBufferSpec> dataflow_buffers{};
    Group<SemaphoreSpec> semaphores{};
    Group<WorkUnitSpec> work_units{};
};

struct AdvancedKernelRunArgs {
    Table<NodeCoord, std::vector<uint32_t>> runtime_varargs{};
    std::vector<uint32_t> common_runtime_varargs{};
};

struct KernelRunArgs {
    KernelSpecName kernel{};
    Table<std::string, Table<NodeCoord, uint32_t>> runtime_arg_values{};
    Table<std::string, uint32_t> common_runtime_arg_values{};
    AdvancedKernelRunArgs advanced_options{};
};

struct ProgramRunArgs {
    using KernelRunArgs = experimental::KernelRunArgs;
    Group<KernelRunArgs> kernel_run_args{};
};

Program MakeProgramFromSpec(distributed::MeshDevice& mesh, const ProgramSpec& spec);
void SetProgramRunArgs(Program& program, const ProgramRunArgs& arguments);

}  // namespace tt::tt_metal::experimental
