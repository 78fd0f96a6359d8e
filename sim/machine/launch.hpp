// What the machine is given to run: compiled kernels, placed on cores, with every address already chosen.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/arch/data_format.hpp"
#include "sim/riscv/hart.hpp"

namespace tensim {

namespace sfpu {
class ProgramCache;
}
namespace tensix {
class Crew;
}

// A timing-only run still makes transfers of up to this size, which carry flags, counts and indices.
inline constexpr uint32_t kMostBytesCopiedForTiming = 512;

struct KernelImage {
    riscv::Text text;
    uint32_t entry = 0;
    std::vector<uint8_t> data;  // The first values of the globals, which start at the base of local memory.
    uint32_t globals_bytes = 0;
    uint32_t constants_bytes = 0;  // The part of the text that is not code.
};

// As on the card, a kernel knows one format for each index, whichever core it runs on.
using CbFormats = std::array<std::optional<TileFormat>, p150::kCbCount>;

struct KernelLaunch {
    std::shared_ptr<const KernelImage> image;
    std::shared_ptr<const CbFormats> formats;
    L1Addr runtime_args{};
    L1Addr common_runtime_args{};
    uint32_t runtime_arg_count = 0;
    uint32_t common_arg_count = 0;
};

struct CbPlacement {
    L1Addr base{};
    uint32_t bytes = 0;
    uint32_t page_bytes = 0;  // Zero if the core has no such CB.
    bool over_tensor = false;

    [[nodiscard]] uint32_t pages() const { return bytes / page_bytes; }
};

struct CoreLaunch {
    std::array<std::optional<KernelLaunch>, p150::kRiscsPerCore> kernels{};
    std::array<CbPlacement, p150::kCbCount> cbs{};
    ComputeConfig compute{};
    uint32_t semaphore_ids = 0;  // A bit for each that is declared here.
};

struct ProgramLaunch {
    std::vector<CoreLaunch> cores;  // One for each core of the grid.
    L1Addr semaphores{};
    L1Addr cbs_begin = p150::kFirstFreeL1;
    L1Addr tensors_begin{p150::kL1Bytes};  // No L1 tensor lies lower.
    Cycles cycle_limit = kNever;
    std::optional<uint64_t> seed{};
    bool timing_only = false;
    tensix::Crew* crew = nullptr;  // Host threads for tile arithmetic. It must outlive the machine.
    std::shared_ptr<sfpu::ProgramCache> sfpu_programs{};  // From earlier launches, if there were any.
};

}  // namespace tensim
