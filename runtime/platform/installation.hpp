// Where pip has put tensim, and the Python packages around it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tensim::platform {

// A package's folder in the environment that this code is installed in. It starts no process.
std::optional<std::filesystem::path> package_beside(const std::string& name);

// TENSIM_PYTHON alone if it is set. Otherwise that of this code's environment, and then the first on PATH.
std::vector<std::filesystem::path> pythons();

struct PythonPackage {
    std::filesystem::path python;
    std::filesystem::path folder;
};

// Asks each of `pythons` in turn. The package is not imported.
std::optional<PythonPackage> find_package(const std::string& name);

}  // namespace tensim::platform
