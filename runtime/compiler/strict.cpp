#include "runtime/compiler/strict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/compiler_output.hpp"

namespace tensim {
namespace {

constexpr size_t kNone = std::string_view::npos;

// The card builds with -Wall -Werror. tests/conformance/strict_samples.py holds each of these against its compiler.
constexpr std::string_view kAlwaysRefused =
    "sign-compare uninitialized unused-value unused-comparison unused-label unused-local-typedef unused-result "
    "reorder-ctor switch comment unknown-pragmas misleading-indentation char-subscripts c++11-narrowing "
    "c++11-narrowing-const-reference division-by-zero shift-count-overflow shift-count-negative integer-overflow "
    "macro-redefined int-in-bool-context bool-operation tautological-compare unsequenced "
    "writable-strings reorder-init-list extra-tokens return-stack-address sizeof-pointer-memaccess "
    "enum-compare deprecated-enum-compare int-to-pointer-cast global-constructors c++20-extensions c++23-extensions "
    "#warnings infinite-recursion pointer-bool-conversion logical-not-parentheses";

// GCC accepts the rest of what these warnings cover.
struct Partly {
    std::string_view option;
    std::string_view words;
};

constexpr std::array<Partly, 12> kPartlyRefused{{
    {"c99-designator", "nested designators"},
    {"c++20-compat", "implicit 'typename'"},
    {"constant-conversion", "to 'uint"},
    {"pre-c++20-compat", "range-based for"},
    {"pre-c++20-compat", "using enum"},
    {"pre-c++20-compat", "'<=>'"},
    {"pre-c++20-compat", "defaulted comparison"},
    {"pre-c++20-compat", "uninitialized variable"},
    {"pre-c++20-compat", "bit-field"},
    {"pre-c++20-compat", "explicit(bool)"},
    {"pre-c++20-compat", "structured bindings"},
    {"undefined-reinterpret-cast", ""},
}};

// GCC sees a pun only on an object that is named in the cast, and not through a pointer.
bool puns_a_variable(const CompilerMessage& message) {
    const size_t cast = message.text.find("reinterpret_cast<", message.text.find('\n'));
    const size_t open = message.text.find(">(", cast);
    if (open == kNone) {
        return false;
    }
    std::string_view operand = message.text.substr(open + 2, message.text.find(')', open) - open - 2);
    const bool by_address = operand.starts_with('&');
    operand.remove_prefix(by_address ? 1 : 0);
    return is_identifier(operand) && (by_address || message.text[open - 1] == '&');
}

bool is_refused(const CompilerMessage& message) {
    static const std::vector<std::string_view> always = split(kAlwaysRefused, " ");
    if (message.option == "undefined-reinterpret-cast") {
        return puns_a_variable(message);
    }
    return std::ranges::find(always, message.option) != always.end() ||
           std::ranges::any_of(kPartlyRefused, [&](const Partly& partly) {
               return message.option == partly.option && message.words.find(partly.words) != kNone;
           });
}

// Our macros are not the card's, except for those that only pass their arguments on.
bool comes_from_our_macro(const CompilerMessage& message, const std::vector<fs::path>& system_folders) {
    return std::ranges::any_of(split(message.text, "\n"), [&](std::string_view line) {
        const std::optional<Location> place =
            line.find("note: expanded from macro") == kNone ? std::nullopt : location_in(line);
        return place && !is_user_file(place->file, system_folders) && !line.ends_with("'MATH'") &&
               !line.ends_with("PACK'");
    });
}

}  // namespace

std::vector<std::string> strict_flags() {
    std::vector<std::string> flags;
    for (const std::string_view option : split(kAlwaysRefused, " ")) {
        flags.push_back(fmt::format("-W{}", option));
    }
    for (const Partly& partly : kPartlyRefused) {
        flags.push_back(fmt::format("-W{}", partly.option));
    }
    flags.insert(flags.end(), {"-Wno-error=c++11-narrowing", "-Wno-unknown-warning-option"});
    return flags;
}

std::vector<Refusal> refused_warnings(std::string_view output, const std::vector<fs::path>& system_folders) {
    std::vector<Refusal> refusals;
    for (const CompilerMessage& message : messages_in(output)) {
        if (message.place && is_user_file(message.place->file, system_folders) && is_refused(message) &&
            !comes_from_our_macro(message, system_folders)) {
            refusals.push_back({*message.place, fmt::format("{} [-W{}]", message.words, message.option)});
        }
    }
    return refusals;
}

std::vector<Refusal> refused_statics(std::string_view object, const fs::path& source) {
    if (object.find("_ZGVZ") == kNone) {
        return {};
    }
    return {{{source}, "a function has a static variable whose initial value is not a constant"}};
}

Diagnostic describe_refusals(const fs::path& source, std::vector<Refusal> refusals) {
    constexpr size_t kMostShown = 100;
    const auto key = [](const Refusal& one) { return std::tie(one.place.file, one.place.line, one.why); };
    std::ranges::sort(refusals, {}, key);
    refusals.erase(std::ranges::unique(refusals, {}, key).begin(), refusals.end());
    Diagnostic diagnostic{std::string(kind::kCompileError), Severity::Error,
                          fmt::format("a card's build of ttnn 0.81.1 would refuse {}", shown(source))};
    for (const auto& [place, why] : refusals) {
        diagnostic.locations.push_back(place);
        if (diagnostic.locations.size() <= kMostShown) {
            diagnostic.message += fmt::format("\n{}{}: {}", shown(place.file),
                                              place.line == 0 ? "" : fmt::format(":{}", place.line), why);
        }
    }
    diagnostic.message +=
        refusals.size() > kMostShown ? fmt::format("\nand {} more", refusals.size() - kMostShown) : "";
    diagnostic.help = "without --strict, tensim runs it all the same";
    return diagnostic;
}

}  // namespace tensim
