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
};

// A unit has no format until `compute_kernel_hw_startup` has run.
struct UnpackState {
    std::array<std::optional<UnitFormat>, 2> formats{};  // Of SrcA and SrcB.
};

struct MathState {
    bool started = false;
    bool accumulate = false;
    bool keep_denormals = false;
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
