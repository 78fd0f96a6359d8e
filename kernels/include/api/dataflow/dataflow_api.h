#pragma once

#if !defined(COMPILE_FOR_BRISC) && !defined(COMPILE_FOR_NCRISC)
#error "dataflow_api.h is for data-movement kernels, and this one is configured as a compute kernel"
#endif

#include "api/debug/assert.h"
#include "api/debug/waypoint.h"
#include "api/tensor/tensor_accessor.h"
#include "hostdevcommon/common_values.hpp"
#include "hostdevcommon/kernel_structs.h"
#include "noc_nonblocking_api.h"
#include "tensim/dataflow/addresses.h"
#include "tensim/dataflow/circular_buffers.h"
#include "tensim/dataflow/inline_writes.h"
#include "tensim/dataflow/pages.h"
#include "tensim/dataflow/semaphores.h"
#include "tensim/dataflow/transactions.h"
#include "tensim/dataflow/transfers.h"
