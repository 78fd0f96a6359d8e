// A core's compute engine: its registers, its pipeline, and the configuration that each thread has written.
#pragma once

#include <optional>
#include <string_view>

#include "sim/arch/data_format.hpp"
#include "sim/sfpu/setup.hpp"
#include "sim/tensix/pipeline.hpp"
#include "sim/tensix/semaphores.hpp"
#include "sim/tensix/tile_op.hpp"
#include "sim/tensix/written_rows.hpp"

namespace tensim::tensix {

class Backlog;

// The format that an unpacker or the packer is set up for, and the CB that it was taken from.
struct UnitFormat {
    uint32_t cb = 0;
    std::optional<TileFormat> tile{};  // Empty if that CB is not declared.
    uint32_t column_stride = 1;        // In tiles, between the columns of a matmul block.
};

// What the last init of an FPU operation has programmed, in the unpack or the math thread.
struct FpuSetup {
    FaceGrid faces{};
    FaceGrid second_faces{};  // Of a matmul's second operand.
    uint8_t phases = 1;
    uint8_t throttle = 0;
    bool accumulate = false;
    bool transpose = false;
    uint32_t tiles = 1;  // In a row of a block.
};

// What the unpackers have put in the sources for the next FPU operation.
struct LoadedSources {
    std::array<DataFormat, 2> formats{};
    uint8_t b_row = 0;
    uint32_t purpose = 0;  // Not zero after an `llk_*` call, whose counterpart in math the kernel chooses itself.
};

// What the last init of a copy has programmed in the unpack thread.
struct CopySetup {
    std::string_view family{};
    uint32_t faces = 4;
    Arrangement arrangement = Arrangement::Same;
};

// A unit has no format until `compute_kernel_hw_startup` has run.
struct UnpackState {
    std::array<std::optional<UnitFormat>, 2> formats{};  // Of SrcA and SrcB.
    std::array<TileShape, 2> shapes{};
    FpuSetup fpu{};
    LoadedSources loaded{};
    CopySetup copy{};
    uint32_t band_tiles = 1;         // The width of the row-major band that is being tilized.
    std::string_view owed_uninit{};  // Until that call, SrcA's unpacker does not step through tiles.
};

// What earlier inits have left in the replay buffer, on which a re-init relies.
struct Recorded {
    bool matmul = false;
    bool matmul_from_dest = false;
    uint32_t row_maximum_tiles = 0;
};

// What address mode 3 does to the math thread's place in DEST. A few SFPU routines use it, and no init of theirs sets
// it.
enum class Mode3 : uint8_t { Stays, Moves, Unknown };

struct MathState {
    bool started = false;
    bool keep_denormals = false;
    FpuSetup fpu{};
    Recorded recorded{};
    std::array<UnitFormat, 2> formats{};  // Of SrcA and SrcB.
    bool integer = false;
    bool remapped = false;  // DEST's rows are so ordered that the packer can read two faces side by side.
    MoveKind move = MoveKind::Plain;
    std::optional<uint32_t> last_slot{};  // Of an operation since the kernel last addressed DEST itself.
    Mode3 mode3 = Mode3::Stays;
    std::string_view mode3_init{};  // The call that set it.
};

// What a change of format does, and an init of arithmetic. A uint16 would lose its bits if it were flushed.
inline void restore_zero_flag(MathState& math) {
    math.keep_denormals = std::ranges::any_of(
        math.formats, [](const UnitFormat& unit) { return unit.tile && unit.tile->format == DataFormat::UInt16; });
}

// The n-th row of 16 values that is packed keeps `columns` if bit `n % period` of `rows` is set, and otherwise nothing.
struct EdgeMask {
    uint16_t rows = 0xFFFF;
    uint16_t columns = 0xFFFF;
    uint32_t period = 1;
    bool operator==(const EdgeMask&) const = default;
};

// How the packer has been programmed to write tiles as a row-major band.
struct BandSetup {
    Faces faces{};
    uint32_t block_tiles = 1;
    uint32_t band_tiles = 1;
    uint32_t narrow_columns = 0;  // If not zero, only so many of each tile's first columns are written.
    bool dense = false;           // Each slot holds two tiles of two faces.
};

// How many rows of DEST lie between the tiles that the packer reads, and between their faces.
struct DestStrides {
    uint32_t tile_rows = 64;
    uint32_t face_rows = p150::kFaceSide;
    bool operator==(const DestStrides&) const = default;
};

struct PackState {
    std::optional<UnitFormat> format{};
    TileShape shape{};
    uint32_t exponent_bytes = 0;
    numerics::Relu relu{};
    bool accumulate = false;
    EdgeMask edge{};
    BandSetup band{};
    DestStrides strides{};
    uint32_t tiles = 1;        // That each call for a tile packs.
    uint32_t rows = 1;         // For a call that packs rows of DEST.
    bool own_strides = false;  // The strides in DEST are not those of a plain tile.
};

// The cycles of the calls that last passed the sources, and each section of DEST, from one thread to another.
struct HandedOver {
    Cycles sources;
    std::array<Cycles, 2> committed{};
    std::array<Cycles, 2> released{};
};

struct Engine {
    explicit Engine(const ComputeConfig& settings) : config(settings), pipeline(settings) {}

    [[nodiscard]] DestWidth width() const { return config.fp32_dest_acc_en ? DestWidth::Bits32 : DestWidth::Bits16; }

    bool timing_only = false;
    Backlog* backlog = nullptr;  // Only if other host threads help.
    ComputeConfig config;
    UnpackState unpack;
    MathState math;
    PackState pack;
    sfpu::Setup sfpu;
    HandedOver handed;
    Pipeline pipeline;
    Semaphores semaphores;
    WrittenRows written;
    Registers registers;                     // They may lag behind: see data_side.hpp.
    std::shared_ptr<Backlog> owned_backlog;  // It ends first, as it may still use them.
};

}  // namespace tensim::tensix
