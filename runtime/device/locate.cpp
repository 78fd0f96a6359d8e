#include "runtime/device/locate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/compiler/build_errors.hpp"
#include "runtime/device/budgets.hpp"
#include "sim/machine/chip.hpp"

namespace tensim {
namespace {

std::string joined(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + "; " + second;
}

// A comment that does not work would otherwise go unnoticed.
void add_complaints(Diagnostic& diagnostic) {
    for (const Location& place : diagnostic.locations) {
        for (const Directive& directive : directives_at(place)) {
            if (!directive.complaint.empty()) {
                diagnostic.notes.push_back(fmt::format("the comment for {}:{} has no effect: {}",
                                                       place.file.filename().string(), place.line,
                                                       directive.complaint));
            }
        }
    }
}

}  // namespace

size_t kernel_at(const std::vector<KernelBuilds>& kernels, Risc risc, uint32_t address) {
    const auto slot = static_cast<size_t>(risc);
    // A processor that ran off the end of its code stands one past it.
    const auto kernel = std::ranges::find_if(kernels, [&](const KernelBuilds& builds) {
        return builds[slot] && address - builds[slot]->image->text.base() <= builds[slot]->image->text.bytes().size();
    });
    return static_cast<size_t>(kernel - kernels.begin());
}

const std::filesystem::path& Locator::source_of(ProcessorId processor) const {
    const uint32_t entry = machine_.chip().processor(processor).kernel.image->entry;
    return program_.kernels.at(kernel_at(builds_, processor.risc, entry)).source;
}

std::filesystem::path Locator::elf_at(const Origin& origin) const {
    const std::optional<BuiltKernel>& built =
        builds_.at(kernel_at(builds_, origin.processor.risc, origin.pc))[static_cast<size_t>(origin.processor.risc)];
    return built ? built->elf : "";
}

std::vector<Location> Locator::lines_of(const Origin& origin) {
    const std::filesystem::path elf = elf_at(origin);
    std::shared_ptr<const LineTable>& table = tables_[elf];
    if (!table) {
        table = LineTable::of(elf);
    }
    std::vector<Location> lines;
    for (const uint32_t address : machine_.frames(origin)) {
        for (Location& place : table->lines_at(address)) {
            const bool repeats = !lines.empty() && lines.back().line == place.line && lines.back().file == place.file;
            if (is_user_file(place.file, system_folders_) && !repeats) {
                place.note = lines.empty() ? place.note : joined("called from here", place.note);
                lines.push_back(std::move(place));
            }
        }
    }
    if (lines.empty()) {
        lines.push_back({program_.kernels[kernel_at(builds_, origin.processor.risc, origin.pc)].source});
    }
    return lines;
}

Diagnostic Locator::locate(const Finding& finding) {
    Diagnostic diagnostic{
        std::string(finding.kind), finding.severity, finding.message, {}, finding.help, finding.notes};
    for (const Site& site : finding.sites) {
        std::vector<Location> lines = lines_of(site.origin);
        lines.front().note = joined(site.remark, lines.front().note);
        Actor actor{site.origin.processor.risc, site.origin.cycle, {grid_.core_at(site.origin.processor.core)}};
        for (const uint8_t core : site.other_cores) {
            actor.cores.push_back(grid_.core_at(core));
        }
        // Processors at different instructions of one line are still at one place.
        const auto same =
            std::find_if(diagnostic.locations.begin(), diagnostic.locations.end(), [&](const Location& other) {
                return other.actor && other.actor->processor == actor.processor && other.line == lines.front().line &&
                       other.file == lines.front().file && other.note == lines.front().note;
            });
        if (same != diagnostic.locations.end()) {
            Actor both = same->actor.value_or(actor);
            std::ranges::copy_if(actor.cores, std::back_inserter(both.cores),
                                 [&](CoreCoord core) { return std::ranges::count(both.cores, core) == 0; });
            same->actor = std::move(both);
            continue;
        }
        lines.front().actor = std::move(actor);
        diagnostic.locations.insert(diagnostic.locations.end(), lines.begin(), lines.end());
    }
    if (finding.kind == kind::kTooBig && !finding.sites.empty()) {
        const Origin& origin = finding.sites.front().origin;
        std::ranges::move(largest_locals(elf_at(origin), machine_.frames(origin)),
                          std::back_inserter(diagnostic.locations));
    }
    add_complaints(diagnostic);
    return diagnostic;
}

// Adds the origin's core to the diagnostic's list, if it is at the same line.
bool Locator::join(Diagnostic& diagnostic, const Origin& origin) {
    if (diagnostic.locations.empty()) {
        return false;
    }
    Location& guilty = diagnostic.locations.front();
    const Location place = lines_of(origin).front();
    if (!guilty.actor || guilty.line != place.line || guilty.file != place.file) {
        return false;
    }
    if (const CoreCoord core = grid_.core_at(origin.processor.core);
        std::ranges::count(guilty.actor->cores, core) == 0) {
        guilty.actor->cores.push_back(core);
    }
    return true;
}

std::vector<Diagnostic> Locator::locate(const Findings& findings) {
    std::vector<Diagnostic> diagnostics;
    for (const Finding& finding : findings.all()) {
        const auto takes_it = [&](Diagnostic& earlier) {
            return earlier.kind == finding.kind && earlier.severity == finding.severity &&
                   finding.kind != kind::kUnverified && !finding.sites.empty() &&
                   join(earlier, finding.sites.front().origin);
        };
        if (std::ranges::none_of(diagnostics, takes_it)) {
            diagnostics.push_back(locate(finding));
        }
    }
    for (const Origin& origin : findings.like_the_error()) {
        join(diagnostics.back(), origin);
    }
    return diagnostics;
}

Treatment Locator::treatment_by_comment(const Finding& finding) {
    for (const Site& site : finding.sites) {
        const auto [known, is_new] = comments_.try_emplace({finding.kind, site.origin.pc, site.origin.stack});
        if (is_new) {
            known->second = treatment_at(lines_of(site.origin), finding.kind);
        }
        if (known->second != Treatment::Default) {
            return known->second;
        }
    }
    return Treatment::Default;
}

}  // namespace tensim
