#include "runtime/compiler/older_uses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "runtime/base/text.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/compiler_output.hpp"
#include "runtime/compiler/kernel_settings.hpp"

namespace tensim {
namespace {

using Fate = OlderUse::Fate;

constexpr size_t kNone = std::string_view::npos;
constexpr std::array<std::string_view, 3> kMarks{"tensim removed: ", "tensim deprecated: ", "tensim changed: "};

// The text of a mark is what to write, after "NAME => " where the warning itself does not name the old spelling.
std::optional<OlderUse> use_in(const CompilerMessage& message) {
    const auto* mark =
        std::ranges::find_if(kMarks, [&](std::string_view words) { return message.words.find(words) != kNone; });
    const std::optional<Location>& place = message.option == "#pragma-messages" ? message.included_at : message.place;
    if (mark == kMarks.end() || !place) {
        return std::nullopt;
    }
    constexpr std::string_view kArrow = " => ";
    std::string_view now = message.words.substr(message.words.find(*mark) + mark->size());
    std::string_view name = message.words.substr(message.words.find('\'') + 1);
    name = name.substr(0, name.find_first_of("'<"));
    if (const size_t arrow = now.find(kArrow); arrow != kNone) {
        name = now.substr(0, arrow);
        now.remove_prefix(arrow + kArrow.size());
    }
    return OlderUse{static_cast<Fate>(mark - kMarks.begin()), place->file, place->line, std::string(name),
                    std::string(now)};
}

}  // namespace

std::vector<OlderUse> older_uses_in(std::string_view output, const std::vector<std::filesystem::path>& system_folders) {
    std::vector<OlderUse> uses;
    for (const CompilerMessage& message : messages_in(output)) {
        if (std::optional<OlderUse> use = use_in(message); use && is_user_file(use->file, system_folders)) {
            uses.push_back(std::move(*use));
        }
    }
    return uses;
}

std::string without_older_uses(std::string_view output) {
    std::string kept;
    const char* from = output.data();
    for (const CompilerMessage& message : messages_in(output)) {
        if (use_in(message)) {
            kept.append(from, message.text.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
            from = message.text.data() + message.text.size();
            from += from != output.data() + output.size() ? 1 : 0;
        }
    }
    return kept.append(from, output.data() + output.size());
}

std::string to_text(const std::vector<OlderUse>& uses) {
    std::string text;
    for (const OlderUse& use : uses) {
        text += fmt::format("{}\r{}\r {}\r {}\r{}\n", static_cast<int>(use.fate), use.line, use.name, use.now,
                            use.file.string());
    }
    return text;
}

std::vector<OlderUse> older_uses_from(std::string_view text) {
    std::vector<OlderUse> uses;
    for (const std::string_view line : split(text, "\n")) {
        if (const std::vector<std::string_view> fields = split(line, "\r"); fields.size() == 5) {
            uses.push_back({static_cast<Fate>(parse_number<uint8_t>(fields[0]).value_or(0)), fields[4],
                            parse_number<uint32_t>(fields[1]).value_or(0), std::string(fields[2].substr(1)),
                            std::string(fields[3].substr(1))});
        }
    }
    return uses;
}

bool is_ttnn_header(const std::filesystem::path& file) {
    const std::optional<std::filesystem::path> home = tt_metal_home();
    return home && file.extension() != ".cpp" && !is_user_file(file, {*home / "ttnn"});
}

std::string describe(const OlderUse& use) {
    if (use.name.empty()) {
        return fmt::format("{} builds only with the headers of an older release; --strict shows why",
                           use.file.filename().string());
    }
    return fmt::format("`{}` is {}; in ttnn 0.81.1 write {}", use.name,
                       use.fate == Fate::Deprecated ? "deprecated" : "written as in an older release", use.now);
}

std::vector<Diagnostic> porting_notes(std::vector<OlderUse> uses) {
    const auto key = [](const OlderUse& use) { return std::tie(use.file, use.line, use.name); };
    std::ranges::sort(uses, {}, key);
    uses.erase(std::ranges::unique(uses, {}, key).begin(), uses.end());
    std::vector<Diagnostic> notes;
    std::map<std::string, size_t> gathered;
    for (const OlderUse& use : uses) {
        const std::string message = describe(use);
        const size_t index =
            is_ttnn_header(use.file) ? gathered.try_emplace(message, notes.size()).first->second : notes.size();
        if (index == notes.size()) {
            notes.push_back({std::string(kind::kOlderApi), Severity::Note, message});
            notes.back().locations.push_back({use.file, use.line});
        }
    }
    if (!notes.empty()) {
        notes.back().help =
            "older spellings give the bits of ttnn 0.81.1 here, which may differ from their own release's";
    }
    return notes;
}

}  // namespace tensim
