// A column broadcast in which every 8 rows of DEST take the same 8 rows of SrcB.
#pragma once

#include "sim/tensix/matrix_unit.hpp"

namespace tensim::tensix {

inline constexpr uint32_t kShortRows = 8;

// `b_row` is then the row after those 8, and so never zero, as it is for a whole column.
inline void take_short_column(FpuBinary& op, uint32_t first_row) {
    op.broadcast = Broadcast::Column;
    op.b_row = static_cast<uint8_t>(first_row + kShortRows);
}

}  // namespace tensim::tensix
