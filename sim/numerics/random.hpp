// The vector unit's random number generator: a shift register in each lane. The behaviour is that of ttsim.
#pragma once

#include <cstdint>

namespace tensim::numerics {

// `Word` is `uint32_t`, or a routine's `Int`.
template <typename Word>
constexpr Word next_random(Word state) {
    return ~(state >> 31 ^ state >> 21 ^ state >> 1 ^ state) << 31 | state >> 1;
}

constexpr uint32_t random_after(uint32_t state, uint64_t steps) {
    for (; steps > 0; --steps) {
        state = next_random(state);
    }
    return state;
}

// The lanes run through one sequence, two steps apart.
constexpr uint32_t seeded_random(uint32_t seed, uint32_t lane) { return random_after(seed, 96 - 2 * lane); }

}  // namespace tensim::numerics
