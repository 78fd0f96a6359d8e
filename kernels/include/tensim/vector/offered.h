// What the API's headers for the SFPU bring with them on the two threads that can drive it.
#pragma once

#if defined(TRISC_MATH) || defined(TRISC_PACK)
#include "ckernel_sfpu.h"
#endif
