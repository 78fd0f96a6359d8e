#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>
#include <string_view>
#include <system_error>
#include <utility>
// Boost 1.74 needs <utility> first.
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include "runtime/platform/platform.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header.

namespace tensim::platform {
namespace {

namespace asio = boost::asio;
using End = ProcessResult::End;

// These would let the host's headers into a kernel.
std::vector<char*> child_environment() {
    std::vector<char*> kept;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view setting(*entry);
        if (!setting.starts_with("CPATH=") && !setting.starts_with("CPLUS_INCLUDE_PATH=") &&
            !setting.starts_with("C_INCLUDE_PATH=")) {
            kept.push_back(*entry);
        }
    }
    kept.push_back(nullptr);
    return kept;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

// Gives `output` the reading end of the child's streams.
pid_t spawn(std::vector<std::string> command, asio::posix::stream_descriptor& output) {
    const std::vector<char*> arguments = pointers_to(command);

    // macOS has no pipe2, so without the lock another thread's child could inherit this pipe and hold it open.
    static std::mutex spawning;
    const std::lock_guard lock(spawning);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    output.assign(ends[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    const int error =
        posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), child_environment().data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
    return child;
}

class OutputReader {
public:
    OutputReader(asio::posix::stream_descriptor& stream, std::string& text) : stream_(stream), text_(text) {}

    void read_more() {
        constexpr size_t kKeptBytes = size_t{16} << 20;
        stream_.async_read_some(asio::buffer(chunk_), [this](const boost::system::error_code& error, size_t count) {
            text_.append(chunk_.data(), std::min(count, kKeptBytes - text_.size()));
            if (!error) {
                read_more();
            }
        });
    }

private:
    asio::posix::stream_descriptor& stream_;
    std::string& text_;
    std::array<char, 4096> chunk_{};
};

}  // namespace

ProcessResult run_process(const std::vector<std::string>& command, std::chrono::seconds time_limit,
                          const std::atomic<bool>* cancel) {
    const auto deadline = std::chrono::steady_clock::now() + time_limit;
    const auto cancelled = [cancel] { return cancel != nullptr && *cancel; };
    ProcessResult result;
    asio::io_context context;
    asio::posix::stream_descriptor stream(context);
    const pid_t child = spawn(command, stream);
    OutputReader reader(stream, result.output);
    reader.read_more();
    while (!context.stopped() && !cancelled() && std::chrono::steady_clock::now() < deadline) {
        context.run_for(std::chrono::milliseconds(50));
    }
    if (!context.stopped()) {
        kill(child, SIGKILL);
    }
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (cancelled()) {
        result.end = End::Cancelled;
    } else if (!context.stopped()) {
        result.end = End::TimedOut;
    } else {
        result.end = status == 0 ? End::Succeeded : End::Failed;
    }
    return result;
}

Foreground::Foreground(std::vector<std::string> command) {
    const std::vector<char*> arguments = pointers_to(command);
    pid_t child = 0;
    if (const int error = posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ); error != 0) {
        throw std::system_error(error, std::generic_category());
    }
    child_ = child;
    struct sigaction ignore {};
    ignore.sa_handler = SIG_IGN;
    struct sigaction before {};
    sigaction(SIGINT, &ignore, &before);
    restore_ = [before] { sigaction(SIGINT, &before, nullptr); };
}

Foreground::~Foreground() {
    while (child_ != 0 && waitpid(child_, nullptr, 0) < 0 && errno == EINTR) {
    }
    restore_();
}

bool Foreground::is_running() {
    child_ = child_ != 0 && waitpid(child_, nullptr, WNOHANG) == 0 ? child_ : 0;
    return child_ != 0;
}

}  // namespace tensim::platform
