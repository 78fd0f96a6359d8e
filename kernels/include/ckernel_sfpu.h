// The parts of tt-metal's routines for the SFPU that a kernel can call. Each header of a routine leads here.
#pragma once

#include "tensim/vector/older_routines.h"
#include "tensim/vector/routines.h"
