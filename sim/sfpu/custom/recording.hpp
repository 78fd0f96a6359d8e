// A stretch of a kernel's own vector code, as it ran: its loops unrolled, and its addresses in DEST worked out.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kernels/include/tensim/vector/abi.h"
#include "sim/sfpu/program_cache.hpp"

namespace tensim::sfpu::custom {

using abi::vector::Op;
using abi::vector::Opcode;

// The kept registers that carry lane flags and vectors from one stretch to the next.
inline constexpr uint32_t kFlagLevels = 9;
inline constexpr uint32_t kFirstFlags = kFirstCustomRegister;
inline constexpr uint32_t kFirstHeld = kFirstFlags + kFlagLevels;
inline constexpr uint32_t kHeldByThread = (kKeptRegisters - kFirstHeld) / 2;

// What became of a product that outlives its stretch. Whether it fuses depends on uses that have not been seen.
enum class Fate : uint8_t { Settled, Unused, Fused };

struct Operation {
    Op op = Op::Nothing;
    uint8_t mode = 0;
    uint16_t row = 0;                    // Of DEST, counted from the section in use.
    std::array<uint16_t, 4> operands{};  // Earlier operations. The first of all is a vector with no value.
    uint32_t number = 0;
    Place place{};

    bool operator==(const Operation&) const = default;
};

// The state of predication. Level 0 is the bottom of the stack, and level `depth` is in force.
struct Predication {
    uint16_t depth = 0;
    uint16_t unused = 0;   // The levels at which the flags are ignored.
    uint16_t partial = 0;  // Those whose flags lie in a kept register. At the others all are set.
    uint16_t lane_config = 0;

    [[nodiscard]] bool masks_lanes() const { return ((partial & ~unused) >> depth & 1) != 0; }
    bool operator==(const Predication&) const = default;
};

// All that the program depends on.
struct Recording {
    std::vector<Operation> operations{Operation{}};
    Predication predication{};
    Request request{};
    bool tracks_indices = false;  // An init of the library has left swaps so.

    bool operator==(const Recording&) const = default;
};

// Something that has not been compared with ttsim. The text goes on from the name of the call.
struct Doubt {
    std::string text;
    Place place;
};

struct Refusal : Unsupported {
    Refusal(const std::string& how, Place where) : Unsupported(how), place(where) {}
    Place place;
};

struct Translation {
    std::shared_ptr<const Program> program;
    Predication predication;
    std::vector<Fate> fates;  // One for each `Hold`.
    std::vector<Doubt> doubts;
    Place place;  // Of the first store, or else of the first operation.
    Place unset_constant;
};

// Whether the processor gets from one place to the next with no branch and no label on the way.
using IsStraight = std::function<bool(Place, Place)>;

}  // namespace tensim::sfpu::custom
