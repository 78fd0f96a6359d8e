// What a processor waits for, in words.
#pragma once

#include <string>
#include <string_view>

#include "sim/machine/chip.hpp"

namespace tensim {

// "BRISC", "NCRISC", "unpack", "math" or "pack".
std::string_view role_of(Risc risc);

std::string describe_wait(const Chip& chip, ProcessorId waiter, const Wait& wait);

// In a word or two, such as "pages in CB 3".
std::string subject_of(const Chip& chip, const Wait& wait);

std::string totals_of(const CbState& cb);

// What to look at if the wait never ends.
std::string advice_for(const Chip& chip, ProcessorId waiter, const Wait& wait);

}  // namespace tensim
