#pragma once

#include_next "api/semaphore.h"

namespace experimental {

#if TENSIM_DATA_MOVEMENT
using ::Semaphore;
#endif

}  // namespace experimental
