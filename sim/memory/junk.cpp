#include "sim/memory/junk.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace tensim {
namespace {

constexpr size_t kPatternBytes = 8191;  // A prime, so that no two tiles or rows look alike.

// Copying a pattern is several times faster than generating one.
constexpr std::array<uint8_t, kPatternBytes> kPattern = [] {
    std::array<uint8_t, kPatternBytes> pattern{};
    uint64_t state = 1;
    for (uint8_t& byte : pattern) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        byte = static_cast<uint8_t>((state >> 32) % 255 + 1);
    }
    return pattern;
}();

}  // namespace

void fill_with_junk(std::span<uint8_t> bytes, uint32_t memory, uint64_t address) {
    size_t position = (address + uint64_t{memory} * 1237) % kPatternBytes;
    while (!bytes.empty()) {
        const size_t count = std::min(bytes.size(), kPatternBytes - position);
        std::memcpy(bytes.data(), &kPattern[position], count);
        bytes = bytes.subspan(count);
        position = 0;
    }
}

}  // namespace tensim
