// Text files under runtime/ that are built into the library, so that it works from anywhere.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace tensim {

struct EmbeddedFile {
    std::string_view path;  // Below the folder that it was taken from.
    std::string_view contents;
};

// Defined in a file that the build generates.
std::span<const EmbeddedFile> host_files();

// `path` must be one of them.
inline std::string_view host_file(std::string_view path) {
    const std::span<const EmbeddedFile> files = host_files();
    return std::ranges::find(files, path, &EmbeddedFile::path)->contents;
}

}  // namespace tensim
