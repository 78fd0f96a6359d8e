// A host that guards against Spectre predicts an indirect jump only by where it went last, and then a jump that many
// targets share costs as much as eighty instructions. Conditional branches are still predicted by their history.
#pragma once

#include <cstddef>

namespace tensim {

// The statement keeps the compiler from merging the copies.
template <size_t kSite, typename Result, typename... Parameters>
[[gnu::noinline]] Result jump_from(Parameters... arguments, Result (*function)(Parameters...)) {
    asm volatile("" : : "i"(kSite));
    return function(arguments...);
}

// Calls a function through the jump that `site` chooses, of `kCount`. Any site gives the same result, and it is fastest
// if each function has its own.
template <size_t kCount, size_t kFirst = 0, typename Result, typename... Parameters, typename... Arguments>
[[gnu::always_inline]] inline Result call_via(size_t site, Result (*function)(Parameters...),
                                              Arguments&&... arguments) {
    if constexpr (kCount == 1) {
        return jump_from<kFirst, Result, Parameters...>(arguments..., function);
    } else if ((site & kCount / 2) == 0) {
        return call_via<kCount / 2, kFirst>(site, function, arguments...);
    } else {
        return call_via<kCount / 2, kFirst + kCount / 2>(site, function, arguments...);
    }
}

}  // namespace tensim
