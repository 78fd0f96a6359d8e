// The formats in which tiles are stored, and the settings of the compute engine.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/arch/p150.hpp"

namespace tensim {

enum class DataFormat : uint8_t { Bfloat16, Float32, Bfloat8B, Bfloat4B, Int32, UInt32, UInt16, UInt8 };

struct FormatFacts {
    DataFormat format;
    std::string_view name;  // As ttnn spells it.
    uint8_t device_code;    // Its value in a kernel's `DataFormat`.
    uint32_t value_bits;
    bool block_float;
};

inline constexpr std::array<FormatFacts, 8> kFormats{{
    {DataFormat::Bfloat16, "bfloat16", 5, 16, false},
    {DataFormat::Float32, "float32", 0, 32, false},
    {DataFormat::Bfloat8B, "bfloat8_b", 6, 8, true},
    {DataFormat::Bfloat4B, "bfloat4_b", 7, 4, true},
    {DataFormat::Int32, "int32", 8, 32, false},
    {DataFormat::UInt32, "uint32", 24, 32, false},
    {DataFormat::UInt16, "uint16", 9, 16, false},
    {DataFormat::UInt8, "uint8", 30, 8, false},
}};

constexpr const FormatFacts& facts_of(DataFormat format) { return kFormats[static_cast<size_t>(format)]; }

struct TileShape {
    uint32_t height = p150::kTileSide;
    uint32_t width = p150::kTileSide;
    bool operator==(const TileShape&) const = default;
};

struct TileFormat {
    DataFormat format = DataFormat::Bfloat16;
    TileShape shape{};
    bool operator==(const TileFormat&) const = default;
};

// A block float starts with one exponent byte for each row of a face.
constexpr uint32_t exponent_bytes(const TileFormat& tile) {
    const uint32_t face_rows = tile.shape.height * tile.shape.width / p150::kFaceSide;
    return facts_of(tile.format).block_float ? static_cast<uint32_t>(round_up(face_rows, p150::kL1Alignment)) : 0;
}

constexpr uint32_t tile_bytes(const TileFormat& tile) {
    return exponent_bytes(tile) + tile.shape.height * tile.shape.width * facts_of(tile.format).value_bits / 8;
}

enum class MathFidelity : uint8_t { LoFi = 0, HiFi2 = 2, HiFi3 = 3, HiFi4 = 4 };

struct ComputeConfig {
    MathFidelity math_fidelity = MathFidelity::HiFi4;
    bool math_approx_mode = false;
    bool fp32_dest_acc_en = false;
    bool dst_full_sync_en = false;
    bool bfp8_pack_precise = false;
    uint64_t unpack_to_dest_fp32 = 0;  // One bit for each CB index.
};

// The DEST slots that one `tile_regs_acquire` grants.
constexpr uint32_t dest_capacity(const ComputeConfig& config) {
    return p150::kDestTiles >> ((config.fp32_dest_acc_en ? 1 : 0) + (config.dst_full_sync_en ? 0 : 1));
}

}  // namespace tensim
