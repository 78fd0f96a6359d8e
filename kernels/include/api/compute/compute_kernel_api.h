// The functions that tt-metal declares in this header, family by family.
#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/across_lanes.h"
#include "tensim/compute/heaviside.h"
#include "tensim/compute/scalar_max_min.h"
#include "tensim/compute/signs.h"
#include "tensim/compute/transcendental.h"
