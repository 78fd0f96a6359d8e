// The instruction sets that vector code is built for. It comes before any of Highway's headers.
#pragma once

// Scalable vectors cannot be members of a struct, and NEON covers the same machines. SSE adds build time for few hosts.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_SSE4)
