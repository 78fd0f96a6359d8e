// Sets of cores, as lists of rectangles.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/arch/grid.hpp"

namespace tensim {

// Both corners are included.
struct CoreRange {
    CoreCoord start{};
    CoreCoord end{};
};

using CoreSet = std::vector<CoreRange>;

enum class CoreOrder : uint8_t { RowMajor, ColumnMajor };

std::string to_string(CoreCoord core);

// Reads WIDTHxHEIGHT, or throws `BadInput` for `key`.
Grid grid_of(const std::string& key, const std::string& text);

// TENSIM_GRID, for host programs that have no other way to choose.
Grid grid_from_environment();

bool contains(const CoreSet& set, CoreCoord core);

// Throws `BadInput` unless the core is in the grid.
void require_in_grid(CoreCoord core, const Grid& grid);

// Rectangle by rectangle. Throws `BadInput` if the set is empty, overlaps itself or leaves the grid.
std::vector<CoreCoord> cores_of(const CoreSet& set, const Grid& grid, CoreOrder order = CoreOrder::RowMajor);

// Few rectangles that cover just these cores.
CoreSet ranges_of(std::vector<CoreCoord> cores);

// Such as "(0,0)-(10,8) (0,9)".
std::string to_string(const CoreSet& set);

}  // namespace tensim
