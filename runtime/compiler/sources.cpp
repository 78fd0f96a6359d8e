#include "runtime/compiler/sources.hpp"

#include <algorithm>
#include <set>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/kernel_settings.hpp"

namespace tensim {
namespace {

// A word that ends in an underscore stands for any name that starts with it.
constexpr std::string_view kThreadWords =
    "UNPACK MATH PACK TRISC_ UCK_CHLKC_ COMPILE_FOR_TRISC PROCESSOR_INDEX cb_interface get_local_cb_interface";

// With these a build depends on more than the files that the compiler lists.
constexpr std::string_view kVolatileWords = "__has_include __DATE__ __TIME__ __TIMESTAMP__ incbin embed";

bool mentions(std::string_view text, std::string_view words) {
    const std::vector<std::string_view> list = split(words, " ");
    return std::any_of(list.begin(), list.end(),
                       [text](std::string_view word) { return find_word(text, word) != std::string_view::npos; });
}

std::optional<fs::path> name_within(const fs::path& file, const fs::path& folder) {
    const std::string prefix = (folder / "").string();
    return file.native().starts_with(prefix) ? std::optional<fs::path>(file.native().substr(prefix.size()))
                                             : std::nullopt;
}

// These drive the hardware's registers, and would clash with ours.
bool is_tt_metal_api(const fs::path& file) {
    const std::optional<fs::path> home = tt_metal_home();
    const std::string path = file.lexically_normal().string();
    const std::vector<std::string_view> parts = split("hw tt-llk third_party/tt_llk fabric tools/profiler", " ");
    return path.find("/tt_metal/hw/inc/") != std::string::npos ||
           (home && std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
                return name_within(path, *home / "tt_metal" / part).has_value();
            }));
}

// A new file in another searched folder could be found in place of a header.
void add_possible_shadows(const std::set<fs::path>& headers, const std::set<fs::path>& folders, const fs::path& api,
                          Sources& sources) {
    std::set<fs::path> names;
    for (const fs::path& header : headers) {
        for (const fs::path& folder : folders) {
            names.insert(name_within(header, folder).value_or(header.filename()));
        }
        names.insert(name_within(header, api).value_or(header.filename()));
    }
    for (const fs::path& folder : folders) {
        for (const fs::path& name : names) {
            if (std::error_code ignored; !fs::exists(folder / name, ignored)) {
                sources.dependencies.push_back({folder / name, ""});
            }
        }
    }
}

}  // namespace

fs::path unescaped(std::string_view line) {
    std::string path;
    for (size_t i = 0; i < line.size(); ++i) {
        path += line[i] == '\\' && i + 1 < line.size() ? line[++i] : line[i];
    }
    return path;
}

bool tells_threads_apart(const KernelSpec& kernel) {
    return mentions(read_file(kernel.source, kMaxSourceBytes), kThreadWords) ||
           std::any_of(kernel.defines.begin(), kernel.defines.end(),
                       [](const auto& define) { return mentions(define.second, kThreadWords); });
}

Sources inspect_sources(const KernelSpec& kernel, std::string_view header_list, const Toolchain& toolchain,
                        std::chrono::system_clock::time_point started) {
    const std::vector<fs::path> searched = search_folders(kernel);
    const std::vector<fs::path> system_folders = toolchain.system_folders();
    std::set<fs::path> folders(searched.begin(), searched.end());
    std::set<fs::path> files{searched.front() / kernel.source.filename()};
    for (const std::string_view line : split(header_list, "\n")) {
        files.insert(unescaped(line));
    }
    Sources sources;
    for (const fs::path& file : files) {
        if (!is_user_file(file, system_folders)) {
            continue;
        }
        if (!sources.foreign_header && is_tt_metal_api(file)) {
            sources.foreign_header = file;
        }
        std::error_code error;
        const std::string text = fs::is_regular_file(file, error) ? read_file(file, kMaxSourceBytes) : "";
        // A file saved during the build may not be the one that the compiler read. A time ahead of ours is a server's.
        const auto changed = platform::last_change(file);
        const bool settled = changed && (*changed < started || *changed > std::chrono::system_clock::now());
        sources.cacheable = sources.cacheable && settled && !mentions(text, kVolatileWords);
        sources.tell_threads_apart = sources.tell_threads_apart || mentions(text, kThreadWords);
        sources.dependencies.push_back({file, hash_of(text)});
        folders.insert(file.parent_path());
    }
    add_possible_shadows(files, folders, toolchain.include_folder(), sources);
    return sources;
}

}  // namespace tensim
