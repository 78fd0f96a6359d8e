// Reading and writing whole files. Failures throw `BadInput`, naming the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace tensim {

namespace fs = std::filesystem;

// Relative to the working directory if it lies below it.
std::string shown(const fs::path& path);

// Throws unless `path` is an ordinary file, so that a pipe or a device cannot hang the reader.
void require_file(const fs::path& path);

std::ifstream open_file(const fs::path& path);
std::string read_file(const fs::path& path, uint64_t max_bytes);

// Lines count from 1. Empty if there is no such file or line.
std::optional<std::string> read_line(const fs::path& path, uint32_t number);

// Another process sees the old file or the whole new one. Missing folders are made.
void write_file(const fs::path& path, std::initializer_list<std::string_view> parts);

// A new, empty folder that is removed with this object.
class ScratchFolder {
public:
    explicit ScratchFolder(const fs::path& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace tensim
