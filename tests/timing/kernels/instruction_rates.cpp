// Times a loop round BODY, which is assembly, or round VECTOR_BODY, on the math thread.
#include "api/compute/common.h"
#include "api/compute/compute_kernel_api.h"
#include "tools/profiler/kernel_profiler.hpp"

void kernel_main() {
#ifdef TRISC_MATH
    constexpr uint32_t kScratch = 0x100000;
    volatile uint32_t on_stack[4];
    uint32_t local = reinterpret_cast<uintptr_t>(on_stack);
    uint32_t l1 = kScratch;
    on_stack[0] = local;
    *reinterpret_cast<volatile uint32_t*>(l1) = l1;
    uint32_t a = 1;
    uint32_t b = 1;
    uint32_t c = 1;
    uint32_t d = 1;
    uint32_t turns = get_common_arg_val<uint32_t>(0);
    DeviceZoneScopedN("timed");
#pragma GCC unroll 1
    for (; turns != 0; --turns) {
#ifdef VECTOR_BODY
        VECTOR_BODY
#else
        asm volatile(BODY
                     : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(l1), "+r"(local)
                     : "r"(0x12345678), "r"(3)
                     : "memory");
#endif
    }
#endif
}
