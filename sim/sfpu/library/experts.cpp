#include "sim/sfpu/library/experts.hpp"

namespace tensim::sfpu::experts {

Routine& at(Routine& r, Strip strip) {
    r.cover(tabulate(kGroupLanes, [strip](uint32_t lane) { return strip.row * kColumns + 2 * lane + strip.odd; }));
    return r;
}

void load(Routine& r, Ranks ranks, Strip from) {
    for (uint32_t rank = 0; rank < ranks.size(); ++rank) {
        at(r, from + rank);
        ranks[rank] = {r.load(kKeys), r.load_uint16(kScores) << 16 | r.load_uint16(kIndices)};
    }
}

void store(Routine& r, Ranks ranks, Strip to) {
    for (uint32_t rank = 0; rank < ranks.size(); ++rank) {
        at(r, to + rank).store(kKeys, ranks[rank].value);
    }
    store_without_keys(r, ranks, to);
}

void store_without_keys(Routine& r, Ranks ranks, Strip to) {
    for (uint32_t rank = 0; rank < ranks.size(); ++rank) {
        at(r, to + rank).store_uint16(kIndices, ranks[rank].index & 0xFFFF);
        r.store_uint16(kScores, ranks[rank].index >> 16);
    }
}

void order_halves(Ranks ranks, bool ascending, bool swap_ties) {
    const size_t half = ranks.size() / 2;
    for (size_t rank = 0; rank < half; ++rank) {
        exchange(ranks[ascending ? rank + half : rank], ranks[ascending ? rank : rank + half], swap_ties);
    }
}

void sort_bitonic(Ranks ranks, bool ascending, bool swap_ties) {
    for (size_t length = ranks.size(); length > 1; length /= 2) {
        for (size_t start = 0; start < ranks.size(); start += length) {
            order_halves(ranks.subspan(start, length), ascending, swap_ties && length <= 4);
        }
    }
}

void sort_fours(Ranks ranks) {
    for (size_t start = 0; start < ranks.size(); start += 4) {
        const bool ascending = start % 8 != 0;
        order_halves(ranks.subspan(start, 2));
        order_halves(ranks.subspan(start + 2, 2), true);
        sort_bitonic(ranks.subspan(start, 4), ascending, ascending);
    }
}

void sort_eights(Sixteen& ranks) {
    sort_fours(ranks.all);
    resort_eights(ranks);
}

void resort_eights(Sixteen& ranks) {
    sort_bitonic(ranks.lower());
    sort_bitonic(ranks.upper(), true, true);
}

void rotate_ranks(Routine& r, Ranks from, Ranks to, uint32_t distance) {
    for (size_t rank = 0; rank < from.size(); ++rank) {
        to[rank] = {rotate(r, from[rank].value, kGroupLanes, distance),
                    bits(rotate(r, as_float(from[rank].index), kGroupLanes, distance))};
    }
}

Float sum_of_four(Float a, Float b, Float c, Float d) { return (a + b) + (c + d); }

Float sum_of_scores(Routine& r, uint32_t rows) {
    std::array<Float, kBandRows> sums;
    for (uint32_t row = 0; row < rows; ++row) {
        const Float score = at(r, kEven + row).load(kScores);
        sums.at(row % kBandRows) = row < kBandRows ? score : sums.at(row % kBandRows) + score;
    }
    return sum_of_four(sums[0], sums[1], sums[2], sums[3]);
}

void scale_scores(Routine& r, uint32_t rows, Float factor) {
    r.unverified("with a factor that differs between columns");
    r.set_constant(2, kNan);  // The card leaves the factors there, which no later routine can use.
    for (uint32_t row = 0; row < rows; ++row) {
        at(r, kEven + row);
        r.store(kScores, r.load(kScores) * factor);
    }
}

}  // namespace tensim::sfpu::experts
