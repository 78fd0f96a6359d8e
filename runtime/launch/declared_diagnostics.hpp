// The diagnostics that a launch file says a run must give.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

struct DeclaredDiagnostic {
    std::string kind{};
    Severity severity = Severity::Error;
    std::string file{};             // The end of a path. Empty matches any.
    std::vector<uint32_t> lines{};  // One of them must be named. Empty matches any.
};

std::span<const std::string_view> declarable_kinds();

// Numeric surprises are correct behaviour, which is explained on request and never reported.
bool is_ever_reported(std::string_view kind);

bool matches(const DeclaredDiagnostic& declared, const Diagnostic& diagnostic);

}  // namespace tensim
