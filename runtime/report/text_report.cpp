#include "runtime/report/text_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/base/table.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

std::string source_line(const Location& location) {
    const std::optional<std::string> text = source_at(location);
    return text ? fmt::format("{:>5} | {}\n", location.line, *text) : "";
}

std::string describe(const Actor& actor) {
    const CoreCoord core = actor.cores.front();
    const std::string text =
        fmt::format("  core {} at NOC ({},{}), {}, cycle {}", to_string(core), noc_coord_of(core).x,
                    noc_coord_of(core).y, name_of(actor.processor), actor.cycle.count);
    return actor.cores.size() == 1
               ? text
               : fmt::format("{}; on {} cores: {}", text, actor.cores.size(), to_string(ranges_of(actor.cores)));
}

}  // namespace

std::optional<std::string> source_at(const Location& location) {
    constexpr size_t kLongest = 200;
    const std::optional<std::string> whole = read_line(location.file, location.line);
    if (!whole) {
        return std::nullopt;
    }
    std::string line = *whole;
    line.erase(line.find_last_not_of("\r \t") + 1);
    return line.substr(0, kLongest) + (line.size() > kLongest ? "..." : "");
}

std::string render(const Diagnostic& diagnostic) {
    constexpr size_t kMostLocations = 40;
    std::string text = fmt::format("{}[{}]: {}\n", name_of(diagnostic.severity), diagnostic.kind, diagnostic.message);
    for (const Location& location :
         std::span(diagnostic.locations).first(std::min(diagnostic.locations.size(), kMostLocations))) {
        // The compiler's own message shows its lines, and one about a whole file names it.
        if (!location.actor && (diagnostic.kind == kind::kCompileError || location.line == 0)) {
            continue;
        }
        text += location.note.empty() ? "" : fmt::format("note: {}\n", location.note);
        text += fmt::format("  --> {}{}{}\n{}", shown(location.file),
                            location.line == 0 ? "" : fmt::format(":{}", location.line),
                            location.actor ? describe(*location.actor) : "", source_line(location));
    }
    if (diagnostic.locations.size() > kMostLocations) {
        text += fmt::format("note: --report lists {} more places\n", diagnostic.locations.size() - kMostLocations);
    }
    for (const std::string& note : diagnostic.notes) {
        text += fmt::format("note: {}\n", note);
    }
    return printable(diagnostic.help.empty() ? text : fmt::format("{}help: {}\n", text, diagnostic.help));
}

std::string render(const Mismatch& mismatch, const SideNames& sides) {
    std::string text =
        fmt::format("  {}: {} of {} elements differ\n", mismatch.tensor, mismatch.different, mismatch.elements);
    const auto value = [&](uint32_t bits) {
        return fmt::format("{} ({})", bits_text(mismatch.format, bits), number_text(mismatch.format, bits));
    };
    for (const auto& [index, place, got, expected] : mismatch.first) {
        const std::string where = mismatch.layout == Layout::Tile
                                      ? fmt::format("tile {}, row {}, column {}", place.page, place.row, place.column)
                                      : fmt::format("page {}, column {}", place.page, place.column);
        text += fmt::format("    [{}] {}: {} {}, {} {}\n", fmt::join(index, ", "), where, sides.got, value(got),
                            sides.expected, value(expected));
    }
    return printable(mismatch.different > mismatch.first.size()
                         ? fmt::format("{}    and {} more\n", text, mismatch.different - mismatch.first.size())
                         : text);
}

std::string render(std::span<const LineRounding> lines) {
    std::vector<Row> rows{{"line", "call", "stage", "elements", "rounded", "flushed", "saturated", "special"}};
    for (const LineRounding& line : lines) {
        rows.push_back({fmt::format("{}:{}", line.place.file.filename().string(), line.place.line),
                        std::string(line.call), std::string(line.stage), std::to_string(line.total())});
        for (const uint64_t count : std::span(line.elements).subspan(1)) {
            rows.back().push_back(std::to_string(count));
        }
    }
    return lines.empty() ? "  no tile operation ran\n" : printable(table(rows, "  ", 0b1111'1000));
}

std::string timing_of(const CaseResult& result) {
    if (!result.bottleneck) {
        return "";
    }
    const std::string which = result.programs > 1 ? fmt::format("the longest of {} programs is ", result.programs) : "";
    return printable(fmt::format("{:<11} {:.2f} µs; {}{}\n", "", p150::microseconds(result.cycles), which,
                                 result.bottleneck->sentence));
}

std::string verdict(const CaseResult& result) {
    std::string text = fmt::format("{:<11} {}", name_of(result.status), result.path.string());
    if (result.status == CaseStatus::Passed || result.status == CaseStatus::Mismatch) {
        text += result.backend.empty() ? fmt::format("  {} cycles", result.cycles.count) : "  on " + result.backend;
    }
    if (result.status == CaseStatus::Passed) {
        const bool declared = std::any_of(result.diagnostics.begin(), result.diagnostics.end(),
                                          [](const Diagnostic& d) { return d.severity != Severity::Note; });
        if (result.timing_only) {
            text += ", timing only (no bits computed or compared)";
        } else if (result.tensors_compared != 0) {
            text += fmt::format(", {} equal in every bit", result.tensors_compared == 1
                                                               ? "1 tensor"
                                                               : fmt::format("{} tensors", result.tensors_compared));
        } else {
            text += declared ? ", with the declared diagnostics" : ", nothing compared (no tensor has `expect`)";
        }
    }
    return printable(text) + "\n";
}

}  // namespace tensim
