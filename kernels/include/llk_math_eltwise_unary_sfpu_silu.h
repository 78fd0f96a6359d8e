#pragma once

#include "ckernel_sfpu.h"
