// How one launch of the library divides its work, and the alternatives that were weighed.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/ops/planners.hpp"

namespace tensim::ops {

// `Staged` tilizes with the packer too, from short rows that it fetches from DRAM many at a time.
enum class Form : uint8_t { Packer, Movement, Staged };
inline constexpr std::array<std::string_view, 3> kFormNames{"packer", "movement", "staged"};

enum class Split : uint8_t { Height, Width, Both };
inline constexpr std::array<std::string_view, 3> kSplitNames{"height", "width", "both"};

// What the caller decides for an operation's main launch. The planner decides the rest.
struct Choices {
    std::optional<Form> form{};
    std::optional<Split> split{};
    std::optional<uint32_t> block{};
    std::optional<uint32_t> cores{};  // At most so many.
    bool tune = false;                // Simulate each alternative, and take the fastest.
};

struct Plan {
    std::optional<Form> form{};
    std::optional<Split> split{};  // Empty if the work is one list.
    Extent parts{};
    uint32_t block = 1;
    uint32_t blocked_extent = 1;         // What the busiest core cuts into blocks.
    std::optional<Extent> dest_block{};  // Of a matmul, whose `block` runs along the depth.
    Cycles predicted{};
    std::optional<Cycles> simulated{};
};

struct Step {
    std::string name{};
    Extent units{};
    std::string_view unit = "tile";
    uint32_t block_limit = 1;
    std::vector<Plan> plans{};
    size_t chosen = 0;
    bool simulates_close_calls = false;
};

using Predictor = std::function<Cycles(const Plan&)>;

// Adds the plans of one form, each with the number of cores that is predicted to suit it: single units and blocks for
// each split, and for the best split every size of `block_sizes`. Throws `BadInput` for an impossible choice.
void add_plans(Step& step, std::optional<Form> form, uint32_t cores, const Choices& choices, const Predictor& predict);

// The same for work that is one list.
void add_list_plans(Step& step, uint32_t cores, const Choices& choices, const Predictor& predict);

// Throws `BadInput` if the choice is outside 1 to `limit`.
std::vector<uint32_t> allowed_blocks(uint32_t extent, uint32_t limit, const Choices& choices);

// Those that the formula cannot tell from its best, with that one. None if it is clear.
std::vector<Plan*> close_calls(std::vector<Plan>& plans);

// The fewest simulated cycles, or if none is simulated the fewest predicted.
size_t best_of(const std::vector<Plan>& plans);

// For each step the chosen split and block size, and why, over a table of the alternatives.
std::string describe(const std::vector<Step>& steps);

}  // namespace tensim::ops
