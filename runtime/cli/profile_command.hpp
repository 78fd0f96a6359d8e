// `tensim profile`.
#pragma once

#include "runtime/cli/run_command.hpp"

namespace tensim {

struct ProfileArguments {
    RunArguments run;
    std::optional<std::filesystem::path> page;
    std::optional<CoreCoord> core;
};

// Returns the exit status, which is that of `tensim run`.
int profile_command(ProfileArguments arguments);

}  // namespace tensim
