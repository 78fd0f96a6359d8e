#pragma once

#include_next "api/lock.h"

namespace experimental {

using ::Lock;

}  // namespace experimental
