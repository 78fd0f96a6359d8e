// A whole program as plain data, for `Program(descriptor)`. Python's descriptors have the same names.
#pragma once

#include "tensim/metalium/program.hpp"

namespace tt::tt_metal {

struct TileDescriptor {
    TileDescriptor(const Tile& tile = {}) : height(tile.get_height()), width(tile.get_width()) {}
    TileDescriptor(uint32_t rows, uint32_t columns, bool transposed)
        : height(rows), width(columns), transpose(transposed) {}
    uint32_t height;
    uint32_t width;
    bool transpose = false;
};

struct CBFormatDescriptor {
    uint8_t buffer_index = 0;
    DataFormat data_format = DataFormat::Float32;
    uint32_t page_size = 0;
    std::optional<TileDescriptor> tile{};
};

struct CBDescriptor {
    using FormatDescriptors = std::vector<CBFormatDescriptor>;
    uint32_t total_size = 0;
    CoreRangeSet core_ranges{};
    FormatDescriptors format_descriptors{};
    Buffer* buffer = nullptr;
    uint32_t address_offset = 0;
};

struct SemaphoreDescriptor {
    uint32_t id = 0;
    CoreType core_type = CoreType::WORKER;
    CoreRangeSet core_ranges{};
    uint32_t initial_value = 0;
};

struct ReaderConfigDescriptor {};
struct WriterConfigDescriptor {};

struct DataMovementConfigDescriptor {
    DataMovementProcessor processor = DataMovementProcessor::RISCV_0;
    NOC noc = NOC_0;
    NOC_MODE noc_mode = DM_DEDICATED_NOC;
};

struct ComputeConfigDescriptor {
    using UnpackToDestModes = std::vector<UnpackToDestMode>;
    MathFidelity math_fidelity = MathFidelity::HiFi4;
    bool fp32_dest_acc_en = false;
    bool dst_full_sync_en = false;
    UnpackToDestModes unpack_to_dest_mode{};
    bool bfp8_pack_precise = false;
    bool math_approx_mode = false;
};

struct KernelDescriptor {
    enum class SourceType : uint8_t { FILE_PATH, SOURCE_CODE };
    using CompileTimeArgs = std::vector<uint32_t>;
    using CoreRuntimeArgs = std::vector<uint32_t>;
    using CommonRuntimeArgs = std::vector<uint32_t>;
    using NamedCompileTimeArgs = std::vector<std::pair<std::string, uint32_t>>;
    using Defines = std::vector<std::pair<std::string, std::string>>;
    using RuntimeArgs = std::vector<std::pair<CoreCoord, CoreRuntimeArgs>>;

    std::string kernel_source{};
    SourceType source_type = SourceType::FILE_PATH;
    CoreRangeSet core_ranges{};
    CompileTimeArgs compile_time_args{};
    NamedCompileTimeArgs named_compile_time_args{};
    Defines defines{};
    RuntimeArgs runtime_args{};
    CommonRuntimeArgs common_runtime_args{};
    std::optional<KernelBuildOptLevel> opt_level{};
    std::variant<ReaderConfigDescriptor, WriterConfigDescriptor, DataMovementConfigDescriptor, ComputeConfigDescriptor>
        config{};
    tensim::metalium::Folders compiler_include_paths{};
};

struct ProgramDescriptor {
    std::vector<KernelDescriptor> kernels{};
    std::vector<SemaphoreDescriptor> semaphores{};
    std::vector<CBDescriptor> cbs{};
    std::optional<uint64_t> custom_program_hash{};  // For ttnn's program cache.
};

}  // namespace tt::tt_metal
