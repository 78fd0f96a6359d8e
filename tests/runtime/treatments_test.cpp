#include "runtime/device/treatments.hpp"

#include <gtest/gtest.h>

namespace tensim {
namespace {

std::string summary_of(std::string_view line) {
    std::string text;
    for (const Directive& directive : directives_in(line)) {
        const char* sign = directive.treatment == Treatment::Suppress ? "-" : "+";
        text += directive.complaint.empty() ? sign + directive.kind : "?";
    }
    return text;
}

TEST(Directives, AreReadOnlyInComments) {
    EXPECT_EQ(summary_of("f(); // why. tensim: suppress(sem-race, too-big) error(stale-poll) why"),
              "-sem-race-too-big+stale-poll");
    EXPECT_EQ(summary_of("/* tensim:error(wrong-init) */ f();"), "+wrong-init");
    EXPECT_EQ(summary_of("tensim: suppress(sem-race);"), "");
    EXPECT_EQ(summary_of("// see tensim::call"), "");
}

TEST(Directives, ThatCannotWorkHaveAComplaint) {
    for (const char* line : {"// tensim:", "// tensim: allow(sem-race)", "// tensim: suppress(sem-race",
                             "// tensim: suppress()", "// tensim: suppress(deadlock)", "// tensim: error(race)"}) {
        EXPECT_EQ(summary_of(line), "?") << line;
    }
}

}  // namespace
}  // namespace tensim
