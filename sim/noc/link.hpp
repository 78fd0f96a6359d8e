// Something that serves one user at a time, such as one direction between two routers.
#pragma once

#include <cstdint>

#include "sim/arch/p150.hpp"

namespace tensim::noc {

class Link {
public:
    // Returns when the use starts. Call in order of `ready`.
    Cycles take(Cycles ready, Cycles duration) {
        const Cycles start = later(ready, free_at_);
        free_at_ = start + duration;
        busy_ += duration;
        return start;
    }

    [[nodiscard]] Cycles free_at() const { return free_at_; }
    [[nodiscard]] Cycles busy() const { return busy_; }

private:
    Cycles free_at_;
    Cycles busy_;
};

// A header flit and the data.
constexpr Cycles flit_cycles(uint32_t payload_bytes) { return {1 + divide_up(payload_bytes, p150::kFlitBytes)}; }

struct Flight {
    Cycles started;
    Cycles arrived;
};

// A copy within one L1 that meets no other traffic.
Flight loop_back(Link& port, uint32_t payload_bytes, Cycles now, Cycles delay);

}  // namespace tensim::noc
