#pragma once

#include "api/debug/device_print.h"

#define DPRINT(...) DEVICE_PRINT()
#define DPRINT_UNPACK(...) DEVICE_PRINT()
#define DPRINT_MATH(...) DEVICE_PRINT()
#define DPRINT_PACK(...) DEVICE_PRINT()
#define DPRINT_DATA0(...) DEVICE_PRINT()
#define DPRINT_DATA1(...) DEVICE_PRINT()
