// `tensim rounding`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tensim {

// As the user typed them.
struct RoundingArguments {
    std::string operation;
    std::optional<std::string> a;
    std::optional<std::string> b;
    std::string fidelity = "HiFi4";
    std::string dest = "16";
    std::string format = "bfloat16";
    bool sweep = false;
    std::optional<std::filesystem::path> svg;
};

// Throws `BadInput`.
void rounding_command(const RoundingArguments& arguments);

}  // namespace tensim
