// What most <tt-metalium/...> headers give.
#pragma once

// Programs rely on tt-metal's headers to include these.
#include <fmt/ranges.h>
#include <unistd.h>

#include <cassert>
#include <chrono>
#include <cmath>
#include <cstring>
#include <iostream>
#include <numeric>
#include <random>

#include "tensim/metalium/bfloat16.hpp"
#include "tensim/metalium/descriptors.hpp"
#include "tensim/metalium/logging.hpp"
#include "tensim/metalium/mesh.hpp"
