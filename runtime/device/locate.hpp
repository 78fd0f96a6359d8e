// Turns the machine's findings, which hold addresses, into diagnostics, which hold the user's source lines.
#pragma once

#include <map>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "runtime/compiler/compiler.hpp"
#include "runtime/compiler/line_table.hpp"
#include "runtime/device/treatments.hpp"
#include "sim/machine/machine.hpp"

namespace tensim {

// The index of the kernel whose code for that processor holds the address.
size_t kernel_at(const std::vector<KernelBuilds>& kernels, Risc risc, uint32_t address);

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

    // One for each fault, however many cores have it.
    std::vector<Diagnostic> locate(const Findings& findings);

    // What a comment at any of the finding's lines, or at their callers, asks for.
    Treatment treatment_by_comment(const Finding& finding);

    // The innermost line of the user's, and then its callers. Never empty.
    std::vector<Location> lines_of(const Origin& origin);

    // The file of the kernel that a processor runs.
    [[nodiscard]] const std::filesystem::path& source_of(ProcessorId processor) const;

private:
    [[nodiscard]] std::filesystem::path elf_at(const Origin& origin) const;
    bool join(Diagnostic& diagnostic, const Origin& origin);

    const Machine& machine_;
    Grid grid_;
    const Program& program_;
    const std::vector<KernelBuilds>& builds_;
    std::vector<std::filesystem::path> system_folders_;
    std::map<std::filesystem::path, std::shared_ptr<const LineTable>> tables_;
    std::map<std::tuple<std::string_view, uint32_t, StackId>, Treatment> comments_;
};

}  // namespace tensim
