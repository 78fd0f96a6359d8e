#pragma once

#include "tensim/call.h"

// Always on, as on a card that runs the watcher.
#define ASSERT(condition, ...) \
    ((condition) ? void() : ::tensim::call_with_text(::tensim::Call::AssertFailed, #condition))
#define ASSERT_ENABLED 1
