// What `args::name` is in a Metal 2.0 kernel.
#pragma once

#include "tensim/core.h"

#if !defined(COMPILE_FOR_BRISC) && !defined(COMPILE_FOR_NCRISC)
#include "api/compute/common.h"
#endif

// Marks a function that takes the named arguments as its parameters. The host writes the `kernel_main` that calls it.
#define TT_KERNEL static inline __attribute__((always_inline))

namespace experimental {

template <typename T>
struct CtaVal {
    T value;
};

template <typename T>
struct RtaArg {
    uint32_t byte_offset;
};

template <typename T>
struct CrtaArg {
    uint32_t byte_offset;
};

template <typename T>
TENSIM_API constexpr T get_arg(CtaVal<T> arg) {
    return arg.value;
}

template <typename T>
TENSIM_API T get_arg(RtaArg<T> arg) {
    return get_arg_val<T>(arg.byte_offset / 4);
}

template <typename T>
TENSIM_API T get_arg(CrtaArg<T> arg) {
    return get_common_arg_val<T>(arg.byte_offset / 4);
}

}  // namespace experimental
