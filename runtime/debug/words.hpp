// The words of a command. A wrong one throws `BadInput`.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "sim/arch/grid.hpp"

namespace tensim::debug {

class Words {
public:
    explicit Words(std::string_view text);

    [[nodiscard]] bool empty() const { return words_.empty(); }

    // Each takes the next word. `what` names it in a message.
    std::string word(std::string_view what);
    uint64_t number(std::string_view what, uint64_t count);

    // These take a word from anywhere: the flag itself, or what follows `key=`.
    bool flag(std::string_view name);
    std::optional<std::string> value(std::string_view key);

    void expect_end() const;

private:
    std::deque<std::string> words_;
};

// "3,1" or "(3,1)".
CoreCoord core_of(std::string_view text);
uint8_t index_in(const Grid& grid, CoreCoord core);

}  // namespace tensim::debug
