// A short cut for a program that takes one whole tile to another, each lane by itself.
//
// A bfloat16 has only 65,536 values. Once such a program has run often enough to pay for it, its own steps are run on
// all of them, and from then on a tile of such values is looked up.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "sim/numerics/half_tile.hpp"
#include "sim/sfpu/program.hpp"

namespace tensim::sfpu {

// Any number of threads may use one at a time.
struct Plan {
    using Steps = std::function<void(const numerics::Tile& in, numerics::Tile& out)>;

    static constexpr uint32_t kRunsBeforeTable = 128;

    Plan(uint32_t first_loaded, uint32_t first_stored) : from(first_loaded), to(first_stored) {}
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;
    ~Plan();

    // Counts a run on bfloat16, and makes the table when it is due. Returns whether there is one.
    bool count_run(const Steps& steps) const;
    [[nodiscard]] bool has_table() const { return has_table_; }

    // Which of the two the table serves. `out` may be `in`.
    [[nodiscard]] bool gives_halves() const { return table_.empty(); }
    void look_up(const numerics::HalfTile& in, numerics::HalfTile& out) const;
    void look_up(const numerics::HalfTile& in, numerics::Tile& out) const;

    uint32_t from;  // Elements of DEST.
    uint32_t to;

private:
    void make_table(const Steps& steps) const;

    mutable std::atomic<uint32_t> runs_ = 0;
    mutable std::atomic<bool> has_table_ = false;
    mutable std::vector<uint32_t> table_;
    mutable std::vector<uint16_t> half_table_;
};

// The process has room for only so many.
bool tables_are_scarce();

// Null for any other program, and for one so short that it is faster as it is.
std::shared_ptr<const Plan> plan_for(const Program& program);

}  // namespace tensim::sfpu
