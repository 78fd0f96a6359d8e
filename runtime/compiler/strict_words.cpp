// The part of --strict that reads the user's code word by word.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/api_status.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/sources.hpp"
#include "runtime/compiler/strict.hpp"

namespace tensim {
namespace {

constexpr size_t kNone = std::string_view::npos;

constexpr std::string_view kNewerKeywords = "concept requires char8_t co_await co_return co_yield";
constexpr std::string_view kNewerLibrary =
    "assume_aligned atomic_ref bind_front bit_cast bit_ceil bit_floor bit_width byteswap cmp_equal cmp_greater "
    "cmp_greater_equal cmp_less cmp_less_equal cmp_not_equal construct_at convertible_to countl_one countl_zero "
    "countr_one countr_zero derived_from endian floating_point has_single_bit identity in_range integral invocable "
    "is_bounded_array_v is_constant_evaluated lerp midpoint numbers popcount ranges remove_cvref remove_cvref_t rotl "
    "rotr same_as shift_left shift_right signed_integral source_location span ssize strong_ordering to_address "
    "to_array "
    "to_underlying type_identity type_identity_t unsigned_integral views";
constexpr std::string_view kClangPragmas = "clang unroll nounroll unroll_and_jam nounroll_and_jam";
constexpr std::string_view kNoTypes = "return else do case";
constexpr std::string_view kNoFunctions = "for if while switch decltype catch constexpr";

bool is_among(std::string_view word, std::string_view list) {
    return is_identifier(word) && !word.ends_with('_') && find_word(list, word) != kNone;
}

struct Token {
    std::string_view text;
    const fs::path* file = nullptr;
    uint32_t line = 0;
};

// The length of the word, literal or sign at the start.
size_t token_length(std::string_view text) {
    if (text[0] == '"' || text[0] == '\'') {
        size_t end = 1;
        while (end < text.size() && text[end] != text[0]) {
            end += text[end] == '\\' ? 2U : 1U;
        }
        return std::min(end + 1, text.size());
    }
    const bool number = text[0] >= '0' && text[0] <= '9';
    const auto* end =
        std::ranges::find_if_not(text, [&](char c) { return is_identifier_char(c) || (number && c == '\''); });
    return std::max(static_cast<size_t>(end - text.begin()),
                    size_t{text.starts_with("::") || text.starts_with("->") ? 2U : 1U});
}

// The user's tokens, and the name of every file that was read.
class Code {
public:
    Code(std::string_view preprocessed, const std::vector<fs::path>& system_folders) {
        Token place;
        while (!preprocessed.empty()) {
            const std::string_view line = preprocessed.substr(0, preprocessed.find('\n'));
            preprocessed.remove_prefix(std::min(line.size() + 1, preprocessed.size()));
            const size_t open = line.starts_with("# ") ? line.find(" \"") : kNone;
            if (open != kNone && open > 1 && line.rfind('"') > open + 1) {
                const fs::path& file =
                    *files_.insert(unescaped(line.substr(open + 2, line.rfind('"') - open - 2))).first;
                place.file = file.is_absolute() && is_user_file(file, system_folders) ? &file : nullptr;
                place.line = parse_number<uint32_t>(line.substr(2, open - 2)).value_or(0);
            } else {
                add_line(place.file != nullptr ? line : "", place);
                ++place.line;
            }
        }
    }

    [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }

    // Empty beyond either end.
    [[nodiscard]] std::string_view word(size_t index) const {
        return index < tokens_.size() ? tokens_[index].text : "";
    }

    [[nodiscard]] bool has_included(std::string_view header) const {
        return std::ranges::any_of(files_, [&](const fs::path& file) { return file.native().ends_with(header); });
    }

private:
    void add_line(std::string_view line, Token place) {
        while (!line.empty()) {
            place.text = line.substr(0, token_length(line));
            line.remove_prefix(place.text.size());
            if (place.text != " " && place.text != "\t") {
                tokens_.push_back(place);
            }
        }
    }

    std::set<fs::path> files_;
    std::vector<Token> tokens_;
};

std::string beyond_the_language(const Code& code, size_t at) {
    const std::string_view word = code.word(at);
    if (is_among(word, kNewerKeywords)) {
        return fmt::format("`{}` is from C++20, and the card builds C++17", word);
    }
    if (code.word(at - 1) == "::" && code.word(at - 2) == "std" && is_among(word, kNewerLibrary)) {
        return fmt::format("`std::{}` is not in C++17, which the card builds", word);
    }
    if (code.word(at - 1) == "pragma" && is_among(word, kClangPragmas)) {
        return fmt::format("GCC does not know `#pragma {}`; it has `#pragma GCC unroll N`", word);
    }
    const size_t open = at - (code.word(at - 1) == "const" ? 2 : 1);
    if (word == "auto" && code.word(open) == "(" && is_identifier(code.word(open - 1)) &&
        !is_among(code.word(open - 1), kNoFunctions)) {
        return "a function's `auto` parameter is from C++20, and the card builds C++17";
    }
    const bool punned = word == "float" && code.word(at - 2) == "*" && code.word(at - 1) == "(" &&
                        code.word(at + 1) == "*" && code.word(at + 2) == ")" && code.word(at + 3) == "&";
    if (punned && is_identifier(code.word(at + 4)) && code.word(at + 5).find_first_of("[.-") == kNone) {
        return "this cast breaks the rules of aliasing; use `__builtin_bit_cast`";
    }
    return {};
}

// Functions and classes that none of the included headers declares on a card, each with one header that does.
std::map<std::string_view, std::string_view> names_out_of_sight(const Code& code, bool compute) {
    std::map<std::string_view, std::string_view> hidden;
    std::set<std::string_view> in_sight;
    std::map<std::string_view, bool> included;
    for (const ApiFunction& function : api_functions()) {
        const std::string_view name = function.name.substr(0, function.name.find(':'));
        const auto [header, is_new] = included.try_emplace(function.header);
        header->second = is_new ? code.has_included(function.header) : header->second;
        if (header->second) {
            in_sight.insert(name);
        } else if (name != function.name || (compute && function.header.starts_with("api/compute/"))) {
            hidden.try_emplace(name, function.header);
        }
    }
    // The kernel may have a name of its own.
    for (size_t at = 0; at < code.tokens().size(); ++at) {
        const std::string_view before = code.word(at - 1);
        const bool declares =
            code.word(at + 1) != "::" && !is_identifier(code.word(at + 1)) &&
            ((is_identifier(before) && !is_among(before, kNoTypes)) || before == "&" || before == ">");
        if (declares) {
            in_sight.insert(code.word(at));
        }
    }
    std::erase_if(hidden, [&](const auto& entry) { return in_sight.contains(entry.first); });
    return hidden;
}

bool is_free_use(const Code& code, size_t at) {
    const std::string_view before = code.word(at - 1);
    const std::string_view after = code.word(at + 1);
    return before != "." && before != "->" && (before != "::" || code.word(at - 2) == "ckernel") &&
           (after == "(" || after == "<" || is_identifier(after));
}

}  // namespace

std::vector<Refusal> refused_words(std::string_view preprocessed, bool compute,
                                   const std::vector<fs::path>& system_folders) {
    const Code code(preprocessed, system_folders);
    const auto hidden = names_out_of_sight(code, compute);
    std::vector<Refusal> refusals;
    std::map<const fs::path*, std::string> texts;
    for (size_t at = 0; const Token& token : code.tokens()) {
        std::string why = beyond_the_language(code, at);
        if (const auto name = hidden.find(token.text); name != hidden.end() && is_free_use(code, at)) {
            why = fmt::format("`{}` needs #include \"{}\"", name->first, name->second);
        }
        ++at;
        if (why.empty()) {
            continue;
        }
        // A word that is not in the file came from a macro, which may be ours.
        const auto [text, is_new] = texts.try_emplace(token.file);
        if (std::error_code ignored; is_new && fs::is_regular_file(*token.file, ignored)) {
            text->second = read_file(*token.file, kMaxSourceBytes);
        }
        if (find_word(text->second, token.text) != kNone) {
            refusals.push_back({{*token.file, token.line}, why});
        }
    }
    return refusals;
}

}  // namespace tensim
