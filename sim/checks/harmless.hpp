// Some faults break a rule without damaging anything. A host may let its program go on after those.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "sim/machine/finding.hpp"

namespace tensim {

inline constexpr std::string_view kNoHarm = "so far it does no harm, as ";

inline void mark_harmless(Finding& finding, std::string_view reason) {
    finding.notes.push_back(std::string(kNoHarm).append(reason));
}

inline bool is_harmless(const Finding& finding) {
    return std::ranges::any_of(finding.notes, [](const std::string& note) { return note.starts_with(kNoHarm); });
}

}  // namespace tensim
