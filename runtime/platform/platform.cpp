#include "runtime/platform/platform.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "runtime/base/text.hpp"

namespace tensim::platform {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> interrupted{false};

bool is_program(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<std::string> environment(const std::string& name) {
    const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): nothing here sets one.
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

std::optional<fs::path> find_program(const std::string& name) {
    if (name.find('/') != std::string::npos) {
        return is_program(name) ? std::optional(fs::absolute(name)) : std::nullopt;
    }
    const std::string search_path = environment("PATH").value_or("");
    for (const std::string_view folder : split(search_path, ":")) {
        if (const fs::path candidate = fs::path(folder) / name; is_program(candidate)) {
            return fs::absolute(candidate);
        }
    }
    return std::nullopt;
}

fs::path user_cache_folder() {
    if (const auto folder = environment("XDG_CACHE_HOME")) {
        return *folder;
    }
    if (const auto home = environment("HOME")) {
        return fs::path(*home) / ".cache";
    }
    return fs::current_path() / ".cache";  // Not /tmp, where another user could plant a build.
}

std::optional<std::chrono::system_clock::time_point> last_change(const fs::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) {
        return std::nullopt;
    }
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return std::chrono::system_clock::from_time_t(changed.tv_sec) + std::chrono::microseconds(changed.tv_nsec / 1000);
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void advise_huge_pages([[maybe_unused]] std::span<uint8_t> memory) {
#ifdef MADV_HUGEPAGE
    madvise(memory.data(), memory.size(), MADV_HUGEPAGE);
#endif
}

const std::atomic<bool>& catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    return interrupted;
}

}  // namespace tensim::platform
