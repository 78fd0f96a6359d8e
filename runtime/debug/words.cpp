#include "runtime/debug/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"
#include "runtime/debug/packets.hpp"

namespace tensim::debug {

Words::Words(std::string_view text) {
    for (const std::string_view word : split(text, " \t\r\n")) {
        words_.emplace_back(word);
    }
}

std::string Words::word(std::string_view what) {
    if (words_.empty()) {
        throw BadInput("", fmt::format("expected {}", what));
    }
    std::string first = std::move(words_.front());
    words_.pop_front();
    return first;
}

uint64_t Words::number(std::string_view what, uint64_t count) {
    const std::string text = word(what);
    uint64_t value = parse_number<uint64_t>(text).value_or(count);
    if (const std::optional<uint32_t> hex = number_of_hex(text.starts_with("0x") ? text.substr(2) : "")) {
        value = *hex;
    }
    if (value >= count) {
        throw BadInput("", fmt::format("expected {} from 0 to {}, found {}", what, count - 1, in_quotes(text)));
    }
    return value;
}

bool Words::flag(std::string_view name) {
    return std::erase_if(words_, [&](const std::string& word) { return lower_case(word) == name; }) != 0;
}

std::optional<std::string> Words::value(std::string_view key) {
    const std::string start = fmt::format("{}=", key);
    const auto found = std::ranges::find_if(words_, [&](const std::string& word) { return word.starts_with(start); });
    if (found == words_.end()) {
        return std::nullopt;
    }
    std::string text = found->substr(start.size());
    words_.erase(found);
    return text;
}

void Words::expect_end() const {
    if (!words_.empty()) {
        throw BadInput("", fmt::format("{} has no meaning here", in_quotes(words_.front())));
    }
}

CoreCoord core_of(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, "(), ");
    const std::optional<uint32_t> x = parts.size() == 2 ? parse_number<uint32_t>(parts[0]) : std::nullopt;
    const std::optional<uint32_t> y = parts.size() == 2 ? parse_number<uint32_t>(parts[1]) : std::nullopt;
    if (!x || !y) {
        throw BadInput("", fmt::format("expected a core such as 3,1, found {}", in_quotes(text)));
    }
    return {*x, *y};
}

uint8_t index_in(const Grid& grid, CoreCoord core) {
    if (!grid.contains(core)) {
        throw BadInput(
            "", fmt::format("core ({},{}) is outside the {} x {} grid", core.x, core.y, grid.width, grid.height));
    }
    return static_cast<uint8_t>(grid.index_of(core));
}

}  // namespace tensim::debug
