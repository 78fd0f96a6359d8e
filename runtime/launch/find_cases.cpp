#include "runtime/launch/find_cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"

namespace tensim {

std::vector<fs::path> find_cases(const fs::path& argument) {
    std::error_code error;
    if (!fs::is_directory(argument, error)) {
        return {argument};
    }
    std::vector<fs::path> cases;
    for (fs::recursive_directory_iterator entry(argument, error); !error && entry != fs::recursive_directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (std::error_code ignored; entry->is_directory(ignored)) {
            if (name.starts_with('.')) {
                entry.disable_recursion_pending();
            }
        } else if (lower_case(name).ends_with(".json") && name != "compile_commands.json" && !name.starts_with("._")) {
            cases.push_back(entry->path());  // "._" marks the metadata that macOS leaves beside a file.
        }
    }
    if (error) {
        throw BadInput("", fmt::format("cannot search {}: {}", argument.string(), error.message()));
    }
    if (cases.empty()) {
        throw BadInput("", fmt::format("no case was found: there is no *.json file below {}", argument.string()));
    }
    std::sort(cases.begin(), cases.end());
    return cases;
}

}  // namespace tensim
