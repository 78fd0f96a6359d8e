#include "runtime/platform/installation.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <system_error>

#include "runtime/base/text.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim::platform {
namespace {

namespace fs = std::filesystem;

// The program or the shared library that holds this code.
fs::path own_file() {
    static const char kAnchor = 0;
    Dl_info info{};
    const std::string name = dladdr(&kAnchor, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
    std::error_code error;
    // On Linux, a program's name here is only what it was called by.
    if (fs::path(name).filename().string().find(".so") == std::string::npos) {
        if (fs::path program = fs::canonical("/proc/self/exe", error); !error) {
            return program;
        }
    }
    return fs::canonical(name, error);
}

// The folder above bin, lib or lib/tensim.
std::optional<fs::path> own_prefix() {
    fs::path folder = own_file().parent_path();
    if (folder.filename() == "tensim") {
        folder = folder.parent_path();
    }
    const fs::path name = folder.filename();
    return name == "bin" || name == "lib" || name == "lib64" ? std::optional(folder.parent_path()) : std::nullopt;
}

}  // namespace

std::optional<fs::path> package_beside(const std::string& name) {
    const std::optional<fs::path> prefix = own_prefix();
    if (!prefix) {
        return std::nullopt;
    }
    std::error_code ignored;
    // Where `pip install --target` and `cmake --install` put it.
    std::vector<fs::path> folders{*prefix / name, *prefix / "libexec" / "tensim" / name};
    for (const char* lib : {"lib", "lib64"}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(*prefix / lib, ignored)) {
            if (entry.path().filename().string().starts_with("python")) {
                folders.push_back(entry.path() / "site-packages" / name);
                folders.push_back(entry.path() / "dist-packages" / name);
            }
        }
    }
    std::ranges::sort(folders);
    const auto found = std::ranges::find_if(
        folders, [&](const fs::path& folder) { return fs::exists(folder / "__init__.py", ignored); });
    return found != folders.end() ? std::optional(*found) : std::nullopt;
}

std::vector<fs::path> pythons() {
    std::vector<std::string> names{"python3", "python"};
    if (const std::optional<std::string> chosen = environment("TENSIM_PYTHON")) {
        names = {*chosen};
    } else if (const std::optional<fs::path> prefix = own_prefix()) {
        names.insert(names.begin(), (*prefix / "bin" / "python3").string());
    }
    std::vector<fs::path> found;
    for (const std::string& name : names) {
        const std::optional<fs::path> python = find_program(name);
        if (python && std::ranges::count(found, python->parent_path(), &fs::path::parent_path) == 0) {
            found.push_back(*python);
        }
    }
    return found;
}

std::optional<PythonPackage> find_package(const std::string& name) {
    // A folder of that name in the working folder is not an installed package.
    constexpr const char* kQuestion =
        "import sys; sys.path = [folder for folder in sys.path if folder]; import importlib.util; "
        "spec = importlib.util.find_spec(sys.argv[1]); assert spec.origin; print(spec.submodule_search_locations[0])";
    for (const fs::path& python : pythons()) {
        try {
            const ProcessResult answer =
                run_process({python.string(), "-c", kQuestion, name}, std::chrono::seconds(60), nullptr);
            const std::vector<std::string_view> lines = split(answer.output, "\n");
            if (answer.end == ProcessResult::End::Succeeded && !lines.empty()) {
                return PythonPackage{python, lines.back()};
            }
        } catch (const std::system_error&) {
            continue;  // One that cannot be started has no packages.
        }
    }
    return std::nullopt;
}

}  // namespace tensim::platform
