#pragma once

#include "tensim/call.h"

// Always on, whereas a card checks it only under the watcher.
#define ASSERT(condition, ...) ((condition) ? void() : ::tensim::call_with_text("ASSERT"_call, #condition))
#define ASSERT_ENABLED 1
