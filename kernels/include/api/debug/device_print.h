#pragma once

#include "tensim/call.h"

// As on a card with printing off, the arguments are dropped unparsed. The run says so in a note.
#define DEVICE_PRINT(...) ::tensim::call("DPRINT"_call)
#define DEVICE_PRINT_UNPACK(...) DEVICE_PRINT()
#define DEVICE_PRINT_MATH(...) DEVICE_PRINT()
#define DEVICE_PRINT_PACK(...) DEVICE_PRINT()
#define DEVICE_PRINT_DATA0(...) DEVICE_PRINT()
#define DEVICE_PRINT_DATA1(...) DEVICE_PRINT()
