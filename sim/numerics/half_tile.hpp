// A tile whose lanes all have a low half of zero, as bfloat16 has. Keeping only the high halves takes half the host's
// cache, and a vector holds twice as many. Each function gives the bits of its form in tile_math.hpp.
#pragma once

#include "sim/numerics/sfpu.hpp"
#include "sim/numerics/tile_math.hpp"

namespace tensim::numerics {

// NOLINTNEXTLINE(*-member-init): it is written before it is read
struct alignas(64) HalfTile {
    std::array<uint16_t, kTileValues> lanes;
};

// `lanes` is aligned as a `Tile` is. `narrow` returns false if it has dropped a bit.
void widen(const HalfTile& halves, uint32_t* lanes);
bool narrow(const uint32_t* lanes, HalfTile& halves);

void unpack_bf16_tile(const uint8_t* stored, HalfTile& source);
void pack_bf16_tile(const HalfTile& dest, uint8_t* stored);

// These write 16-bit DEST, and add nothing that was there. `dest` is neither source.
void fpu_move_tile(const HalfTile& a, bool keep_denormals, HalfTile& dest);
void fpu_add_tile(const HalfTile& a, const HalfTile& b, bool subtracts, HalfTile& dest);

// Whether every value is zero, or lies between 2^-62 and 2^63. The host's floats then do what the vector unit does.
bool is_moderate(const HalfTile& tile);

// `sfpu_binary` for moderate tiles and 16-bit DEST. `dest` may be either.
void sfpu_moderate_tile(BinaryOp op, StoreRounding rounding, const HalfTile& a, const HalfTile& b, HalfTile& dest);

}  // namespace tensim::numerics
