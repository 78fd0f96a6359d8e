#pragma once

#include "api/debug/device_print.h"

#define WATCHER_RING_BUFFER_PUSH(value) DEVICE_PRINT()
