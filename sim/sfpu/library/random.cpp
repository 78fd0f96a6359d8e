// Routines that draw from the random number generator, one number for each lane of each entry.
#include "sim/numerics/random.hpp"

#include <utility>

#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/lanes.hpp"
#include "sim/sfpu/library/rounding.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kEntriesInTile = kElements / kLanes;

void seed(Routine& r, uint32_t seed) {
    r.keep(kRandomState,
           r.lane_constants(tabulate(kLanes, [seed](uint32_t lane) { return numerics::seeded_random(seed, lane); })));
}

Int draw(Int& state) { return std::exchange(state, numerics::next_random(state)); }

void dropout_init(Routine& r) { seed(r, r.arg(0)); }

// slot, the probability in units of 2^-31, scale
void dropout(Routine& r) {
    r.uses_address_mode_3();
    Int state = bits(r.recall(kRandomState));
    for (uint32_t entry = 0; entry < kEntriesInTile; ++entry) {
        const Mask survives = Int(r.arg(1)) < (draw(state) & ~numerics::kSignBit);
        unary(at_entry(r, entry), [&](Float x) { return select(survives, x * r.float_arg(2), 0.0F); });
    }
    r.keep(kRandomState, state);
}

void uniform_init(Routine& r) {
    r.set_stepping();
    seed(r, r.arg(0) == ~0U ? ~1U : r.arg(0));  // A register of all ones would never change.
}

uint32_t salt_of(uint32_t lane) {
    const uint32_t start = 2 * lane + 407;
    const uint32_t mixed = start ^ start << 14;
    return mixed ^ mixed << 6;
}

Int scramble(Int x) {
    constexpr uint32_t kMultiplier = 0x3F56'594B;  // The unit's fixed constant, 0.8373.
    x = x ^ x >> 8;
    x = x ^ x >> 16;
    x = bits(set_fraction(as_float(x), multiply23_low(x, kMultiplier)));
    x = x ^ x << 8;
    return x ^ x >> 14;
}

// slot, the least value, the width of the range
void uniform(Routine& r) {
    require_dest_bits(r, 32);
    r.needs_stepping();
    const Float range = r.float_arg(2);
    const int exponent = numerics::exponent_of(range.word);
    const bool folds_scaling = exponent > 31 && exponent != numerics::kMaxExponent;
    const Int salts = r.lane_constants(tabulate(kLanes, salt_of));
    Int state = bits(r.recall(kRandomState));
    for (uint32_t entry = 0; entry < kEntriesInTile; ++entry) {
        const Float x = magnitude(sign_magnitude_to_float(scramble(draw(state) + salts)));
        at_entry(r, entry).store(r.arg(0), folds_scaling ? mad(x, add_exponent(range, -31), r.float_arg(1))
                                                         : mad(x * 0x1p-31F, range, r.float_arg(1)));
        if (entry % 8 == 7) {  // The card draws one entry ahead, and starts afresh in each face.
            draw(state);
        }
    }
    r.keep(kRandomState, state);
}

// Even a value that needs no rounding may grow, since a draw of zero rounds up (tt-isa-documentation, SFPSTOCHRND).
void round_at_random(Routine& r) {
    r.unverified("with its random numbers");
    r.needs_no_seed();
    Int state = bits(r.recall(kRandomState));
    for (uint32_t entry = 0; entry < kEntriesInTile; ++entry) {
        const Int threshold = draw(state) & numerics::kFractionMask;
        unary(at_entry(r, entry), [threshold](Float x) { return round_by_threshold(x, 16, threshold); });
    }
    r.keep(kRandomState, state);
}

}  // namespace

std::span<const Entry> random_entries() {
    static constexpr Entry kEntries[] = {
        {"dropout_kernel_init", dropout_init},      {"dropout_tile", dropout},
        {"rand_tile_init", uniform_init},           {"rand_tile", uniform},
        {"stochastic_round_tile", round_at_random},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
