// The counters by which the three compute threads signal each other (tt-isa-documentation, SyncUnit.md).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "sim/arch/units.hpp"

namespace tensim::tensix {

class Semaphore {
public:
    static constexpr uint32_t kLimit = 15;

    void reset(uint32_t value, uint32_t maximum, Cycles time) {
        value_ = std::min(value, kLimit);
        maximum_ = std::min(maximum, kLimit);
        posted_at_.fill(time);
        taken_at_ = time;
    }

    // The maximum matters only to those who wait on it. The count goes on to the limit.
    void post(Cycles time) {
        if (value_ < kLimit) {
            posted_at_[value_++] = time;
        }
    }

    void take(Cycles time) {
        if (value_ > 0) {
            --value_;
            std::shift_left(posted_at_.begin(), posted_at_.end(), 1);
            taken_at_ = time;
        }
    }

    [[nodiscard]] uint32_t value() const { return value_; }
    [[nodiscard]] uint32_t maximum() const { return maximum_; }
    [[nodiscard]] Cycles oldest_post() const { return posted_at_.front(); }
    [[nodiscard]] Cycles last_take() const { return taken_at_; }

private:
    uint32_t value_ = 0;
    uint32_t maximum_ = 1;
    std::array<Cycles, kLimit> posted_at_{};
    Cycles taken_at_;
};

struct Semaphores {
    static constexpr std::array<std::string_view, 8> kNames{
        "FPU_SFPU",  "MATH_PACK",   "UNPACK_TO_DEST",   "UNPACK_OPERAND_SYNC",
        "PACK_DONE", "UNPACK_SYNC", "UNPACK_MATH_DONE", "MATH_DONE"};

    std::array<Semaphore, kNames.size()> counters{};
    std::array<Cycles, 3> stalled_until{};  // By thread: its signals wait for the unit that it has stalled on.
};

}  // namespace tensim::tensix
