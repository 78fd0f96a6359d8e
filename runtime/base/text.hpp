// Small helpers for the words of messages.
#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tensim {

std::string lower_case(std::string_view text);

// Without the empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Control characters other than tab and newline become `\xNN`, so that a user's text cannot drive a terminal.
std::string printable(std::string_view text);

// In double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

// "did you mean ..." if one choice is close, and otherwise the list of choices.
std::string suggest(std::string_view given, std::span<const std::string_view> choices);

// Empty unless all of the text is a decimal number that fits.
template <typename T>
std::optional<T> parse_number(std::string_view text) {
    T value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

constexpr bool is_identifier_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool is_identifier(std::string_view text);

// Where the word stands alone, or `npos`. One that ends in an underscore stands for any name that starts with it.
size_t find_word(std::string_view text, std::string_view word);

}  // namespace tensim
