// The one description of a program, which every host interface fills in. It mirrors ttnn's `ProgramDescriptor`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "runtime/program/cores.hpp"
#include "sim/arch/data_format.hpp"

namespace tensim {

using Words = std::vector<uint32_t>;

template <typename T>
using Named = std::vector<std::pair<std::string, T>>;

enum class NocMode : uint8_t { Dedicated, Dynamic };

enum class OptLevel : uint8_t { O0, O1, O2, O3, Os, Oz, Ofast };
inline constexpr std::array<std::string_view, 7> kOptLevelNames{"O0", "O1", "O2", "O3", "Os", "Oz", "Ofast"};

struct DataMovementConfig {
    Risc processor = Risc::Brisc;
    uint32_t noc = 0;
    NocMode noc_mode = NocMode::Dedicated;
};

inline constexpr DataMovementConfig kReaderConfig{Risc::Ncrisc, 0};
inline constexpr DataMovementConfig kWriterConfig{Risc::Brisc, 1};

struct CoreArgs {
    CoreCoord core{};
    Words words{};
    Named<uint32_t> named{};
};

// What a Metal 2.0 kernel means by `dfb::name`, `sem::name`, `tensor::name` or `scratch::name`.
struct Binding {
    enum class Kind : uint8_t { DataflowBuffer, Semaphore, Tensor, TensorList, Scratchpad };
    Kind kind = Kind::DataflowBuffer;
    uint32_t value = 0;  // The CB's index, the semaphore's id, the tensor's address or the scratchpad's bytes.
    Words accessor{};
    std::optional<TileFormat> tile{};
    std::vector<std::string> members{};  // Of a list: the names of other bindings.
};

constexpr std::string_view namespace_of(Binding::Kind kind) {
    constexpr std::array<std::string_view, 5> kNames{"dfb", "sem", "tensor", "tensor", "scratch"};
    return kNames[static_cast<size_t>(kind)];
}

struct KernelSpec {
    std::filesystem::path source{};
    CoreSet cores{};
    std::variant<DataMovementConfig, ComputeConfig> config{};
    Words compile_time_args{};
    Named<uint32_t> named_compile_time_args{};
    Named<std::string> defines{};
    std::vector<std::filesystem::path> include_paths{};
    Words common_runtime_args{};
    Named<uint32_t> named_common_runtime_args{};
    std::vector<CoreArgs> runtime_args{};
    Named<Binding> bindings{};
    bool metal2 = false;                       // Bindings and named runtime arguments imply it.
    std::optional<std::string> source_code{};  // In place of `source`.
    std::optional<OptLevel> opt_level{};       // By default O2 for data movement, and O3 for compute.
};

inline std::vector<Risc> processors_of(const KernelSpec& kernel) {
    const auto* movement = std::get_if<DataMovementConfig>(&kernel.config);
    return movement != nullptr ? std::vector{movement->processor} : std::vector{Risc::Unpack, Risc::Math, Risc::Pack};
}

struct CbFormatSpec {
    uint32_t index = 0;
    TileFormat tile{};
    uint32_t page_size = 0;
};

// The part of each core's L1 that a sharded tensor has.
struct L1Region {
    L1Addr base{};
    uint32_t bytes = 0;
};

struct CbSpec {
    CoreSet cores{};
    uint32_t total_size = 0;
    std::vector<CbFormatSpec> formats{};
    std::optional<L1Region> tensor{};
    uint32_t address_offset = 0;  // Into the tensor's shard.
};

struct SemaphoreSpec {
    uint32_t id = 0;
    CoreSet cores{};
    uint32_t initial = 0;
};

struct Program {
    std::vector<KernelSpec> kernels{};
    std::vector<CbSpec> cbs{};
    std::vector<SemaphoreSpec> semaphores{};
};

}  // namespace tensim
