// From L1 into a register.
#pragma once

#include "sim/memory/l1.hpp"
#include "sim/tensix/layout.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

// A tile that is unpacked straight to DEST waits in SrcA, with all its bits, until math says where it goes.
struct Unpack {
    Source source;
    Stored from;
    DestWidth width;
    bool to_dest = false;
    Arrangement arrangement = Arrangement::Same;
};

// Which of the stored values a lane gets. The other lanes are zero.
inline std::optional<uint32_t> stored_value_of(const Unpack& op, uint32_t lane) {
    return value_of(op.from.layout, source_lane(op.arrangement, lane));
}

// One lane of the result. `bytes` starts at the tile's address.
uint32_t unpacked_lane(const Unpack& op, const uint8_t* bytes, uint32_t lane);

void run(const Unpack& op, Registers& registers, L1& l1);
Cycles duration(const Unpack& op);

}  // namespace tensim::tensix
