#include "runtime/compiler/api_status.hpp"

#include <algorithm>
#include <iterator>

#include "runtime/base/text.hpp"
#include "runtime/compiler/device_files.hpp"

namespace tensim {
namespace {

// These files have sections in square brackets, and comments after a #.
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
    std::ranges::copy_if(api_functions(), std::back_inserter(functions),
                         [status](const ApiFunction& function) { return function.status == status; });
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

const std::vector<ApiFunction>& api_functions() {
    static const std::vector<ApiFunction> functions = [] {
        std::vector<ApiFunction> all;
        for_each_line("api.txt", [&](std::string_view header, const std::vector<std::string_view>& words) {
            all.push_back({header, words[0], words.at(1)});
        });
        return all;
    }();
    return functions;
}

std::vector<MovedHeader> moved_headers() {
    std::vector<MovedHeader> moved;
    for_each_line("older/moved.txt", [&](std::string_view /*section*/, const std::vector<std::string_view>& words) {
        moved.push_back({words[0], {words.begin() + 1, words.end()}});
    });
    return moved;
}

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
