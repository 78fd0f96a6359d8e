// An access that runs off the end of a memory. L1 is filled with tensors from the top, so it has often left one.
#pragma once

#include <optional>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

struct MemoryAccess {
    Origin origin;
    std::optional<abi::Call> call;  // Empty for a processor's own load or store.
    Node node;
    uint64_t offset;
    uint64_t bytes;
    bool writes;
};

// The machine adds the origin and the call.
struct OverrunFault : KernelFault {
    OverrunFault(const KernelFault& fault, const MemoryAccess& made) : KernelFault(fault), access(made) {}

    MemoryAccess access;
};

}  // namespace tensim
