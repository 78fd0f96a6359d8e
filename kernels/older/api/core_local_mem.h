#pragma once

#include_next "api/core_local_mem.h"

namespace experimental {

using ::CoreLocalMem;

}  // namespace experimental
