// The pack thread's primitives: setting the packer up, and packing one slot.
#pragma once

#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {

inline constexpr Operation kWholeTiles{"pack"};

// The first also turns off ReLU, L1 accumulation and the edge mask. The second resets the strides in DEST.
void configure_packer(const CallContext& context, uint32_t cb, TileShape shape);
void reconfigure_packer(const CallContext& context, uint32_t cb);

// With `own_strides`, a change of format undoes the program.
void program_packer(const CallContext& context, uint32_t cb, Operation operation, bool own_strides = false);

// Packs a tile of DEST in the shape that the packer is programmed for. No other way of packing follows its strides,
// which a change of format resets, as does `program_packer`.
void pack_slot_as_tile(const CallContext& context, uint32_t tile, uint32_t cb, uint64_t address);

struct PackStep {
    tensix::Pack op;
    std::optional<CbOperand> operand;
    uint32_t slot;   // As the kernel gave it.
    Cycles least{};  // Where the instructions take longer than the bytes.
};

// A slot as one run of values in L1, with no address yet. `cb` may be `kNoCb`.
PackStep run_step(const CallContext& context, uint32_t slot, uint32_t cb, const tensix::Layout& layout);

// A slot as a tile of the shape that the packer is programmed for.
PackStep tile_step(const CallContext& context, uint32_t slot, uint32_t cb);

// A slot as a piece of rows, which starts `column` values after the start of each run that the packer writes.
PackStep rows_step(const CallContext& context, uint32_t slot, uint32_t cb, const tensix::Layout& layout,
                   uint32_t column);

// What comes before each call's operations: the addresses in DEST and in L1.
void address_packer(const CallContext& context);

void pack(const CallContext& context, PackStep step, uint64_t address);

// For calls that contain the handshake: waits for DEST, packs and releases it. Returns false if it has blocked.
bool pack_batch_of_one(CallContext& context, const PackStep& step, uint64_t address);

// Where the next tile in order goes, and moving on from it.
uint64_t next_tile_address(const CallContext& context, uint32_t cb);
void advance_tiles(const CallContext& context, uint32_t cb, uint32_t count);

// Where a tile goes that is counted from the back of the CB.
uint64_t back_address(const CallContext& context, uint32_t cb, uint32_t tile);

}  // namespace tensim::calls
