// Marks on the spellings of older releases. The compiler warns of each use, and the host makes a note of the warning.
// The argument says what to write instead. It starts with "NAME => " where the warning would not give the name.
#pragma once

// A card's build of 0.81.1 refuses it.
#define TENSIM_REMOVED(now) __attribute__((deprecated("tensim removed: " now)))

// A card's build still accepts it.
#define TENSIM_DEPRECATED(now) __attribute__((deprecated("tensim deprecated: " now)))

// A card's build accepts it and gives it another meaning, so that the kernel is built again as an older one.
#define TENSIM_CHANGED_IF(condition, now) __attribute__((diagnose_if(condition, "tensim changed: " now, "warning")))

// Kernels of today use these too, so only older ones are told.
#ifdef TENSIM_OLDER
#include "tensim/older.h"
#define TENSIM_DEPRECATED_IN_OLDER TENSIM_DEPRECATED
#else
#define TENSIM_DEPRECATED_IN_OLDER(now)
#endif
