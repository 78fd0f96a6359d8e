#include "runtime/device/locate.hpp"

#include <algorithm>

#include "runtime/compiler/build_errors.hpp"

namespace tensim {
namespace {

std::string joined(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + "; " + second;
}

}  // namespace

std::vector<Location> Locator::lines_of(const Origin& origin) {
    const auto slot = static_cast<size_t>(origin.processor.risc);
    // A processor that ran off the end of its code stands one past it.
    const auto kernel = std::find_if(builds_.begin(), builds_.end(), [&](const KernelBuilds& builds) {
        return builds[slot] && origin.pc - builds[slot]->image->text.base() <= builds[slot]->image->text.bytes().size();
    });
    const std::optional<BuiltKernel>& built = builds_.at(static_cast<size_t>(kernel - builds_.begin()))[slot];
    const std::filesystem::path elf = built ? built->elf : "";
    const LineTable& table = tables_.try_emplace(elf, elf).first->second;
    std::vector<Location> lines;
    for (const uint32_t address : machine_.frames(origin)) {
        for (Location& place : table.lines_at(address)) {
            const bool repeats = !lines.empty() && lines.back().line == place.line && lines.back().file == place.file;
            if (is_user_file(place.file, system_folders_) && !repeats) {
                place.note = lines.empty() ? place.note : joined("called from here", place.note);
                lines.push_back(std::move(place));
            }
        }
    }
    if (lines.empty()) {
        lines.push_back({program_.kernels[static_cast<size_t>(kernel - builds_.begin())].source});
    }
    return lines;
}

Diagnostic Locator::locate(const Finding& finding) {
    Diagnostic diagnostic{std::string(finding.kind), finding.severity, finding.message, {}, finding.help};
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
            both.cores.insert(both.cores.end(), actor.cores.begin(), actor.cores.end());
            same->actor = std::move(both);
            continue;
        }
        lines.front().actor = std::move(actor);
        diagnostic.locations.insert(diagnostic.locations.end(), lines.begin(), lines.end());
    }
    return diagnostic;
}

}  // namespace tensim
