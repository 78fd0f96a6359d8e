// The vector unit's registers and flags while a program is built, and what SFPI and raw instructions both do with them.
#pragma once

#include <optional>

#include "sim/sfpu/custom/recording.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu::custom {

inline constexpr uint32_t kGeneralRegisters = 8;

class Unit {
public:
    // `draws` says whether any operation uses the numbers that each rounding draws.
    Unit(Routine& routine, const Recording& recording, bool draws, std::vector<Doubt>& doubts);

    void at(Place place);
    // `how` goes on from the name of the call.
    void unverified(const std::string& how);

    // All sixteen registers can be read. A write reaches the enabled lanes of one of the first eight.
    Int read(uint32_t index);
    void write(uint32_t index, Value value);
    void write_all_lanes(uint32_t index, Value value);
    void write_half(uint32_t index, uint32_t half, bool high);
    void configure(uint32_t index, Value value);

    [[nodiscard]] Mask enabled() const { return flags_.back().used ? flags_.back().lanes : Mask(true); }
    [[nodiscard]] size_t depth() const { return flags_.size() - 1; }
    [[nodiscard]] bool uses_flags() const { return flags_.back().used; }
    void narrow(Mask lanes);
    void complement();
    void reset_flags(bool used, bool set) { flags_.back() = {used, Mask(set)}; }
    void push();
    void pop();

    [[nodiscard]] bool tracks_indices() const { return tracks_indices_ || (lane_config_ & kTrackIndices) != 0; }
    [[nodiscard]] bool reverses_swaps() const { return (lane_config_ & kReverseSwaps) != 0; }

    // The formats are those of SFPLOAD and SFPSTORE. Two of them keep half of `old`.
    Int load(uint32_t row, uint32_t format, Int old = 0);
    void store(uint32_t row, uint32_t format, Value value);

    Int draw();
    // SFPSTOCHRND. Only a source that is an integer is shifted.
    Int round(Int value, uint32_t target, uint32_t rounding, Int shift_count);
    Float to_float(Int value, bool stochastic);
    Float lookup(Float x, uint32_t mode, const std::array<Int, 3>& first, const std::array<Int, 3>& second);

    Mask rows(uint32_t chosen);
    Int rotate(Int value, bool wraps);
    Int transposed(const std::array<Int, 4>& vectors, uint32_t which);

    // Keeps what the next program needs.
    Predication finish();
    // Whether a write has ended the tracking of indices that an init began.
    [[nodiscard]] bool configured_lanes() const { return configured_lanes_; }

private:
    static constexpr uint32_t kTrackIndices = 4;
    static constexpr uint32_t kReverseSwaps = 0x100;

    struct Flags {
        bool used = true;
        Mask lanes{true};
    };

    struct Register {
        std::optional<Int> value{};
        std::array<std::optional<uint32_t>, 2> halves{};  // Those that are known to be constants.
        bool written = false;
    };

    uint32_t cover_row(uint32_t row, uint32_t format, bool needs_wide);
    Int threshold_for(uint32_t rounding);

    Routine& routine_;
    std::vector<Doubt>& doubts_;
    Place place_;
    std::array<Register, kGeneralRegisters> registers_{};
    std::vector<Flags> flags_;
    std::optional<Int> random_;
    uint32_t lane_config_;
    bool tracks_indices_;
    bool configured_lanes_ = false;
};

// A raw instruction, whose load or store has been given its row.
void run_instruction(Unit& unit, uint32_t word, uint32_t row);

}  // namespace tensim::sfpu::custom
