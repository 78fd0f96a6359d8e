#pragma once

#include "api/compute/common_globals.h"
#include "tensim/vector/offered.h"

namespace ckernel {

TENSIM_API void copy_dest_values_init() { TENSIM_CALL(); }

template <DataFormat data_format>
TENSIM_API void copy_dest_values(uint32_t idst_in, uint32_t idst_out) {
    TENSIM_CALL(idst_in, idst_out, data_format);
}

// Deprecated. It copies floats of the width of DEST.
TENSIM_API void copy_dest_values(uint32_t idst_in, uint32_t idst_out) {
    TENSIM_CALL(idst_in, idst_out, DataFormat::Invalid);
}

}  // namespace ckernel
