// `tensim debug`.
#pragma once

#include "runtime/debug/session.hpp"
#include "runtime/launch/run_case.hpp"

namespace tensim {

struct DebugArguments {
    std::filesystem::path path;
    debug::SessionOptions session;
    CaseOptions options;
    unsigned threads = 0;
};

// Returns the exit status, which is that of `tensim run`.
int debug_command(DebugArguments arguments);

}  // namespace tensim
