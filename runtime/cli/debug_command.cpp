#include "runtime/cli/debug_command.hpp"

#include <utility>

#include "runtime/cli/run_command.hpp"
#include "runtime/device/print_cores.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {

int debug_command(DebugArguments arguments) {
    const std::atomic<bool>& interrupted = platform::catch_interrupts();
    Compiler compiler({.threads = arguments.threads, .cancel = &interrupted});
    arguments.options.run.cancel = &interrupted;
    std::optional<debug::Session> session;
    arguments.options.launcher = [&](Device& device, const LaunchFile& file, const Program& /*next*/,
                                     RunOptions options) {
        if (!session) {
            options.printing = printing_from_environment();
            session.emplace(arguments.session, device, file.programs, options);
        }
        return session->run_next();
    };
    const CaseResult result = run_case(arguments.path, compiler, arguments.options);
    print(result);
    const int status = interrupted ? kExitInterrupted : exit_status_of(result.status);
    if (session) {
        session->finish(status);
    }
    return status;
}

}  // namespace tensim
