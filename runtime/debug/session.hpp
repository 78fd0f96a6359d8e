// One debugger's view of one or more programs.
#pragma once

#include <memory>
#include <span>

#include "runtime/debug/clients.hpp"

namespace tensim::debug {

struct SessionOptions {
    std::optional<CoreCoord> core{};
    std::optional<uint16_t> port{};  // With a port we only serve. Otherwise we start the client too.
    bool optimised = false;
    Client client = Client::Gdb;
    std::optional<std::filesystem::path> script{};  // Where to write it, if not in the cache.
    std::vector<std::string> client_arguments{};
};

class Session {
public:
    // Builds the kernels of all the programs, and starts the client or prints its command.
    Session(SessionOptions options, Device& device, std::span<const Program> programs, RunOptions run);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    RunResult run_next();

    // Tells the client the exit status, and waits for the user to leave it.
    void finish(int status);

private:
    class State;
    std::unique_ptr<State> state_;
};

// `Device::run` for the host interfaces. It goes through a debugger if TENSIM_DEBUG asks for that.
RunResult run_or_debug(Device& device, const Program& program, const RunOptions& options);

}  // namespace tensim::debug
