// `tensim explain`.
#pragma once

#include "runtime/explain/explain_case.hpp"
#include "runtime/explain/story.hpp"

namespace tensim {

struct ExplainArguments {
    explain::Question question;
    explain::StoryOptions story;
    unsigned threads = 0;
    CaseOptions options;
};

// Returns the exit status.
int explain_command(ExplainArguments arguments);

}  // namespace tensim
