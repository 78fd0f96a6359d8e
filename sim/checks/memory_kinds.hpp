// The kinds of fault that are found by following memory and ordering.
#pragma once

#include <string_view>

namespace tensim::kind {

inline constexpr std::string_view kExitInFlight = "exit-in-flight";
inline constexpr std::string_view kOutOfBuffer = "out-of-buffer";
inline constexpr std::string_view kReadNotLanded = "read-not-landed";
inline constexpr std::string_view kSemRace = "sem-race";
inline constexpr std::string_view kSignalBeforeData = "signal-before-data";
inline constexpr std::string_view kSourceReused = "source-reused";
inline constexpr std::string_view kStalePoll = "stale-poll";
inline constexpr std::string_view kUninitData = "uninit-data";

}  // namespace tensim::kind
