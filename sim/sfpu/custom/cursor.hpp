// Where in DEST a thread's loads and stores go: the slot, the row counter, and the address modes that move it.
#pragma once

#include <cstdint>

namespace tensim::sfpu::custom {

class Cursor {
public:
    static constexpr uint32_t kModes = 8;
    static constexpr uint32_t kRowsPerSlot = 64;

    void begin(uint32_t slot) { slot_ = slot; }
    void rewind() { counter_ = mark_ = 0; }
    void advance(uint32_t rows) { counter_ = (counter_ + rows) % kRows; }
    // The mark is the hardware's carriage return, to which a counter can go back.
    void advance_mark(uint32_t rows) { counter_ = mark_ = (mark_ + rows) % kRows; }
    void advance_and_mark(uint32_t rows) { counter_ = mark_ = (counter_ + rows) % kRows; }

    // `field` is an increment of 10 bits and three flags, as `addr_mod_t` packs them.
    void step(uint32_t field) {
        if ((field & kAndMark) != 0) {
            advance_and_mark(field);
        } else if ((field & kClear) != 0) {
            rewind();
        } else if ((field & kFromMark) != 0) {
            advance_mark(field);
        } else {
            advance(field);
        }
    }

    [[nodiscard]] bool rewound() const { return counter_ == 0; }
    [[nodiscard]] uint16_t row(uint32_t address) const {
        return static_cast<uint16_t>((slot_ * kRowsPerSlot + counter_ + address) % kRows);
    }

private:
    static constexpr uint32_t kRows = 1024;
    static constexpr uint32_t kFromMark = 1U << 10;
    static constexpr uint32_t kClear = 1U << 11;
    static constexpr uint32_t kAndMark = 1U << 12;

    uint32_t slot_ = 0;
    uint32_t counter_ = 0;
    uint32_t mark_ = 0;
};

}  // namespace tensim::sfpu::custom
