// Of the functions that end in an underscore, none is modelled.
#pragma once

#include "llk_defs.h"
