#pragma once

#include_next "api/semaphore.h"

namespace experimental {

#ifdef NOC_INDEX
using ::Semaphore;
#endif

}  // namespace experimental
