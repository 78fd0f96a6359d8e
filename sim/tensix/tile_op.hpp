// What the compute engine does to data. An operation is a complete record: it can be run later, or not at all.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "sim/arch/data_format.hpp"
#include "sim/memory/l1.hpp"
#include "sim/numerics/tile_math.hpp"

namespace tensim::tensix {

using numerics::BinaryOp;
using numerics::DestWidth;

enum class Source : uint8_t { A, B };

// A tile of DEST, counted from its start and not from the half in use.
struct DestSlot {
    uint32_t index = 0;
};

struct Unpack {
    Source source;
    L1Addr address;
    DataFormat format;
    DestWidth width;
};

struct Move {
    DestSlot dest;
    DestWidth width;
    bool keep_denormals;
};

struct FpuBinary {
    numerics::FpuMode mode;
    DestSlot dest;
};

struct SfpuBinary {
    BinaryOp op;
    DestSlot a;
    DestSlot b;
    DestSlot dest;
    DestWidth width;
    numerics::StoreRounding rounding;
};

struct Pack {
    DestSlot source;
    L1Addr address;
    DataFormat format;
    DestWidth width;
};

struct ClearDest {
    DestSlot first;
    uint32_t count;
};

using TileOp = std::variant<Unpack, Move, FpuBinary, SfpuBinary, Pack, ClearDest>;

// Whether the unpacker and the packer have a model of this format.
constexpr bool is_modelled(const TileFormat& tile) {
    return tile.shape == TileShape{} && (tile.format == DataFormat::Bfloat16 || tile.format == DataFormat::Float32);
}

class Registers {
public:
    // The operation's range of L1 must exist, and its format must be modelled.
    void execute(const TileOp& op, L1& l1);

    [[nodiscard]] const numerics::Tile& dest(DestSlot slot) const;

private:
    void run(const Unpack& op, L1& l1);
    void run(const Move& op, L1& l1);
    void run(const FpuBinary& op, L1& l1);
    void run(const SfpuBinary& op, L1& l1);
    void run(const Pack& op, L1& l1) const;
    void run(const ClearDest& op, L1& l1);

    numerics::Tile& overwrite(DestSlot slot);

    numerics::Tile src_a_;
    numerics::Tile src_b_;
    std::array<numerics::Tile, p150::kDestTiles> dest_;
    // Clearing DEST only drops these flags. A slot without one reads as zero.
    std::array<bool, p150::kDestTiles> written_{};
};

}  // namespace tensim::tensix
