// What the classes that serve both kinds of kernel need from the kind that is being built.
#pragma once

#include "api/debug/assert.h"
#include "api/lock.h"

#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
#define TENSIM_DATA_MOVEMENT 1
#include "api/dataflow/endpoints.h"
#include "api/tensor/noc_traits.h"
#else
#define TENSIM_DATA_MOVEMENT 0
#include "api/compute/cb_api.h"
#endif

namespace tensim {

// The math thread has no CB interfaces, and sees zeros.
template <uint32_t LocalCBInterface::*kField>
TENSIM_API uint32_t cb_field(uint32_t cb) {
    return runs_on(Processor::Math) ? 0 : get_local_cb_interface(cb).*kField;
}

}  // namespace tensim
