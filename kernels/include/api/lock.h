#pragma once

#include "tensim/call.h"

// Calls a function when it goes out of scope.
template <typename ReleaseFunc>
class Lock {
public:
    TENSIM_API Lock(ReleaseFunc release) : release_(release) {}
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    TENSIM_API ~Lock() { release_(); }

private:
    ReleaseFunc release_;
};

namespace tensim {

// On Blackhole a lock on memory only informs tt-metal's NOC debugger.
TENSIM_API auto idle_lock() {
    return Lock([] {});
}

}  // namespace tensim
