#include "runtime/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "runtime/base/table.hpp"
#include "runtime/device/recording.hpp"
#include "runtime/profile/views.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim {
namespace {

using Line = Recording::Line;

void add(Line& sum, const CyclesByActivity& cycles, Cycles unit_busy = {}) {
    std::ranges::transform(sum.cycles, cycles, sum.cycles.begin(), std::plus{});
    sum.unit_busy += unit_busy;
}

// The processors that run one kernel on different cores.
struct Group {
    std::string_view role;
    uint64_t cores = 0;
    Line total;
    std::map<uint32_t, Line> lines;
};

// In the order in which data flows.
constexpr std::array kOrder{Risc::Ncrisc, Risc::Unpack, Risc::Math, Risc::Pack, Risc::Brisc};

std::map<std::filesystem::path, Group> groups_of(const Recording& program, Risc risc, std::optional<CoreCoord> core) {
    std::map<std::filesystem::path, Group> groups;
    for (const Recording::Track& track : program.tracks) {
        if (track.id.risc == risc && (!core || program.grid.core_at(track.id.core) == *core)) {
            Group& group = groups[track.kernel];
            group.role = group.cores++ == 0 ? track.role : group.role;
            add(group.total, track.cycles, track.unit_busy);
            for (const Line& line : track.lines) {
                add(group.lines[line.place], line.cycles, line.unit_busy);
            }
        }
    }
    return groups;
}

uint64_t mean(Cycles sum, uint64_t count) { return (sum.count + count / 2) / count; }

std::string excerpt(const Location& place) {
    constexpr size_t kLongest = 70;
    if (place.line == 0) {
        return "(start-up, and code with no line)";
    }
    std::string text = source_at(place).value_or("");
    text.erase(0, text.find_first_not_of(" \t"));
    if (text.size() <= kLongest) {
        return text;
    }
    size_t cut = kLongest;
    while (cut != 0 && (text[cut] & 0xC0) == 0x80) {  // Not within a character of UTF-8.
        --cut;
    }
    return text.substr(0, cut) + "...";
}

Row cells(const Group& group, const Line& line, std::string label, std::string source) {
    const auto cell = [&](Cycles sum) { return sum.count == 0 ? "" : std::to_string(mean(sum, group.cores)); };
    const auto whole = static_cast<double>(std::max<uint64_t>(group.total.cycles.total().count, 1));
    Row row{std::move(label), cell(line.cycles.total()),
            fmt::format("{:.1f}%", 100 * static_cast<double>(line.cycles.total().count) / whole)};
    for (size_t activity = 0; activity < kActivities.size(); ++activity) {
        if (group.total.cycles[activity].count != 0) {
            row.push_back(cell(line.cycles[activity]));
        }
    }
    if (group.total.unit_busy.count != 0) {
        row.push_back(cell(line.unit_busy));
    }
    row.push_back(std::move(source));
    return row;
}

std::string table_of(const Recording& program, const Group& group) {
    constexpr size_t kMostLines = 40;
    std::vector<Row> rows{{"line", "cycles", "share"}};
    for (size_t activity = 0; activity < kActivities.size(); ++activity) {
        if (group.total.cycles[activity].count != 0) {
            rows[0].emplace_back(kActivities[activity].name);
        }
    }
    if (group.total.unit_busy.count != 0) {
        rows[0].emplace_back("(unit works)");
    }
    rows[0].emplace_back("source");

    std::vector<std::pair<uint32_t, Line>> lines(group.lines.begin(), group.lines.end());
    std::ranges::stable_sort(lines, std::greater{},
                             [](const auto& entry) { return entry.second.cycles.total() + entry.second.unit_busy; });
    Line rest;
    const size_t left_out = lines.size() - std::min(lines.size(), kMostLines);
    for (; lines.size() > kMostLines; lines.pop_back()) {
        add(rest, lines.back().second.cycles, lines.back().second.unit_busy);
    }
    std::ranges::sort(lines, {}, [&](const auto& entry) {
        return std::tie(program.places[entry.first].file, program.places[entry.first].line);
    });
    for (const auto& [place, line] : lines) {
        rows.push_back(cells(group, line, short_name(program.places[place]), excerpt(program.places[place])));
    }
    if (left_out != 0) {
        rows.push_back(cells(group, rest, counted(left_out, "other line"), ""));
    }
    rows.push_back(cells(group, group.total, "total", ""));
    return table(rows, "  ", (1U << (rows[0].size() - 1)) - 2);
}

// Summed over the programs.
std::map<Risc, CyclesByActivity> means_of(const CaseResult& result, std::optional<CoreCoord> core) {
    std::map<Risc, CyclesByActivity> means;
    for (const auto& program : result.recordings) {
        for (const Risc risc : kOrder) {
            Group all;
            for (const auto& [kernel, group] : groups_of(*program, risc, core)) {
                all.cores += group.cores;
                add(all.total, group.total.cycles);
            }
            for (size_t activity = 0; activity < kActivities.size() && all.cores != 0; ++activity) {
                means[risc][activity] += Cycles{mean(all.total.cycles[activity], all.cores)};
            }
        }
    }
    return means;
}

Row compared(std::string_view processor, std::string_view what, Cycles first, Cycles second) {
    const double ratio = static_cast<double>(second.count) / static_cast<double>(std::max<uint64_t>(first.count, 1));
    return {std::string(processor),
            std::string(what),
            std::to_string(first.count),
            std::to_string(second.count),
            first.count == 0 ? "" : fmt::format("{:+.1f}%", 100 * (ratio - 1)),
            ""};
}

}  // namespace

std::vector<size_t> shown_programs(const CaseResult& result) {
    constexpr size_t kMost = 16;
    std::vector<size_t> indices(result.recordings.size());
    std::iota(indices.begin(), indices.end(), size_t{0});
    std::ranges::stable_sort(indices, std::greater{}, [&](size_t index) { return result.recordings[index]->cycles; });
    indices.resize(std::min(indices.size(), kMost));
    std::ranges::sort(indices);
    return indices;
}

std::string profile_text(const CaseResult& result, std::optional<CoreCoord> core) {
    std::string text;
    const std::vector<size_t> indices = shown_programs(result);
    for (const size_t index : indices) {
        const Recording& program = *result.recordings[index];
        if (result.recordings.size() > 1) {
            text += fmt::format("\nprogram {}: {} cycles; {}\n", index, program.cycles.count,
                                program.bottleneck ? program.bottleneck->sentence : "it did not end");
        }
        for (const Risc risc : kOrder) {
            for (const auto& [kernel, group] : groups_of(program, risc, core)) {
                const std::string many = group.cores > 1 ? fmt::format(", the mean of {} cores", group.cores) : "";
                text += fmt::format("\n{} on {} ({}){}\n{}", kernel.filename().string(), name_of(risc), group.role,
                                    core ? ", core " + to_string(*core) : many, table_of(program, group));
            }
        }
    }
    if (indices.size() < result.recordings.size()) {
        text += fmt::format("\nthese are the {} longest of {} programs\n", indices.size(), result.recordings.size());
    }
    return printable(text);
}

std::string comparison_text(const CaseResult& first, const CaseResult& second, std::optional<CoreCoord> core) {
    std::vector<Row> rows{{"", "", "A", "B", "change", ""}, compared("all", "cycles", first.cycles, second.cycles)};
    std::map<Risc, CyclesByActivity> a = means_of(first, core);
    std::map<Risc, CyclesByActivity> b = means_of(second, core);
    for (const Risc risc : kOrder) {
        for (size_t activity = 0; activity < kActivities.size(); ++activity) {
            if ((a[risc][activity] + b[risc][activity]).count != 0) {
                rows.push_back(
                    compared(name_of(risc), kActivities[activity].name, a[risc][activity], b[risc][activity]));
            }
        }
    }
    return printable(
        fmt::format("A is {}\nB is {}\n{}", first.path.string(), second.path.string(), table(rows, "  ", 0b11100)));
}

}  // namespace tensim
