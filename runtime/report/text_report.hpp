// Results as people read them. Each text ends in a newline, and is safe to print on a terminal.
#pragma once

#include <string>

#include "runtime/launch/run_case.hpp"

namespace tensim {

struct SideNames {
    std::string_view got = "got";
    std::string_view expected = "expected";
};

std::string render(const Diagnostic& diagnostic);
std::string render(const Mismatch& mismatch, const SideNames& sides = {});
std::string render(std::span<const LineRounding> lines);

// The text of a line of a kernel, cut short if it is long.
std::optional<std::string> source_at(const Location& location);

// One line: the status, the case and its cycles.
std::string verdict(const CaseResult& result);

// The line below it, with the time and the bottleneck. Empty unless the model ran every program to its end.
std::string timing_of(const CaseResult& result);

}  // namespace tensim
