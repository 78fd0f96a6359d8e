#include "runtime/program/cores.hpp"

#include <fmt/format.h>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

std::string to_string(CoreCoord core) { return fmt::format("({},{})", core.x, core.y); }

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

}  // namespace tensim
