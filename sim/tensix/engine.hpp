// A core's compute engine: its registers, its pipeline, and the configuration that each thread has written.
#pragma once

#include <optional>

#include "sim/arch/data_format.hpp"
#include "sim/sfpu/setup.hpp"
#include "sim/tensix/pipeline.hpp"
#include "sim/tensix/tile_op.hpp"

namespace tensim::tensix {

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
};

// A unit has no format until `compute_kernel_hw_startup` has run.
struct UnpackState {
    std::array<std::optional<UnitFormat>, 2> formats{};  // Of SrcA and SrcB.
    FpuSetup fpu{};
    LoadedSources loaded{};
};

// What earlier inits have left in the replay buffer, on which a re-init relies.
struct Recorded {
    bool matmul = false;
    uint32_t row_maximum_tiles = 0;
};

struct MathState {
    bool started = false;
    bool keep_denormals = false;
    FpuSetup fpu{};
    Recorded recorded{};
};

struct PackState {
    std::optional<UnitFormat> format{};
};

struct Engine {
    explicit Engine(const ComputeConfig& settings) : config(settings), pipeline(settings) {}

    [[nodiscard]] DestWidth width() const { return config.fp32_dest_acc_en ? DestWidth::Bits32 : DestWidth::Bits16; }

    ComputeConfig config;
    UnpackState unpack;
    MathState math;
    PackState pack;
    sfpu::Setup sfpu;
    Pipeline pipeline;
    Registers registers;
};

}  // namespace tensim::tensix
