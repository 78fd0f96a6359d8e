// The two forms of a profile. Each needs cases that were run with `RecordOptions::lines`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/launch/run_case.hpp"

namespace tensim {

// The indices of the case's 16 longest programs, in order.
std::vector<size_t> shown_programs(const CaseResult& result);

// A table of source lines for each kernel and processor: the mean of its cores, or one core.
std::string profile_text(const CaseResult& result, std::optional<CoreCoord> core);

// Each processor's mean cycles in two cases, side by side.
std::string comparison_text(const CaseResult& first, const CaseResult& second, std::optional<CoreCoord> core);

// One HTML page that needs no other file.
std::string profile_page(std::span<const CaseResult> results, std::optional<CoreCoord> core);

}  // namespace tensim
