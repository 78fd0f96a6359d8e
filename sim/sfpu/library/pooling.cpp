// The greatest value of each column and its index, with the card's order of contests, which decides ties.
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

// Four rows of a tile. In a row-major tile it is two rows, each as two halves.
using Band = std::array<Ranked, kBandRows>;

constexpr std::string_view recording(bool row_major) { return row_major ? "row-major pooling" : "tiled pooling"; }

// row-major
void init(Routine& r) {
    r.prepares(recording(r.flag(0)));
    r.keep(kIndexTracking, Int());
}

void exchange_bands(Band& high, Band& low) {
    for (size_t line = 0; line < high.size(); ++line) {
        exchange(high.at(line), low.at(line));
    }
}

// values, indices, chunk, row-major, rows, whether to accumulate
class Pooling {
public:
    explicit Pooling(Routine& r) : r_(r) {}

    void run() {
        r_.needs(recording(r_.flag(3)));
        r_.keep(kIndexTracking, r_.recall(kIndexTracking));
        if (static_cast<int32_t>(r_.arg(4)) > 9) {
            pool_32_rows();
            return;
        }
        Band best = r_.flag(3) ? best_of_row_major(0) : best_of_tiled();
        Band ninth = load(r_.flag(3) ? 4 : 2);
        exchange_bands(best, ninth);
        store(0, best);
    }

private:
    static constexpr uint32_t kNextSlot = 16;

    void cover(uint32_t line) {
        if (r_.flag(3)) {
            r_.cover(tabulate(16, [line](uint32_t lane) { return line * 16 + lane; }));
        } else {
            at_row(r_, line);
        }
    }

    Band load(uint32_t band) {
        Band lines;
        for (uint32_t line = 0; line < kBandRows; ++line) {
            cover(band * kBandRows + line);
            lines.at(line) = {r_.load(r_.arg(0)), r_.load_lane(r_.arg(1))};
        }
        return lines;
    }

    void store(uint32_t band, const Band& lines) {
        for (uint32_t line = 0; line < kBandRows; ++line) {
            cover(band * kBandRows + line);
            r_.store_lane(r_.arg(1), lines.at(line).index);
            r_.store(r_.arg(0), lines.at(line).value);
        }
    }

    Band best_of_tiled() {
        std::array bands{load(0), load(1)};
        for (Band& rows : bands) {
            exchange(rows[0], rows[1]);
            exchange(rows[2], rows[3]);
            exchange(rows[0], rows[2]);
        }
        exchange_bands(bands[0], bands[1]);
        return bands[0];
    }

    // Of eight rows.
    Band best_of_row_major(uint32_t first) {
        std::array bands{load(first), load(first + 1), load(first + 2), load(first + 3)};
        exchange_bands(bands[0], bands[1]);
        exchange_bands(bands[2], bands[3]);
        exchange_bands(bands[0], bands[2]);
        exchange(bands[0][0], bands[0][2]);
        exchange(bands[0][1], bands[0][3]);
        return bands[0];
    }

    // The challenger wins a tie against a band that waits in DEST.
    Band challenge(Band challenger, uint32_t band) {
        Band waiting = load(band);
        exchange_bands(challenger, waiting);
        return challenger;
    }

    Band best_of_16_rows(uint32_t first) {
        store(first, best_of_row_major(first));
        return challenge(best_of_row_major(first + 4), first);
    }

    void pool_32_rows() {
        store(0, best_of_16_rows(0));
        Band best = challenge(best_of_16_rows(8), 0);
        if (r_.flag(5)) {
            best = r_.flag(2) ? challenge(best, kNextSlot) : best;
            store(kNextSlot, best);
        }
        store(0, best);
    }

    Routine& r_;
};

}  // namespace

std::span<const Entry> pooling_entries() {
    static constexpr Entry kEntries[] = {
        {"max_reduce_with_indices_init", init},
        {"max_reduce_with_indices", [](Routine& r) { Pooling(r).run(); }},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
