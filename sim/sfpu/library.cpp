#include "sim/sfpu/library.hpp"

#include <vector>

namespace tensim::sfpu {

// Each is defined in the file of library/ that is named like it.
std::span<const Entry> binary_arithmetic_entries();

std::span<const Entry> library() {
    static const std::vector<Entry> entries = [] {
        std::vector<Entry> all;
        for (const auto family : {
                 binary_arithmetic_entries,
             }) {
            const std::span<const Entry> some = family();
            all.insert(all.end(), some.begin(), some.end());
        }
        return all;
    }();
    return entries;
}

}  // namespace tensim::sfpu
