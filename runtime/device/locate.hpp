// Turns the machine's findings, which hold addresses, into diagnostics, which hold the user's source lines.
#pragma once

#include <map>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "runtime/compiler/compiler.hpp"
#include "runtime/compiler/line_table.hpp"
#include "sim/machine/machine.hpp"

namespace tensim {

class Locator {
public:
    Locator(const Machine& machine, Grid grid, const Program& program, const std::vector<KernelBuilds>& builds,
            std::vector<std::filesystem::path> system_folders)
        : machine_(machine),
          grid_(grid),
          program_(program),
          builds_(builds),
          system_folders_(std::move(system_folders)) {}

    Diagnostic locate(const Finding& finding);

    // The innermost line of the user's, and then its callers. Never empty.
    std::vector<Location> lines_of(const Origin& origin);

private:
    const Machine& machine_;
    Grid grid_;
    const Program& program_;
    const std::vector<KernelBuilds>& builds_;
    std::vector<std::filesystem::path> system_folders_;
    std::map<std::filesystem::path, LineTable> tables_;
};

}  // namespace tensim
