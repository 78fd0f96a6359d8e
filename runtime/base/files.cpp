#include "runtime/base/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

std::string unique_name() {
    std::random_device source;
    return fmt::format(".tensim-{:08x}{:08x}", source(), source());
}

std::string last_system_error() { return std::generic_category().message(errno); }

// Launch files come from Windows and macOS, where these spellings work.
std::string hint_for_missing(const fs::path& path) {
    if (path.native().find('\\') != std::string::npos) {
        return "; separate folders with /, not a backslash";
    }
    fs::path missing = path;
    std::error_code error;
    while (missing.has_relative_path() && missing.has_parent_path() && !fs::exists(missing.parent_path(), error)) {
        missing = missing.parent_path();
    }
    for (fs::directory_iterator entry(missing.has_parent_path() ? missing.parent_path() : ".", error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name != missing.filename().string() && lower_case(name) == lower_case(missing.filename().string())) {
            return fmt::format("; there is {}, in other letter case", in_quotes(name));
        }
    }
    return "";
}

bool write_parts(const fs::path& path, std::initializer_list<std::string_view> parts) {
    std::ofstream stream(path, std::ios::binary);
    for (const std::string_view part : parts) {
        stream.write(part.data(), static_cast<std::streamsize>(part.size()));
    }
    stream.close();
    return !stream.fail();
}

}  // namespace

std::string shown(const fs::path& path) {
    std::error_code error;
    const fs::path normal = path.lexically_normal();
    const fs::path relative = normal.lexically_relative(fs::current_path(error));
    return (relative.empty() || *relative.begin() == ".." ? normal : relative).string();
}

void require_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        throw BadInput("", fmt::format("the file {} does not exist{}", shown(path), hint_for_missing(path)));
    }
    if (error) {
        throw BadInput("", fmt::format("cannot read {}: {}", shown(path), error.message()));
    }
    if (!fs::is_regular_file(status)) {
        throw BadInput("", fmt::format("{} is {}", shown(path),
                                       fs::is_directory(status) ? "a folder, not a file" : "not an ordinary file"));
    }
}

std::ifstream open_file(const fs::path& path) {
    require_file(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw BadInput("", fmt::format("cannot read {}: {}", shown(path), last_system_error()));
    }
    return stream;
}

std::string read_file(const fs::path& path, uint64_t max_bytes) {
    std::ifstream stream = open_file(path);
    std::error_code error;
    const uint64_t size = fs::file_size(path, error);
    if (!error && size > max_bytes) {
        throw BadInput("", fmt::format("{} has {} bytes, and the limit is {} MiB", shown(path), size, max_bytes >> 20));
    }
    std::string contents(error ? 0 : size, '\0');
    if (error || !stream.read(contents.data(), static_cast<std::streamsize>(size))) {
        throw BadInput("", fmt::format("cannot read all of {}", shown(path)));
    }
    return contents;
}

std::optional<std::string> read_line(const fs::path& path, uint32_t number) {
    if (std::error_code ignored; number == 0 || !fs::is_regular_file(path, ignored)) {
        return std::nullopt;
    }
    std::ifstream stream(path, std::ios::binary);
    std::string line;
    for (; number != 0; --number) {
        if (!std::getline(stream, line)) {
            return std::nullopt;
        }
    }
    return line;
}

void write_file(const fs::path& path, std::initializer_list<std::string_view> parts) {
    const auto failure = [&path](const std::string& cause) {
        return BadInput("", fmt::format("cannot write {}: {}", shown(path), cause));
    };
    std::error_code error;
    // A device such as /dev/stdout must be written to, not replaced.
    if (fs::is_other(fs::status(path, error))) {
        if (!write_parts(path, parts)) {
            throw failure(last_system_error());
        }
        return;
    }
    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) {
        fs::create_directories(target.parent_path(), error);
    }
    if (error) {
        throw failure(error.message());
    }
    const fs::path draft = target.parent_path() / unique_name();
    if (write_parts(draft, parts)) {
        fs::rename(draft, target, error);
    } else {
        error = {errno != 0 ? errno : EIO, std::generic_category()};
    }
    if (error) {
        const std::string cause = error.message();
        fs::remove(draft, error);
        throw failure(cause);
    }
}

ScratchFolder::ScratchFolder(const fs::path& parent) : path_(parent / unique_name()) {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) {
        throw BadInput("", fmt::format("cannot make a folder in {}: {}", shown(parent), error.message()));
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace tensim
