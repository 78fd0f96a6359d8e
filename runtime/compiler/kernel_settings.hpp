// Turns a kernel's description into the text and flags with which it is built.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/program/program.hpp"
#include "sim/machine/launch.hpp"

namespace tensim {

// Kernels that one debugger knows together need different addresses.
struct DebugBuild {
    uint32_t earlier_kernels = 0;  // Of earlier programs.
    bool visible_variables = false;
};

inline constexpr uint32_t kMaxDebuggedKernels = 750;

// One ELF to build.
struct BuildRequest {
    const KernelSpec* kernel = nullptr;
    const CbFormats* formats = nullptr;
    Grid grid{};
    uint32_t index = 0;            // Among the program's kernels.
    std::optional<Risc> thread{};  // For a compute kernel that tells its threads apart.
    bool printing = false;
    DebugBuild debug{};
    bool strict = false;
    bool older = false;  // It is known to need the headers of older releases.
    bool profiling = false;
};

inline constexpr uint32_t kMaxTextBytes = uint32_t{1} << 20;

// The header that comes before the kernel's first line.
std::string settings_header(const BuildRequest& request);

// The folder that TT_METAL_HOME names, if it exists.
std::optional<std::filesystem::path> tt_metal_home();

// The kernel's folder, its include paths, and ttnn's roots.
std::vector<std::filesystem::path> search_folders(const KernelSpec& kernel);

std::vector<std::string> compiler_flags(const BuildRequest& request);
std::vector<std::string> linker_flags(const BuildRequest& request);

}  // namespace tensim
