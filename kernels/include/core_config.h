#pragma once

#include "tensim/core.h"
