// What the stubs of the `llk_*` calls share. As on the card, each call is declared only for the thread that makes it.
// It is that thread's share of a compute API call, and passes its arguments as that call does.
#pragma once

#include "api/compute/common_globals.h"
#include "llk_assert.h"
#include "llk_defs.h"
#include "tensim/compute/forms.h"
