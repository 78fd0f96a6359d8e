#include "runtime/debug/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <system_error>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/cache.hpp"
#include "runtime/debug/card_run.hpp"
#include "runtime/debug/server.hpp"
#include "runtime/debug/words.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim::debug {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kTimeToReconnect{10};

void check_programs(const SessionOptions& options, const Grid& grid, std::span<const Program> programs) {
    size_t kernels = 0;
    bool runs_there = !options.core;
    for (const Program& program : programs) {
        kernels += program.kernels.size();
        for (const KernelSpec& kernel : program.kernels) {
            runs_there = runs_there || contains(kernel.cores, options.core.value_or(CoreCoord{}));
        }
    }
    if (kernels == 0 || kernels > kMaxDebuggedKernels) {
        throw BadInput("",
                       fmt::format("a debugger takes 1 to {} kernels, and there are {}", kMaxDebuggedKernels, kernels));
    }
    if (options.core) {
        at_key("--core", [&] { return index_in(grid, *options.core); });
    }
    if (!runs_there) {
        throw BadInput("--core", "no kernel runs on that core");
    }
    if (!options.port && !find_client(options.client)) {
        throw Error(kind::kEnvironment, options.client == Client::Gdb ? "gdb was not found" : "lldb was not found",
                    "install gdb-multiarch, or on a Mac use --lldb; TENSIM_GDB and TENSIM_LLDB name other programs");
    }
}

}  // namespace

class Session::State : public RunWatcher {
public:
    State(SessionOptions options, Device& device, std::span<const Program> programs, RunOptions run)
        : options_(std::move(options)),
          device_(device),
          programs_(programs),
          host_(std::move(run)),
          connection_(options_.port.value_or(0)),
          server_(connection_, conditions_) {
        if (options_.core) {
            conditions_.focus.core = index_in(device.grid(), *options_.core);
        }
        for (size_t index = 0; index < programs.size(); ++index) {
            built_.push_back(device.build(programs[index], options_for(index, !options_.optimised)));
        }
        call_client();
    }

    RunResult run_next() {
        RunOptions options = options_for(next_, !options_.optimised);
        options.watcher = this;
        options.cancel = &cancelled_;
        options.progress = [this](Cycles /*cycles*/) { gives_up(); };
        RunResult result = device_.run(programs_[next_], options);
        target_.reset();
        ++next_;
        if (std::optional<RunResult> card = std::exchange(card_result_, std::nullopt)) {
            card->diagnostics.insert(card->diagnostics.begin(), result.diagnostics.begin(), result.diagnostics.end());
            return *card;
        }
        if (!options_.optimised && !result.finished && result.diagnostics.back().kind == kind::kTooBig) {
            result.diagnostics.back().help += "; kernels that are rebuilt for a debugger need more, so try --optimised";
        }
        return result;
    }

    void finish(int status) {
        server_.exited(status);
        connection_.close();
        client_.reset();
    }

    void begin(Machine& machine, Memories& /*memories*/, const ProgramLaunch& launch) override {
        Target& target =
            target_.emplace(machine, launch, built_[next_], device_, conditions_, static_cast<uint32_t>(next_),
                            [this] { return gives_up() || (connection_.is_open() && connection_.interrupts()); });
        std::erase_if(conditions_.watches, [](const Watch& watch) { return watch.local_to.has_value(); });
        while (attached_ && !target.threads().empty()) {
            const Stop stop = target.timeline().forward(request_);
            if (stop.kind == Stop::Kind::Over) {
                break;
            }
            server_.stopped(target, stop);
            attached_ = serve();
        }
        // The thread that was stepping is gone with its program.
        if (request_.kind != Request::Kind::ToKernelMain) {
            request_ = {};
        }
        target.timeline().release();
        if (cancelled_ && !machine.findings().has_error()) {
            machine.interrupt();
        }
    }

    void end(Machine& machine, Memories& memories, Locator& /*locator*/) override {
        if (!options_.optimised && !machine.findings().has_error() && target_) {
            const BuiltProgram card = device_.build(programs_[next_], options_for(next_, false));
            card_result_ = run_as_on_card(*target_, built_[next_], card, memories);
        }
    }

private:
    [[nodiscard]] RunOptions options_for(size_t program, bool rebuilt) const {
        RunOptions options = host_;
        options.debug.visible_variables = rebuilt;
        for (const Program& earlier : programs_.first(program)) {
            options.debug.earlier_kernels += static_cast<uint32_t>(earlier.kernels.size());
        }
        if (!rebuilt) {
            options.printing.reset();
        }
        return options;
    }

    void call_client() {
        const std::string text = script_for(options_.client, built_);
        const fs::path script =
            fs::absolute(options_.script.value_or(device_.cache_folder() / "debug" / hash_of(text)));
        at_key("--script", [&] { write_file(script, {text}); });
        std::vector<std::string> command = command_for(options_.client, script, connection_.port());
        command.insert(command.end(), options_.client_arguments.begin(), options_.client_arguments.end());
        if (options_.port) {
            fmt::print("{}\n", printable(quoted_for_shell(command)));
            (void)std::fflush(stdout);
            return;
        }
        try {
            client_.emplace(command);
        } catch (const std::system_error& error) {
            throw Error(kind::kEnvironment,
                        fmt::format("cannot start {}: {}", command.front(), error.code().message()));
        }
    }

    bool gives_up() {
        cancelled_ = cancelled_ || (host_.cancel != nullptr && *host_.cancel);
        return cancelled_;
    }

    bool accept() {
        const Clock::time_point start = Clock::now();
        return connection_.accept([&] {
            const bool too_late = server_.has_had_a_client() && Clock::now() > start + kTimeToReconnect;
            return gives_up() || (client_ ? !client_->is_running() : too_late);
        });
    }

    // Returns whether the debugger stays.
    bool serve() {
        while (!gives_up() && (connection_.is_open() || accept())) {
            const Server::End end = server_.serve([this] { return gives_up(); });
            if (end == Server::End::Resumed) {
                request_ = server_.request();
                return true;
            }
            if (end != Server::End::Dropped) {
                cancelled_ = end == Server::End::Killed;
                break;
            }
        }
        conditions_ = {};
        return false;
    }

    SessionOptions options_;
    Device& device_;
    std::span<const Program> programs_;
    RunOptions host_;
    std::vector<BuiltProgram> built_;
    Conditions conditions_;
    std::optional<platform::Foreground> client_;  // It is waited for once the connection has closed.
    Connection connection_;
    Server server_;
    std::optional<Target> target_;
    std::optional<RunResult> card_result_;
    Request request_{Request::Kind::ToKernelMain};
    size_t next_ = 0;
    bool attached_ = true;
    std::atomic<bool> cancelled_ = false;
};

Session::Session(SessionOptions options, Device& device, std::span<const Program> programs, RunOptions run) {
    check_programs(options, device.grid(), programs);
    state_ = std::make_unique<State>(std::move(options), device, programs, std::move(run));
}

Session::~Session() = default;

RunResult Session::run_next() { return state_->run_next(); }

void Session::finish(int status) { state_->finish(status); }

}  // namespace tensim::debug
