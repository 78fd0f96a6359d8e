// The arithmetic of one stage in words: its steps, its error, and what the other unit and IEEE would have given.
#pragma once

#include <string>
#include <vector>

#include "sim/explain/trace.hpp"

namespace tensim::explain {

struct Line {
    std::string label;
    std::string hex;
    std::string value;
    std::string remark;
};

Line line_of(std::string label, const Number& number, std::string remark);

// The first is labelled "why".
void add_reasons(const std::vector<std::string>& reasons, std::vector<Line>& lines);

// "DEST slot 1 [3, 17]", with the slot as the kernel names it, and the row and column in the tile.
std::string place_text(const Cell& cell, const TileOpIssued& issued);

// "a", "b", "dest" or "a12".
std::string operand_label(const Stage& stage, size_t index);

// "FPU multiply, HiFi2".
std::string title_of(const Stage& stage, const TileOpIssued& issued);

// The lines that follow those of the operands.
std::vector<Line> working_of(const Stage& stage, const TileOpIssued& issued, bool show_primitives);

}  // namespace tensim::explain
