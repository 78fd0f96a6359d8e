// Everything that depends on the operating system. It is POSIX, for Linux and macOS.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tensim::platform {

// Empty if the variable is unset or empty.
std::optional<std::string> environment(const std::string& name);

// `name` itself if it has a slash, or else its first match on PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Where this user's programs keep their caches.
std::filesystem::path user_cache_folder();

// When a file was last written or renamed. Unlike its modification time, this cannot be set back.
std::optional<std::chrono::system_clock::time_point> last_change(const std::filesystem::path& file);

bool errors_go_to_terminal();

// Only a hint, and only on Linux.
void advise_huge_pages(std::span<uint8_t> memory);

// From now on the first Ctrl-C only sets the returned flag. For programs, not for the library.
const std::atomic<bool>& catch_interrupts();

struct ProcessResult {
    enum class End : uint8_t { Succeeded, Failed, TimedOut, Cancelled };
    End end = End::Failed;
    std::string output;  // Both streams, cut off after 16 MiB.
};

// Runs a program with no shell and no input. Throws `std::system_error` if it cannot be started.
ProcessResult run_process(const std::vector<std::string>& command, std::chrono::seconds time_limit,
                          const std::atomic<bool>* cancel);

// A program that shares our terminal. While it lives, Ctrl-C is meant for it, and this process ignores it.
class Foreground {
public:
    // Throws `std::system_error`.
    explicit Foreground(std::vector<std::string> command);
    Foreground(const Foreground&) = delete;
    Foreground& operator=(const Foreground&) = delete;
    ~Foreground();  // Waits for its end.

    bool is_running();

private:
    int child_ = 0;
    std::function<void()> restore_;
};

}  // namespace tensim::platform
