#pragma once

#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
#error "the compute API is for compute kernels, and this one is configured for data movement"
#endif

#include "ckernel.h"
#include "hostdevcommon/kernel_structs.h"
#include "llk_defs.h"

// Only a kernel that tells its threads apart can have vector code, and the others are spared these headers.
#if defined(TRISC_MATH) || defined(TRISC_PACK)
#include "tensim/vector/wrappers.h"
#else
#include "tensim/vector/raw.h"
#endif

#define ALWI inline __attribute__((always_inline))

// A kernel that mentions none of these is built once, for all three threads.
#ifdef TRISC_UNPACK
#define UNPACK(...) __VA_ARGS__
#else
#define UNPACK(...)
#endif

#ifdef TRISC_MATH
#define MATH(...) __VA_ARGS__
#else
#define MATH(...)
#endif

#ifdef TRISC_PACK
#define PACK(...) __VA_ARGS__
#else
#define PACK(...)
#endif

// The loop of a call on a block, which reaches the model one tile at a time.
#define TENSIM_EACH(index, count) _Pragma("nounroll") for (uint32_t index = 0; index < (count); ++index)

namespace tensim {

// A call that takes the width of DEST as a template argument.
template <bool kFp32Dest, typename... Args>
TENSIM_API void dest_call(Call id, Args... args) {
    if constexpr (kFp32Dest == DST_ACCUM_MODE) {
        call(id, args...);
    } else {
        unmodelled("a call with a DEST width other than the kernel's fp32_dest_acc_en");
    }
}

}  // namespace tensim
