#include "runtime/compiler/api_status.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/compiler/device_files.hpp"

namespace tensim {
namespace {

// Both files have sections in square brackets, and comments after a #.
template <typename Take>
void for_each_line(std::string_view path, Take take) {
    const auto files = embedded_files();
    const auto file = std::find_if(files.begin(), files.end(), [&](const EmbeddedFile& f) { return f.path == path; });
    std::string_view section;
    for (const std::string_view line : split(file->contents, "\r\n")) {
        if (line.starts_with('[')) {
            section = line.substr(1, line.size() - 2);
        } else if (!line.starts_with('#')) {
            take(section, split(line, " "));
        }
    }
}

std::vector<ApiFunction> functions_that_are(std::string_view status) {
    std::vector<ApiFunction> functions;
    for_each_line("api.txt", [&](std::string_view header, const std::vector<std::string_view>& words) {
        if (words.at(1) == status) {
            functions.push_back({header, words[0]});
        }
    });
    return functions;
}

bool is_listed(std::string_view list, std::string_view name) {
    bool found = false;
    for_each_line("unmodelled.txt", [&](std::string_view section, const std::vector<std::string_view>& patterns) {
        const auto matches = [name](std::string_view pattern) {
            return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
        };
        found = found || (section == list && std::any_of(patterns.begin(), patterns.end(), matches));
    });
    return found;
}

}  // namespace

const std::vector<ApiFunction>& unsupported_functions() {
    static const std::vector<ApiFunction> functions = functions_that_are("unsupported");
    return functions;
}

const std::vector<ApiFunction>& unverified_functions() {
    static const std::vector<ApiFunction> functions = functions_that_are("unverified");
    return functions;
}

bool is_unmodelled_header(std::string_view header) { return is_listed("headers", header); }

bool is_unmodelled_name(std::string_view name) {
    const auto is_it = [name](const ApiFunction& function) { return function.name == name; };
    return is_listed("names", name) ||
           std::any_of(unsupported_functions().begin(), unsupported_functions().end(), is_it);
}

}  // namespace tensim
