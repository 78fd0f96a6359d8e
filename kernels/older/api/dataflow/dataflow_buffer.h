#pragma once

#include_next "api/dataflow/dataflow_buffer.h"

namespace experimental {

using DataflowBuffer TENSIM_REMOVED("`DataflowBuffer`, outside `experimental`") = ::DataflowBuffer;

}  // namespace experimental
