#include "runtime/base/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tensim {

std::string table(const std::vector<Row>& rows, std::string_view indent, unsigned right) {
    const auto is_right = [right](size_t column) { return (right >> column & 1) != 0; };
    std::vector<size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t column = 0; column < row.size(); ++column) {
            if (column + 1 < row.size() || is_right(column)) {
                widths[column] = std::max(widths[column], row[column].size());
            }
        }
    }
    std::string text;
    for (const Row& row : rows) {
        std::string line(indent);
        for (size_t column = 0; column < row.size(); ++column) {
            line += is_right(column) ? fmt::format("{:>{}}  ", row[column], widths[column])
                                     : fmt::format("{:<{}}  ", row[column], widths[column]);
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string counted(uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace tensim
