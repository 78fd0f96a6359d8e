// Text in aligned columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tensim {

using Row = std::vector<std::string>;

// A row's last cell widens no column, so a short row can end in a sentence. Bit i of `right` aligns column i right.
std::string table(const std::vector<Row>& rows, std::string_view indent, unsigned right = 0);

// "1 call", "2 calls".
std::string counted(uint64_t count, std::string_view noun);

}  // namespace tensim
