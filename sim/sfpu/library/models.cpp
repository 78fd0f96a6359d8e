// The experimental routines that were written for particular models.
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kFaceRows = 16;

// An address counts the rows of 16 elements in DEST. Adding 2 chooses the odd columns.
Routine& at_address(Routine& r, uint32_t address) { return at_entry(r, address / 2); }

// Turns each pair of columns in four rows. The arguments are those of `rotary_embedding`.
void turn_pairs(Routine& r, uint32_t address, Float cosine, Float sine) {
    const Float x = at_address(r, address).load(0);
    const Float y = at_address(r, address + 2).load(0);
    r.store(0, mad(cosine, y, sine * x));
    at_address(r, address).store(0, mad(-sine, y, cosine * x));
}

// heads, tiles in a head, the address and stride of the data, the addresses of the cosines and sines, their stride,
// whether to scale, scale, rows, whether each band of rows has its own angles
void rotary_embedding(Routine& r) {
    const auto load_factor = [&r](uint32_t address) {
        const Float factor = at_address(r, address).load(0);
        return r.flag(7) ? factor * r.float_arg(8) : factor;
    };
    for (uint32_t column_of_faces = 0; column_of_faces < 2 * r.arg(1); ++column_of_faces) {
        const uint32_t tile = column_of_faces / 2;
        Float cosine;
        Float sine;
        for (uint32_t row = 0; row < r.arg(9); row += kBandRows) {
            const uint32_t band = element_at(row, column_of_faces % 2 * kFaceRows) / kFaceRows;
            if (row == 0 || r.flag(10)) {
                cosine = load_factor(r.arg(4) + tile * r.arg(6) + band);
                sine = load_factor(r.arg(5) + tile * r.arg(6) + band);
            }
            for (uint32_t head = 0; head < r.arg(0); ++head) {
                turn_pairs(r, r.arg(2) + (head * r.arg(1) + tile) * r.arg(3) + band, cosine, sine);
            }
        }
    }
}

void narrow_rotary_embedding(Routine& r) {
    require_dest_bits(r, 16);
    rotary_embedding(r);
}

// slot, how many elements count. The first 128 elements get the greatest of each run of eight.
void block_maxima(Routine& r) {
    constexpr uint32_t kPairs = kElements / 2;
    constexpr uint32_t kBlocks = kElements / 8;
    const uint32_t slot = r.arg(0);
    if (r.arg(1) < kElements) {
        const Int place = r.lane_constants(
            tabulate(kElements, [](uint32_t element) { return row_of(element) * kSide + column_of(element); }));
        r.store(slot, select(place < r.arg(1), r.load(slot), -kInfinity));
    }
    const Float odd = at_pair_members(r, 1).load(slot);
    const Float even = at_pair_members(r, 0).load(slot);
    const Float maxima = fold_groups(r, max(even, odd), kPairs, {1, 2}, [](Float a, Float b) { return max(a, b); });
    r.store(slot, maxima);
    r.cover(tabulate(kBlocks, [](uint32_t block) { return block; }));
    r.store(slot, r.permute(maxima, tabulate(kBlocks, [](uint32_t block) {
                                return element_at(block / 4, block % 4 * 8 + 7) / 2;
                            })));
}

// slot, offset. An index holds a bank above 14 bits of row, and banks take turns by 32 rows before, and by one after.
void remap_indices(Routine& r) {
    const Int index = r.load_int(r.arg(0));
    const Int row = ((index & 0x1F) | (index >> 9 & 0x7E0) | (index & 0x3FE0) << 6) + r.arg(1);
    r.store_int(r.arg(0), (row & 7) << 14 | shift_arithmetic(row, -3));
}

}  // namespace

std::span<const Entry> models_entries() {
    static constexpr Entry kEntries[] = {
        {"rope_sfpu_init", plain_init},       {"rope_sfpu_inplace_rows", narrow_rotary_embedding},
        {"rope_sfpu_fused_init", plain_init}, {"rope_sfpu_inplace_fused_rows", rotary_embedding},
        {"block_max8_init", plain_init},      {"block_max8", block_maxima},
        {"csa_index_remap_init", plain_init}, {"csa_index_remap", remap_indices},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
