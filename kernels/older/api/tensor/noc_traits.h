#pragma once

#include_next "api/tensor/noc_traits.h"

namespace experimental {

using ::PageView;
using ::ShardView;

}  // namespace experimental
