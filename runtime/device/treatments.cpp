#include "runtime/device/treatments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kBlanks = " \t";

bool has(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

// Empty if the kind can be treated so.
std::string complaint_about(std::string_view name, Treatment treatment) {
    std::vector<std::string_view> known(kFaultKinds.begin(), kFaultKinds.end());
    known.insert(known.end(), {kind::kOlderApi, kind::kUnverified, kind::kPrintDropped, "zones-dropped"});
    if (std::ranges::find(known, name) == known.end()) {
        return fmt::format("{} is not a kind that can be suppressed or made an error; {}", in_quotes(name),
                           suggest(name, known));
    }
    return name == kind::kDeadlock && treatment == Treatment::Suppress ? "a run cannot go on after a deadlock" : "";
}

std::string_view after_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

}  // namespace

void Treatments::check() const {
    for (const std::string& name : suppress) {
        if (const std::string complaint = complaint_about(name, Treatment::Suppress); !complaint.empty()) {
            throw BadInput("suppress", complaint);
        }
    }
    for (const std::string& name : error) {
        if (const std::string complaint = complaint_about(name, Treatment::Error); !complaint.empty()) {
            throw BadInput("error", complaint);
        }
        if (has(suppress, name)) {
            throw BadInput("error", fmt::format("{} is also suppressed", name));
        }
    }
}

Treatment Treatments::of(std::string_view name, Treatment by_comment) const {
    if (by_comment != Treatment::Default) {
        return by_comment;
    }
    if (has(suppress, name)) {
        return Treatment::Suppress;
    }
    return has(error, name) ? Treatment::Error : Treatment::Default;
}

std::vector<Directive> directives_in(std::string_view line) {
    constexpr std::string_view kMark = "tensim:";
    std::vector<Directive> directives;
    const size_t mark = line.find(kMark, std::min(line.find("//"), line.find("/*")));
    if (mark == kNone || line.substr(mark + kMark.size()).starts_with(':')) {
        return directives;
    }
    for (std::string_view rest = after_blanks(line.substr(mark + kMark.size()));;) {
        const bool suppresses = rest.starts_with("suppress(");
        const size_t close = rest.find(')');
        if ((!suppresses && !rest.starts_with("error(")) || close == kNone) {
            break;
        }
        const Treatment treatment = suppresses ? Treatment::Suppress : Treatment::Error;
        for (const std::string_view name : split(rest.substr(0, close).substr(rest.find('(') + 1), ", \t")) {
            const std::string complaint = complaint_about(name, treatment);
            directives.push_back({complaint.empty() ? treatment : Treatment::Default, std::string(name), complaint});
        }
        rest = after_blanks(rest.substr(close + 1));
    }
    if (directives.empty()) {
        directives.push_back({.complaint = "expected `tensim: suppress(KIND)` or `tensim: error(KIND)`"});
    }
    return directives;
}

std::vector<Directive> directives_at(const Location& place) {
    std::vector<Directive> directives = directives_in(read_line(place.file, place.line).value_or(""));
    const std::string before = place.line > 1 ? read_line(place.file, place.line - 1).value_or("") : "";
    if (after_blanks(before).starts_with("//")) {
        std::ranges::move(directives_in(before), std::back_inserter(directives));
    }
    return directives;
}

Treatment treatment_at(const std::vector<Location>& places, std::string_view name) {
    for (const Location& place : places) {
        for (const Directive& directive : directives_at(place)) {
            if (directive.kind == name) {
                return directive.treatment;
            }
        }
    }
    return Treatment::Default;
}

}  // namespace tensim
