// One call of an SFPU routine, as a straight line of lane primitives with every argument filled in.
// The card takes a tile 32 lanes at a time. A step here takes all the lanes at once, which gives the same bits.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/numerics/lane_ops.hpp"
#include "sim/numerics/sfpu.hpp"

namespace tensim::sfpu {

// The first eight are LREG 0 to 7.
inline constexpr uint32_t kKeptRegisters = 64;
inline constexpr uint32_t kRandomState = 8;
inline constexpr uint32_t kRecorded = 9;              // What one call has put in the replay buffer for another.
inline constexpr uint32_t kIndexTracking = 10;        // The mode in which a swap moves indices too. Every init ends it.
inline constexpr uint32_t kFirstCustomRegister = 11;  // The rest carry a kernel's own vectors across its calls.

using RegisterSet = std::bitset<kKeptRegisters>;

// `vConstFloatPrgm0` to `2`, which are LREG 12 to 14. Then the step of address mode 6, which each thread has its own
// of.
using Constants = std::array<std::optional<uint32_t>, 5>;
inline constexpr size_t kConstantRegisters = 3;

// Elements of DEST are counted through its tiles, each in face order.
using Indices = std::vector<uint32_t>;

// Where a kernel's own vector code made a step: an address, and a handle to the calls that led there.
struct Place {
    uint32_t pc = 0;  // Zero for a step of the library.
    uint32_t stack = 0;
    bool operator==(const Place&) const = default;
};

struct Step {
    enum class Kind : uint8_t {
        Constant,  // `value` in every lane.
        Table,     // `indices[i]` in lane i.
        Lanewise,  // `op` on the operands.
        Load,
        Store,
        Permute,  // Lane i takes lane `indices[i]` of the operand.
        Recall,   // The kept register `value`.
        Keep,
    };

    // For a load or a store. Without `indices` the elements run on from `value`, within one tile.
    [[nodiscard]] uint32_t element(uint32_t lane) const { return indices.empty() ? value + lane : indices[lane]; }
    [[nodiscard]] uint32_t operand_count() const;

    Kind kind = Kind::Constant;
    numerics::LaneOp op = numerics::LaneOp::Count;
    uint32_t width = 0;                  // Lanes. Zero for a constant.
    std::array<uint32_t, 3> operands{};  // Earlier steps.
    uint32_t value = 0;
    Indices indices{};
    uint32_t home = 0;  // Where its lanes lie in the scratch space.
    Place place{};
};

struct Plan;

// A program that is `numerics::sfpu_binary` on whole tiles of 16-bit DEST. The numbers are their first elements.
struct Arithmetic {
    numerics::BinaryOp op;
    numerics::StoreRounding rounding;
    uint32_t a;
    uint32_t b;
    uint32_t result;
};

struct Program {
    std::vector<Step> steps;
    uint32_t scratch_lanes = 0;
    uint32_t instructions = 0;  // Of 32 lanes each.
    uint32_t cycles = 0;        // See cost.hpp.
    uint32_t roundings = 0;     // Those that are SFPSTOCHRND, which steps the random number generator.
    uint32_t highest_slot = 0;
    bool uses_dest = false;
    uint32_t loaded_slots = 0;  // A bit for each that is loaded before it is stored, wrapped round as in 16-bit DEST.
    uint32_t stored_slots = 0;
    std::shared_ptr<const Plan> plan;  // These two are faster forms of the steps.
    std::optional<Arithmetic> arithmetic;

    Constants sets_constants{};
    std::bitset<kConstantRegisters> reads_constants;  // Those that an earlier call has set.
    bool reads_unset_constant = false;
    bool uses_address_mode_3 = false;
    bool needs_seed = true;  // If it recalls the generator's state.
    std::string_view prepares;
    std::string_view needs;
    RegisterSet recalled;
    RegisterSet kept;
    RegisterSet spared;
    std::string_view spared_preparation;
    std::string_view unverified;
};

// How many entries of 32 lanes a step covers, and whether the card has an instruction for it.
uint32_t rows_of(const Step& step);
bool is_instruction(const Step& step);

// Drops the steps that reach no store, and gives the others their homes.
void finish(Program& program);

}  // namespace tensim::sfpu
