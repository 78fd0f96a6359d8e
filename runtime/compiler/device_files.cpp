#include "runtime/compiler/device_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/api_status.hpp"
#include "runtime/compiler/cache.hpp"

namespace tensim {
namespace {

std::map<std::string, std::string> device_files() {
    std::map<std::string, std::string> files;
    for (const EmbeddedFile& file : embedded_files()) {
        files.emplace(file.path, file.contents);
    }
    // A kernel may mention an unsupported function in code that never runs.
    for (const auto& [header, name] : unsupported_functions()) {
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
    for (const auto& [path, contents] : device_files()) {
        if (dependency_on(folder / path).hash != hash_of(contents)) {
            write_file(folder / path, {contents});
        }
    }
    // Some kernels spell the API's headers from the root of tt-metal.
    for (const std::string_view root : {"tt_metal/api", "tt_metal/hw/inc", "tt_metal/hostdevcommon/api"}) {
        const fs::path link = folder / "include" / root;
        std::error_code exists_already;
        fs::create_directories(link.parent_path());
        fs::create_directory_symlink(fs::path(".").lexically_relative(fs::path(root).parent_path()), link,
                                     exists_already);
    }
}

}  // namespace tensim
