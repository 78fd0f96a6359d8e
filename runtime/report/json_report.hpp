// Results as programs read them: the report, format 1. It may gain keys, and never loses one.
#pragma once

#include <span>
#include <string>

#include "runtime/launch/run_case.hpp"

namespace tensim {

std::string json_report(std::span<const CaseResult> results);

}  // namespace tensim
