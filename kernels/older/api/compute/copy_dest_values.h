#pragma once

#include_next "api/compute/copy_dest_values.h"

namespace ckernel {

#ifdef TENSIM_FROM_compute_kernel_api
TENSIM_REMOVED("`copy_dest_values<format>(from, to)`; in 2025 the destination came first, and so it is read here")
TENSIM_API void copy_dest_values(uint32_t to, uint32_t from) TENSIM_PREFERRED {
    TENSIM_CALL(from, to, DataFormat::Invalid);
}
#endif

}  // namespace ckernel
