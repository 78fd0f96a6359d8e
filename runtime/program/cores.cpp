#include "runtime/program/cores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {

std::string to_string(CoreCoord core) { return fmt::format("({},{})", core.x, core.y); }

Grid grid_of(const std::string& key, const std::string& text) {
    const size_t cross = text.find_first_of("xX");
    const Grid grid{parse_number<uint32_t>(text.substr(0, cross)).value_or(0),
                    cross == std::string::npos ? 0 : parse_number<uint32_t>(text.substr(cross + 1)).value_or(0)};
    if (!grid.valid()) {
        throw BadInput(key, fmt::format("expected WIDTHxHEIGHT from 1x1 to {}x{}, found {}", Grid::kMaxWidth,
                                        Grid::kMaxHeight, in_quotes(text)));
    }
    return grid;
}

Grid grid_from_environment() {
    const std::optional<std::string> text = platform::environment("TENSIM_GRID");
    return text ? grid_of("TENSIM_GRID", *text) : Grid{};
}

bool contains(const CoreSet& set, CoreCoord core) {
    return std::any_of(set.begin(), set.end(), [core](const CoreRange& range) {
        return range.start.x <= core.x && core.x <= range.end.x && range.start.y <= core.y && core.y <= range.end.y;
    });
}

void require_in_grid(CoreCoord core, const Grid& grid) {
    if (!grid.contains(core)) {
        throw BadInput("",
                       fmt::format("core {} is outside the {} x {} grid", to_string(core), grid.width, grid.height));
    }
}

std::vector<CoreCoord> cores_of(const CoreSet& set, const Grid& grid, CoreOrder order) {
    if (set.empty()) {
        throw BadInput("", "there must be at least one rectangle of cores");
    }
    std::vector<CoreCoord> cores;
    std::vector<bool> seen(grid.cores());
    for (const auto& [start, end] : set) {
        require_in_grid(start, grid);
        require_in_grid(end, grid);
        if (end.x < start.x || end.y < start.y) {
            throw BadInput(
                "", fmt::format("the rectangle from {} to {} ends before it starts", to_string(start), to_string(end)));
        }
        const uint32_t width = end.x - start.x + 1;
        const uint32_t height = end.y - start.y + 1;
        for (uint32_t i = 0; i < width * height; ++i) {
            const CoreCoord core = order == CoreOrder::RowMajor ? CoreCoord{start.x + i % width, start.y + i / width}
                                                                : CoreCoord{start.x + i / height, start.y + i % height};
            if (seen[grid.index_of(core)]) {
                throw BadInput("", fmt::format("core {} is in two of the rectangles", to_string(core)));
            }
            seen[grid.index_of(core)] = true;
            cores.push_back(core);
        }
    }
    return cores;
}

CoreSet ranges_of(std::vector<CoreCoord> cores) {
    std::ranges::sort(cores, {}, [](CoreCoord core) { return std::pair(core.y, core.x); });
    CoreSet runs;
    for (const CoreCoord core : cores) {
        if (!runs.empty() && runs.back().end.y == core.y && runs.back().end.x + 1 >= core.x) {
            runs.back().end = core;
        } else {
            runs.push_back({core, core});
        }
    }
    CoreSet ranges;
    for (const CoreRange& run : runs) {
        const auto above = std::ranges::find_if(ranges, [&](const CoreRange& range) {
            return range.start.x == run.start.x && range.end.x == run.end.x && range.end.y + 1 == run.end.y;
        });
        if (above != ranges.end()) {
            above->end = run.end;
        } else {
            ranges.push_back(run);
        }
    }
    return ranges;
}

std::string to_string(const CoreSet& set) {
    std::string text;
    for (const CoreRange& range : set) {
        text += fmt::format("{}{}", text.empty() ? "" : " ", to_string(range.start));
        text += range.start == range.end ? "" : fmt::format("-{}", to_string(range.end));
    }
    return text;
}

}  // namespace tensim
