// What a finished compilation read, and what that means for the cache.
#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "runtime/compiler/toolchain.hpp"
#include "runtime/program/program.hpp"

namespace tensim {

inline constexpr uint64_t kMaxSourceBytes = uint64_t{64} << 20;

struct Sources {
    std::vector<Dependency> dependencies;
    bool tell_threads_apart = false;
    bool cacheable = true;
    std::optional<std::filesystem::path> foreign_header;  // A part of tt-metal's own API that was included.
};

// Clang writes each path as the inside of a string literal.
std::filesystem::path unescaped(std::string_view line);

// Whether the kernel's own file or defines mention a name that differs between the compute threads.
bool tells_threads_apart(const KernelSpec& kernel);

// `header_list` is the compiler's, one path a line.
Sources inspect_sources(const KernelSpec& kernel, std::string_view header_list, const Toolchain& toolchain,
                        std::chrono::system_clock::time_point started);

}  // namespace tensim
