#pragma once

#include <cstdint>

// The usual values of a semaphore that serves as a flag.
constexpr uint32_t INVALID = 0;
constexpr uint32_t VALID = 1;
