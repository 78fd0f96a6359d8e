// Which kinds of diagnostic the user has suppressed or made errors: for a run, or by a comment for one line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

struct Treatments {
    std::vector<std::string> suppress{};
    std::vector<std::string> error{};
    bool harmless_only_warns = false;

    // Throws `BadInput` for a kind that is unknown, that cannot be suppressed, or that is in both lists.
    void check() const;

    // A comment in the kernel outranks these.
    [[nodiscard]] Treatment of(std::string_view name, Treatment by_comment = Treatment::Default) const;
};

// One kind in a comment such as `// tensim: suppress(cb-not-held, sem-race)` or `// tensim: error(exit-in-flight)`.
struct Directive {
    Treatment treatment = Treatment::Default;  // If it is malformed.
    std::string kind{};
    std::string complaint{};
};

std::vector<Directive> directives_in(std::string_view line);

// Those on the line, and on the line before if that is only a comment.
std::vector<Directive> directives_at(const Location& place);

// The first of the places that has a say.
Treatment treatment_at(const std::vector<Location>& places, std::string_view name);

}  // namespace tensim
