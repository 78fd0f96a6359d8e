#pragma once

#include "tensim/vector/wrappers.h"
