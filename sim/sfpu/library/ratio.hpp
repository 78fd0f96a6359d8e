// A rational approximation before its division, so that several pieces can share one.
#pragma once

#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

struct Ratio {
    Float top;
    Float bottom;
};

inline Ratio select(Mask mask, const Ratio& yes, const Ratio& no) {
    return {select(mask, yes.top, no.top), select(mask, yes.bottom, no.bottom)};
}

}  // namespace tensim::sfpu
