#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

TENSIM_API void cb_wait_front(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }
TENSIM_API void cb_pop_front(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }
TENSIM_API void cb_reserve_back(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }
TENSIM_API void cb_push_back(uint32_t cbid, uint32_t ntiles) { TENSIM_CALL(cbid, ntiles); }

}  // namespace ckernel
