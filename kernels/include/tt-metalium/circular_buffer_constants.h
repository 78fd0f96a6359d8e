#pragma once

#include <cstdint>

inline constexpr uint32_t NUM_CIRCULAR_BUFFERS = 64;
inline constexpr uint32_t CIRCULAR_BUFFER_COMPUTE_WORD_SIZE = 16;
inline constexpr uint32_t CIRCULAR_BUFFER_COMPUTE_ADDR_SHIFT = 4;
