// What a kernel has before its first line. The generated header of its settings includes this.
#pragma once

#include "api/compile_time_args.h"
#include "api/debug/assert.h"
#include "api/debug/dprint.h"
#include "api/debug/kernel_profiler.hpp"
#include "api/debug/ring_buffer.h"
#include "chlkc_descriptors.h"
#include "tensix_types.h"

#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
#include "api/dataflow/dataflow_api.h"
#else
#include "ckernel.h"
using namespace ckernel;
#endif

void kernel_main();

#if defined(TENSIM_OLDER) && defined(TENSIM_MATH_FIDELITY)
#include "tensim/older_compute.h"
#endif
