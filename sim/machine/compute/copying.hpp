// The primitives of a copy from a CB into DEST, which transposes, tilizing and untilizing are built on.
#pragma once

#include "sim/machine/compute/sources.hpp"

namespace tensim::calls {

inline constexpr std::string_view kCopy = "copy";
inline constexpr std::string_view kTranspose = "transpose";

// The unpack thread's share. The operation of a family also depends on the CB's faces and its route.
void program_copy_unpacker(const CallContext& context, std::string_view family, uint32_t cb,
                           tensix::Arrangement arrangement = tensix::Arrangement::Same);
Operation copy_unpacking(const CallContext& context, std::string_view family, uint32_t cb);
void unpack_for_copy(const CallContext& context, std::string_view family, std::string_view init, uint32_t cb,
                     uint32_t tile);

// The math thread's share. `copy_move` faults if the instruction that was programmed cannot move the CB's format.
void program_copy_math(const CallContext& context, Operation operation, uint32_t cb);
tensix::Move copy_move(const CallContext& context, Operation operation, std::string_view init, uint32_t cb,
                       uint32_t slot);

// For calls that contain the handshake: acquires DEST before the first move of a batch, and commits after the last.
void move_in_batch(CallContext& context, const tensix::Move& move, uint32_t slot, bool first, bool last);

// The FPU's adder is in integer mode or not, as the last change of format has left it.
tensix::MoveKind sum_kind(const CallContext& context, uint32_t cb);

DataFormat format_of(const CallContext& context, uint32_t cb);

}  // namespace tensim::calls
