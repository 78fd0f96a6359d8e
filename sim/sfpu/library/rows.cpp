// Routines that carry a value down the rows of a tile, or combine some of its rows and columns with others.
#include <cstring>

#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

constexpr std::string_view kRunningSum = "a running sum";
constexpr uint32_t kAverage = 4;
constexpr uint32_t kOldWeight = 5;
constexpr uint32_t kNewWeight = 6;
constexpr uint32_t kCarry = 7;
constexpr uint32_t kEntriesInFace = 8;

void running_sum_init(Routine& r) {
    r.prepares(kRunningSum);
    r.spares({kCarry});
}

// slot, whether it is the first tile. The sum is carried in float32.
void running_sum(Routine& r) {
    r.needs(kRunningSum);
    Float sum = r.flag(1) ? 0.0F : r.recall(kCarry);
    for (uint32_t row = 0; row < kSide; ++row) {
        unary(at_row(r, row), [&](Float x) { return sum = sum + x; });
    }
    r.keep(kCarry, sum);
}

// the weights of the average and of a new row
void moving_average_init(Routine& r) {
    r.spares({kAverage});
    r.keep(kOldWeight, r.float_arg(0));
    r.keep(kNewWeight, r.float_arg(1));
}

void moving_average_clear(Routine& r) {
    r.spares({kOldWeight, kNewWeight});
    r.keep(kAverage, Float());
}

// slot. The averages go to the next one.
void moving_average(Routine& r) {
    r.spares({kOldWeight, kNewWeight});
    const Float old_weight = r.recall(kOldWeight);
    const Float new_weight = r.recall(kNewWeight);
    Float average = r.recall(kAverage);
    for (uint32_t row = 0; row < kSide; ++row) {
        average = mad(new_weight, at_row(r, row).load(r.arg(0)), old_weight * average);
        r.store(r.arg(0) + 1, average);
    }
    r.keep(kAverage, average);
}

// In each face, a running product of the entries. It takes one too many, so the last reaches the next slot.
void running_product(Routine& r) {
    for (uint32_t face = 0; face < 4; ++face) {
        Float product;
        for (uint32_t entry = 0; entry <= kEntriesInFace; ++entry) {
            unary(at_entry(r, face * kEntriesInFace + entry),
                  [&](Float x) { return product = entry == 0 ? x : product * x; });
        }
    }
}

// slot, the address 16 bytes before a byte for each row. It adds each row to the one so named in the next slot.
void scatter_rows(Routine& r) {
    const std::span<const uint8_t> targets = r.read_l1(r.arg(1) + 16, kSide);
    const uint32_t out = r.arg(0) + 1;
    for (uint32_t row = 0; row < kSide; ++row) {
        const uint32_t target = targets[row];
        if (target >= kSide) {
            continue;
        }
        const Float x = at_row(r, row).load(r.arg(0));
        // Its whole band is stored again, which flushes denormals.
        for (uint32_t other = target & ~3U; other <= (target | 3U); ++other) {
            const Float old = at_row(r, other).load(out);
            r.store(out, other == target ? x + old : old);
        }
    }
}

// right-hand side, result, the address of a lower triangle, whether that is float32, whether it is negated.
// The diagonal is taken to be one.
void solve_triangle(Routine& r) {
    const size_t size = r.flag(3) ? 4 : 2;
    const std::span<const uint8_t> triangle = r.read_l1(r.arg(2), kElements * static_cast<uint32_t>(size));
    std::array<Float, kSide> solved;
    for (uint32_t row = 0; row < kSide; ++row) {
        Float& x = solved.at(row) = at_row(r, row).load(r.arg(0));
        for (uint32_t column = 0; column < row; ++column) {
            uint32_t word = 0;
            std::memcpy(&word, &triangle[element_at(row, column) * size], size);
            const Float factor = as_float(r.flag(3) ? word : word << 16);
            x = mad(r.flag(4) ? factor : -factor, solved.at(column), x);
        }
        r.store(r.arg(1), x);
    }
}

// Each pair of columns is a complex number, and is multiplied by i.
void rotate_complex(Routine& r) {
    const Float real = at_pair_members(r, 0).load(r.arg(0));
    const Float imaginary = at_pair_members(r, 1).load(r.arg(0));
    r.store(r.arg(0), real);
    at_pair_members(r, 0).store(r.arg(0), -imaginary);
}

// a, b, result, whether they are floats. It adds the first four rows.
void add_top_rows(Routine& r) {
    r.cover(static_cast<uint32_t>(VectorMode::R), 2);
    if (r.flag(3)) {
        binary(r, sum_of);
    } else {
        const Int a = r.load_int(r.arg(0));
        r.store_int(r.arg(2), a + r.load_int(r.arg(1)));
    }
}

// The first four rows get the sums of every fourth row.
void fold_integer_rows(Routine& r) {
    for (uint32_t first = 0; first < kBandRows; ++first) {
        Int sum = at_row(r, first).load_int(r.arg(0));
        for (uint32_t row = first + kBandRows; row < kSide; row += kBandRows) {
            sum = sum + at_row(r, row).load_int(r.arg(0));
        }
        at_row(r, first).store_int(r.arg(0), sum);
    }
}

// Each even column of the left faces gets the sum of its pair and the pair 16 further on.
void fold_integer_columns(Routine& r) {
    Int sum = at_alternate_columns(r, 0).load_int(r.arg(0));
    for (const uint32_t first : {1U, 16U, 17U}) {
        sum = sum + at_alternate_columns(r, first).load_int(r.arg(0));
    }
    at_alternate_columns(r, 0).store_int(r.arg(0), sum);
}

void add_next_slot(Routine& r) {
    const Int a = r.load_int(r.arg(0));
    r.store_int(r.arg(0), a + r.load_int(r.arg(0) + 1));
}

}  // namespace

std::span<const Entry> rows_entries() {
    static constexpr Entry kEntries[] = {
        {"cumsum_tile_init", running_sum_init},
        {"cumsum_tile", running_sum},
        {"ema_init", moving_average_init},
        {"ema_clear_previous_output", moving_average_clear},
        {"ema_tile", moving_average},
        {"tiled_prod_tile_init", plain_init},
        {"tiled_prod_tile", running_product},
        {"reshuffle_rows_tile_init", plain_init},
        {"reshuffle_rows_tile", scatter_rows},
        {"triangle_solve_tile_init", plain_init},
        {"triangle_solve_tile", solve_triangle},
        {"alt_complex_rotate90_tile_init", plain_init},
        {"alt_complex_rotate90_tile", rotate_complex},
        {"sfpu_add_top_row_init", plain_init},
        {"sfpu_add_top_row", add_top_rows},
        {"sfpu_sum_int_init", plain_init},
        {"sfpu_sum_int_col", fold_integer_rows},
        {"sfpu_sum_int_row", fold_integer_columns},
        {"sfpu_add_int", add_next_slot},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
