// An operand that is no CB: a format, a tile shape and an address, packed into the word where a call expects a CB's
// index. The model includes this header too.
#pragma once

#include <cstdint>

namespace tensim::abi {

struct LooseOperand {
    static constexpr uint32_t kTag = 1U << 30;
    static constexpr uint32_t kMaxPosition = (1U << 19) - 1;  // Far beyond L1, so a larger one is just as wild.

    static constexpr bool is_in(uint32_t word) { return word >> 30 == 1; }

    static constexpr LooseOperand from(uint32_t word) {
        return {word >> 25 & 31, (word >> 20 & 31) + 1, (word >> 19 & 1) * 16 + 16, word & kMaxPosition};
    }

    [[nodiscard]] constexpr uint32_t word() const {
        return kTag | format << 25 | (height - 1) << 20 | width / 32 << 19 |
               (position < kMaxPosition ? position : kMaxPosition);
    }

    uint32_t format;  // A kernel's `DataFormat`.
    uint32_t height;
    uint32_t width;
    uint32_t position;  // In units of 16 bytes.
};

}  // namespace tensim::abi
