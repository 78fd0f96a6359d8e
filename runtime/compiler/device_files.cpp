#include "runtime/compiler/device_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/cache.hpp"

namespace tensim {
namespace {

using Sections = std::map<std::string_view, std::vector<std::string_view>>;

// kernels/unmodelled.txt describes its own format.
Sections read_unmodelled() {
    const auto files = embedded_files();
    const auto table = std::find_if(files.begin(), files.end(),
                                    [](const EmbeddedFile& file) { return file.path == "unmodelled.txt"; });
    Sections sections;
    std::string_view section;
    for (const std::string_view line : split(table->contents, "\r\n")) {
        if (line.starts_with('[')) {
            section = line.substr(1, line.size() - 2);
            sections[section];
        } else if (!line.starts_with('#')) {
            const std::vector<std::string_view> names = split(line, " ");
            sections[section].insert(sections[section].end(), names.begin(), names.end());
        }
    }
    return sections;
}

const Sections& unmodelled() {
    static const Sections sections = read_unmodelled();
    return sections;
}

bool matches_any(const std::vector<std::string_view>& patterns, std::string_view name) {
    return std::any_of(patterns.begin(), patterns.end(), [name](std::string_view pattern) {
        return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
    });
}

std::map<std::string, std::string> device_files() {
    std::map<std::string, std::string> files;
    for (const EmbeddedFile& file : embedded_files()) {
        files.emplace(file.path, file.contents);
    }
    for (const auto& [header, names] : unmodelled()) {
        if (!header.ends_with(".h")) {
            continue;
        }
        std::string& text =
            files.try_emplace(fmt::format("include/{}", header), "#pragma once\n#include \"api/compute/common.h\"\n")
                .first->second;
        const bool compute = header.starts_with("api/compute/");
        text += compute ? "\nnamespace ckernel {\n" : "\n";
        for (const std::string_view name : names) {
            text += fmt::format("TENSIM_UNMODELLED({})\n", name);
        }
        text += compute ? "}\n" : "";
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

bool is_unmodelled_header(std::string_view header) { return matches_any(unmodelled().at("headers"), header); }

bool is_unmodelled_name(std::string_view name) {
    return std::any_of(unmodelled().begin(), unmodelled().end(), [name](const auto& section) {
        return section.first != "headers" && matches_any(section.second, name);
    });
}

}  // namespace tensim
