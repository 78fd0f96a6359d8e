// The passage of operands through SrcA and SrcB, from the unpack thread to the math thread.
#pragma once

#include <initializer_list>
#include <span>

#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {

struct UnpackStep {
    tensix::Unpack op;
    CbOperand operand;
    Cycles least{};  // Where the instructions take longer than the bytes.
};

// Only a copy can take 32-bit values straight to DEST. The narrow route cuts any float32 to 16 bits.
enum class Route : uint8_t { ToSource, ToNarrowSource, ToDestIfWide };

// The conversion of a CB's values, with the layout of its tiles and no address yet.
UnpackStep conversion_step(const CallContext& context, tensix::Source source, uint32_t cb, Route route);

// A tile of a CB, counted from its front.
UnpackStep unpack_step(const CallContext& context, tensix::Source source, uint32_t cb, uint32_t tile,
                       Route route = Route::ToSource);

uint64_t front_address(const CallContext& context, uint32_t cb, uint32_t tile);

// Some inits change how SrcA's unpacker steps through L1, in a way that only their uninit undoes.
// `check_uninits` faults if another than `own` is owed, and `settle_uninit` is for the uninit itself.
void owe_uninit(const CallContext& context, std::string_view uninit);
void check_uninits(const CallContext& context, std::string_view own = {});
void settle_uninit(const CallContext& context);

// What comes before an unpacker's operation: its addresses, and a change of context. `unpack` calls it for all but the
// tiles of a block.
void address_unpackers(const CallContext& context);

// These block until the source registers are free, and full. The two unpackers work side by side.
void unpack(const CallContext& context, std::initializer_list<UnpackStep> steps);
void math_from_sources(const CallContext& context, std::span<const tensix::TileOp> ops, uint32_t slot);
void math_from_sources(const CallContext& context, const tensix::TileOp& op, uint32_t slot);
void math_from_sources(const CallContext& context, std::initializer_list<tensix::TileOp> ops, uint32_t slot);

}  // namespace tensim::calls
