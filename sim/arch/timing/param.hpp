// Every latency of the model is a parameter in this folder, with where it comes from.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/arch/units.hpp"

namespace tensim::timing {

enum class Basis : uint8_t { Documented, Measured, Fitted, Assumed };

struct Param {
    Cycles cycles;
    Basis basis;
    std::string_view source;  // For a measured or fitted one, the tables that decide it, separated by spaces.
};

// A size or a number of things.
struct Count {
    uint32_t value;
    Basis basis;
    std::string_view source;
};

inline constexpr Param kFreeCall{{0}, Basis::Assumed, "compiled out on a card"};

}  // namespace tensim::timing
