// From DEST into L1.
#pragma once

#include "sim/arch/data_format.hpp"
#include "sim/memory/l1.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

struct Pack {
    DestSlot source;
    L1Addr address;
    DataFormat format;
    DestWidth width;
};

void run(const Pack& op, Registers& registers, L1& l1);
Cycles duration(const Pack& op);

}  // namespace tensim::tensix
