#include "runtime/compiler/device_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/api_status.hpp"
#include "runtime/compiler/cache.hpp"

namespace tensim {
namespace {

using Files = std::map<std::string, std::string>;

// A header under an old path says so, and includes today's. `TENSIM_FROM_x` tells those that the path began with x.
std::string forwarding_header(std::string_view path, const std::vector<std::string>& now) {
    std::string text = fmt::format("#pragma message(\"tensim removed: {} => `{}`\")\n#define TENSIM_FROM_{}\n", path,
                                   now.front(), path.substr(0, path.find_first_of("/.")));
    for (const std::string& header : now) {
        text += fmt::format("#include \"{}\"\n", header);
    }
    return text;
}

void add_moved_headers(Files& files) {
    std::map<std::string, std::vector<std::string>> known;
    for (const auto& [path, contents] : files) {
        if (constexpr std::string_view kFolder = "include/"; path.starts_with(kFolder)) {
            known[path.substr(kFolder.size())] = {path.substr(kFolder.size())};
        }
    }
    std::map<std::string, std::vector<std::string>> moved;
    for (const auto& [path, now] : moved_headers()) {
        if (!path.ends_with('/')) {
            known[std::string(path)] = moved[std::string(path)] = {now.begin(), now.end()};
            continue;
        }
        for (auto it = known.lower_bound(std::string(now[0])); it != known.end() && it->first.starts_with(now[0]);
             ++it) {
            moved[std::string(path) + it->first.substr(now[0].size())] = it->second;
        }
    }
    for (const auto& [path, now] : moved) {
        files["moved/" + path] = forwarding_header(path, now);
    }
}

Files device_files() {
    Files files;
    for (const EmbeddedFile& file : embedded_files()) {
        files.emplace(file.path, file.contents);
    }
    // A kernel may mention an unsupported function in code that never runs.
    for (const auto& [header, name, status] : unsupported_functions()) {
        const auto file = files.find(fmt::format("include/{}", header));
        if (file != files.end() && name.find(':') == std::string_view::npos &&
            file->second.find(fmt::format(" {}(", name)) == std::string::npos) {
            const std::string stub = fmt::format("TENSIM_UNMODELLED({})\n", name);
            file->second +=
                header.starts_with("api/compute/") ? fmt::format("namespace ckernel {{\n{}}}\n", stub) : stub;
        }
    }
    return files;
}

}  // namespace

const std::string& device_files_hash() {
    static const std::string hash = [] {
        std::vector<std::string> pieces;
        for (const auto& [path, contents] : device_files()) {
            pieces.insert(pieces.end(), {path, contents});
        }
        return hash_of(pieces);
    }();
    return hash;
}

void install_device_files(const fs::path& folder) {
    Files files = device_files();
    add_moved_headers(files);
    for (const auto& [path, contents] : files) {
        if (dependency_on(folder / path).hash != hash_of(contents)) {
            write_file(folder / path, {contents});
        }
    }
    // Some kernels spell the API's headers from the root of tt-metal.
    constexpr std::array<std::array<std::string_view, 2>, 8> kLinks{{
        {"include/tt_metal/api", "include"},
        {"include/tt_metal/hw/inc", "include"},
        {"include/tt_metal/hostdevcommon/api", "include"},
        {"include/tt_metal/tools", "include/tools"},
        {"older/tt_metal/hw/inc", "older"},
        {"moved/tt_metal/hw/inc", "moved"},
        {"moved/tt_metal/include", "moved"},
        {"moved/api/tt-metalium", "include/tt-metalium"},
    }};
    for (const auto& [name, target] : kLinks) {
        const fs::path link = folder / name;
        std::error_code exists_already;
        fs::create_directories(link.parent_path());
        fs::create_directory_symlink(fs::path(target).lexically_relative(fs::path(name).parent_path()), link,
                                     exists_already);
    }
}

}  // namespace tensim
