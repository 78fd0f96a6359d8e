// SFPI 7.87, the language of the vector unit. docs/sfpi.md says how it is modelled.
#pragma once

#include "tensim/vector/conversions.h"
#include "tensim/vector/functions.h"
#include "tensim/vector/lookups.h"
#include "tensim/vector/older.h"
#include "tensim/vector/registers.h"
