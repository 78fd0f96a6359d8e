// From one register into another.
#pragma once

#include "sim/arch/data_format.hpp"
#include "sim/memory/l1.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

struct Move {
    DestSlot dest;
    DestWidth width;
    bool keep_denormals;
    DataFormat format;  // Integers keep their bits.
};

void run(const Move& op, Registers& registers, L1& l1);
Cycles duration(const Move& op);

}  // namespace tensim::tensix
