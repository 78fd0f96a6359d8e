// From L1 into a register.
#pragma once

#include "sim/arch/data_format.hpp"
#include "sim/memory/l1.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

struct Unpack {
    Source source;
    L1Addr address;
    DataFormat format;
    DestWidth width;
};

void run(const Unpack& op, Registers& registers, L1& l1);
Cycles duration(const Unpack& op);

}  // namespace tensim::tensix
