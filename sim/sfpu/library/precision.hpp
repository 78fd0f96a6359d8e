// What most float routines do last. A store to 16-bit DEST would truncate.
#pragma once

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

inline Float round_unless(bool fp32, Float x) { return fp32 ? x : round_to_bf16(x); }

// For a routine of one tile whose stub passes the slot and then whether DEST has 32 bits.
template <typename Function>
void unary_rounded(Routine& r, Function function) {
    unary(r, [&](Float x) { return round_unless(r.flag(1), function(x)); });
}

// The same as an entry, for a function that is told the width too.
template <Float (*kFunction)(Routine&, Float, bool fp32)>
void unary_by_width(Routine& r) {
    unary_rounded(r, [&](Float x) { return kFunction(r, x, r.flag(1)); });
}

}  // namespace tensim::sfpu
