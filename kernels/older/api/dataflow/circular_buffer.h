#pragma once

#include_next "api/dataflow/circular_buffer.h"

namespace experimental {

using CircularBuffer TENSIM_REMOVED("`CircularBuffer`, outside `experimental`") = ::CircularBuffer;
#if TENSIM_DATA_MOVEMENT
using ::CircularBufferView;
using ::use;
#endif

}  // namespace experimental
