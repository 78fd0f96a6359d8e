#include "runtime/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace tensim {
namespace {

constexpr size_t kLongestQuote = 80;

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(),
                   [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const size_t end =
            separators.size() == 1 ? text.find(separators[0], start) : text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte < 0x20 && c != '\n' && c != '\t') || byte == 0x7F) {
            result += fmt::format("\\x{:02x}", byte);
        } else {
            result += c;
        }
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    return fmt::format("\"{}{}\"", printable(text.substr(0, kLongestQuote)), text.size() > kLongestQuote ? "..." : "");
}

std::string suggest(std::string_view given, std::span<const std::string_view> choices) {
    constexpr size_t kLongestList = 20;
    const std::string lower = lower_case(given.substr(0, kLongestQuote));
    std::string_view closest;
    size_t least = std::min<size_t>(lower.size() / 2, 2) + 1;
    for (const std::string_view choice : choices) {
        if (const size_t distance = edit_distance(lower, lower_case(choice.substr(0, kLongestQuote)));
            distance < least) {
            least = distance;
            closest = choice;
        }
    }
    if (!closest.empty()) {
        return fmt::format("did you mean {}?", in_quotes(closest));
    }
    if (choices.empty()) {
        return "there are none";
    }
    return fmt::format("the choices are {}{}", fmt::join(choices.first(std::min(choices.size(), kLongestList)), ", "),
                       choices.size() > kLongestList ? ", ..." : "");
}

bool is_identifier(std::string_view text) {
    return !text.empty() && (text[0] < '0' || text[0] > '9') &&
           std::all_of(text.begin(), text.end(), is_identifier_char);
}

size_t find_word(std::string_view text, std::string_view word) {
    for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const size_t end = at + word.size();
        if ((at == 0 || !is_identifier_char(text[at - 1])) &&
            (end == text.size() || word.ends_with('_') || !is_identifier_char(text[end]))) {
            return at;
        }
    }
    return std::string_view::npos;
}

}  // namespace tensim
