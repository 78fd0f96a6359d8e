#pragma once

#include_next "api/dataflow/noc.h"

namespace experimental {

using Noc TENSIM_REMOVED("`Noc`, outside `experimental`") = ::Noc;
using ::noc_traits_t;

}  // namespace experimental
