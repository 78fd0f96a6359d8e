// `tensim plan`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/arch/grid.hpp"

namespace tensim {

inline constexpr std::string_view kPlannedOperations =
    "tilize, untilize, fill, reduce, sum, mean, max, add, subtract, multiply, scaled_sum, matmul";

// As the user typed them.
struct PlanArguments {
    std::string operation;
    std::string shape;
    std::string dtype = "bfloat16";
    std::optional<std::string> dims;
    std::string memory = "dram";
    Grid grid;
    bool tune = false;
};

// Returns the exit status. Throws `BadInput` and `Error`.
int plan_command(const PlanArguments& arguments);

}  // namespace tensim
