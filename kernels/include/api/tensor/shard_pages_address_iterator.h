#pragma once

#include "tensim/dataflow/ranges.h"
