// The delays that a seed adds. They are the same on every host, and without a seed they are zero.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/arch/units.hpp"

namespace tensim {

class Jitter {
public:
    Jitter() = default;
    explicit Jitter(std::optional<uint64_t> seed) : state_(seed.value_or(0)), seeded_(seed.has_value()) {}

    // Another stream, for a unit of its own.
    Jitter split() { return seeded_ ? Jitter(next()) : Jitter(); }

    [[nodiscard]] bool seeded() const { return seeded_; }

    Cycles up_to(Cycles most) { return {seeded_ ? next() % (most.count + 1) : 0}; }

    // Mostly zero, since a delay that everything suffers changes no order.
    Cycles now_and_then(Cycles most) { return seeded_ && next() % 4 == 0 ? up_to(most) : Cycles{}; }

private:
    uint64_t next() {  // SplitMix64.
        uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
        bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
        bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
        return bits ^ bits >> 31;
    }

    uint64_t state_ = 0;
    bool seeded_ = false;
};

}  // namespace tensim
