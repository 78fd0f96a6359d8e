// Prints of DEST, which on a card halt the threads and read the debug bus.
#pragma once

#include "api/compute/compute_kernel_api.h"
#include "api/debug/dprint.h"

template <bool print_by_face = false>
TENSIM_API void dprint_tensix_dest_reg(int /*tile_id*/ = 0) {
    tensim::unmodelled("`dprint_tensix_dest_reg`");
}
