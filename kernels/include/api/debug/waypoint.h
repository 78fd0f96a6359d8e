// With printing on, a run that stops shows each processor's last waypoint.
#pragma once

#ifdef DEBUG_PRINT_ENABLED
#include "tensim/print.h"

#define WAYPOINT(name) \
    (::tensim::PrintScope(), ::tensim::put(::tensim::PrintPiece::Waypoint, reinterpret_cast<uintptr_t>(name)))
#else
#define WAYPOINT(name)
#endif
