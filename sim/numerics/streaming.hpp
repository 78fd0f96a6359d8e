#pragma once

#include <cstddef>
#include <cstdint>

namespace tensim::numerics {

// `memcpy` for bytes that the host will not soon read again. Whole lines pass its caches by, where it can do that.
// Another thread sees them after this one has taken or released a lock.
void copy_past_caches(uint8_t* to, const uint8_t* from, size_t bytes);

}  // namespace tensim::numerics
