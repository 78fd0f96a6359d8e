#include "runtime/compiler/compiler_output.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"

namespace tensim {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kIncluded = "In file included from ";

// Takes ":123" off the end.
std::optional<uint32_t> pop_number(std::string_view& text) {
    const size_t colon = text.rfind(':');
    const std::optional<uint32_t> number =
        colon == kNone ? std::nullopt : parse_number<uint32_t>(text.substr(colon + 1));
    text = text.substr(0, colon);
    return number;
}

size_t severity_in(std::string_view line) {
    return std::min({line.find(": warning: "), line.find(": error: "), line.find(": fatal error: ")});
}

// Quoted source begins with a space or with its line's number.
bool begins_message(std::string_view line) {
    return (line.starts_with('/') || line.starts_with('<')) && severity_in(line) < line.find(": note: ");
}

CompilerMessage message_at(std::string_view line) {
    CompilerMessage message{.words = line.substr(line.find(": ", severity_in(line) + 1) + 2),
                            .place = location_in(line)};
    if (const size_t open = message.words.rfind(" [-W"); open != kNone && line.ends_with(']')) {
        message.option = message.words.substr(open + 4, message.words.size() - open - 5);
        message.words = message.words.substr(0, open);
    }
    return message;
}

}  // namespace

std::optional<Location> location_in(std::string_view line) {
    std::string_view place = line.substr(0, std::min(severity_in(line), line.find(": note: ")));
    if (line.starts_with(kIncluded)) {
        place = line.substr(kIncluded.size(), line.size() - kIncluded.size() - 1);
    } else if (line.starts_with(">>> referenced by") && line.ends_with(')') && line.find(" (/") != kNone) {
        place = line.substr(0, line.size() - 1).substr(line.find(" (/") + 2);
    } else if (place.size() == line.size() || !pop_number(place)) {
        return std::nullopt;
    }
    const std::optional<uint32_t> number = pop_number(place);
    return number && place.starts_with('/') ? std::optional(Location{place, *number}) : std::nullopt;
}

std::vector<CompilerMessage> messages_in(std::string_view output) {
    std::vector<CompilerMessage> messages;
    std::string_view first_include;
    std::string_view last_include;
    for (const std::string_view line : split(output, "\r\n")) {
        if (line.starts_with(kIncluded)) {
            first_include = first_include.empty() ? line : first_include;
            last_include = line;
            continue;
        }
        if (begins_message(line)) {
            messages.push_back(message_at(line));
            messages.back().text = first_include.empty() ? line : first_include;
            messages.back().included_at = location_in(last_include);
        }
        if (!messages.empty() && !line.ends_with(" generated.")) {
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): both ends are given.
            messages.back().text = {messages.back().text.data(), line.data() + line.size()};
        }
        first_include = last_include = {};
    }
    return messages;
}

}  // namespace tensim
