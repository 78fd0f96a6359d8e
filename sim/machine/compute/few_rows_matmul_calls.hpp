// The unpacker's share of a matmul of a few rows, which SDPA's matmul has too.
#pragma once

#include "sim/machine/compute/fpu_operands.hpp"

namespace tensim::calls {

Operation few_rows_operation(const CallContext& context, uint32_t left_cb, uint32_t columns);

// Arguments: the two CBs, the depth, the columns, a place in DEST, the two first tiles, the form and the step's number.
void unpack_few_rows(CallContext& context);

// It refuses integers and kept denormals.
numerics::ProductMode few_rows_mode(const CallContext& context, uint8_t rows);

}  // namespace tensim::calls
