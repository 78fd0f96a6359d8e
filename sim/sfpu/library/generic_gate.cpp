// Chooses up to 16 of up to 1,024 experts, and leaves them in the first column.
#include <algorithm>

#include "sim/sfpu/library/experts.hpp"
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/roots.hpp"

namespace tensim::sfpu {
namespace {

using namespace experts;

constexpr uint32_t kFaceRows = 16;
// It is meant for minus infinity, but is loaded as an integer. So padding outranks every expert with a negative key.
constexpr Float kPadding = as_float(0xFF80);
constexpr std::array kColumnDistances{1U, 2U, 4U};

// two CBs, whether to normalize, how many to choose and of how many, whether to zero the rest, to sort them fully, to
// number them and to give biased scores, epsilon, and two scales
class Gate {
public:
    explicit Gate(Routine& r) : r_(r), chosen_(r.arg(3)), experts_(r.arg(4)) {
        require_dest_bits(r, 16);
        if (chosen_ == 0 || chosen_ > 16 || experts_ == 0 || experts_ > kElements || experts_ % kColumns != 0) {
            Routine::refuse("with other than 1 to 16 experts out of a multiple of 16 up to 1024");
        }
        const uint32_t block = chosen_ > 8 ? 128 : 64;
        rows_ = (experts_ + block - 1) / block * block / kColumns;
    }

    void run() {
        prepare();
        if (chosen_ > 8) {
            choose_sixteen();
        } else {
            choose_eight();
        }
        if (r_.flag(2)) {
            const uint32_t rows = chosen_ > 8 ? 16 : 8;
            const Float total = sum_of_scores(r_, rows) + r_.float_arg(9);
            scale_scores(r_, rows, reciprocal(r_, total) * (r_.float_arg(10) * r_.float_arg(11)));
        }
    }

private:
    [[nodiscard]] bool zeroes_rest() const { return r_.flag(5); }
    [[nodiscard]] bool sorts_fully() const { return r_.flag(6); }

    void prepare() {
        const Indices elements = tabulate(rows_ * kColumns, [](uint32_t element) { return element; });
        r_.cover(elements);
        if (r_.flag(8)) {
            r_.store(kScores, r_.load(kKeys));
        }
        if (r_.flag(7)) {
            r_.store_uint16(kIndices, r_.lane_constants(elements));
        }
        if (experts_ < elements.size()) {
            r_.cover(Indices(elements.begin() + experts_, elements.end()));
            r_.store(kKeys, kPadding);
        }
    }

    // A band of four rows is padded to eight.
    void load_both_strips(uint32_t row, uint32_t rows) {
        ranks_.all.fill({kPadding, 0});
        load(r_, ranks_.lower().first(rows), kEven + row);
        load(r_, ranks_.upper().first(rows), kOdd + row);
    }

    // The first four of eight are saved in the scratch slot while the rest are cleared.
    void zero_from(Ranks eight, uint32_t first) {
        for (uint32_t rank = 0; first > kBandRows && rank < kBandRows; ++rank) {
            at(r_, kEven + rank).store_uint16(kScratch, eight[rank].index & 0xFFFF);
            at(r_, kOdd + rank).store_uint16(kScratch, eight[rank].index >> 16);
        }
        for (Ranked& rank : eight.subspan(first)) {
            rank.index = 0;
        }
    }

    void keep_best_eight() {
        sort_eights(ranks_);
        order_halves(ranks_.all);
    }

    void merge_eights() {
        resort_eights(ranks_);
        order_halves(ranks_.all);
    }

    void find_best_eight(uint32_t row, uint32_t rows) {
        if (rows < kFaceRows) {
            load_both_strips(row, rows);
            keep_best_eight();
            return;
        }
        load(r_, ranks_.all, kEven + row);
        keep_best_eight();
        store(r_, ranks_.lower(), kEven + row);
        load(r_, ranks_.all, kOdd + row);
        keep_best_eight();
        load(r_, ranks_.upper(), kEven + row);
        merge_eights();
    }

    void choose_eight() {
        for (uint32_t row = 0; row < rows_;) {
            const uint32_t rows = std::bit_floor(std::min(rows_ - row, kFaceRows));
            Sixteen so_far = ranks_;
            find_best_eight(row, rows);
            if (row > 0) {
                std::ranges::copy(so_far.lower(), ranks_.upper().begin());
                merge_eights();
            }
            row += rows;
        }
        const Ranks best = ranks_.lower();
        for (const uint32_t distance : kColumnDistances) {
            rotate_ranks(r_, best, ranks_.upper(), distance);
            merge_eights();
        }
        rotate_ranks(r_, best, best, 1);
        // It sorts no further than it must to tell the chosen from the rest.
        for (uint32_t length = 8; length > 1 && (sorts_fully() || chosen_ % length != 0); length /= 2) {
            for (uint32_t start = 0; start < best.size(); start += length) {
                order_halves(best.subspan(start, length));
            }
        }
        if (zeroes_rest() || (r_.flag(2) && chosen_ < 8)) {
            zero_from(best, chosen_);
        }
        store(r_, best, kEven);
        if (zeroes_rest()) {
            store_without_keys(r_, Sixteen{}.upper(), kEven + 8);
        }
    }

    // The even columns descend and the odd ascend. The better of each pair are left rising and then falling.
    void pick_from_strips(uint32_t row) {
        Sixteen odd;
        load(r_, ranks_.all, kEven + row);
        load(r_, odd.all, kOdd + row);
        for (uint32_t rank = 0; rank < 8; ++rank) {
            exchange(ranks_.lower()[rank], odd.lower()[rank]);
            exchange(odd.upper()[rank], ranks_.upper()[rank]);
            ranks_.upper()[rank] = odd.upper()[rank];
        }
        store(r_, ranks_.lower(), kEven + row);
        resort_eights(ranks_);
    }

    void sort_and_pick(uint32_t row, bool bitonic_already) {
        for (const Strip strip : {kEven + row, kOdd + row}) {
            load(r_, ranks_.all, strip);
            if (!bitonic_already) {
                sort_eights(ranks_);
            }
            sort_bitonic(ranks_.all, strip.odd != 0);
            store(r_, ranks_.all, strip);
        }
        pick_from_strips(row);
    }

    void choose_sixteen() {
        for (uint32_t row = 0; row < rows_; row += kFaceRows) {
            if (rows_ - row >= kFaceRows) {
                sort_and_pick(row, false);
            } else {
                load_both_strips(row, 8);
                sort_eights(ranks_);
            }
            if (row > 0) {
                store(r_, ranks_.all, kOdd);
                sort_and_pick(0, true);
            }
            store(r_, ranks_.all, kEven);
        }
        for (const uint32_t distance : kColumnDistances) {
            sort_bitonic(ranks_.all);
            store(r_, ranks_.all, kEven);
            rotate_ranks(r_, ranks_.all, ranks_.all, distance);
            std::ranges::reverse(ranks_.all);
            store(r_, ranks_.all, kOdd);
            pick_from_strips(0);
        }
        rotate_ranks(r_, ranks_.all, ranks_.all, 1);
        if (chosen_ < 16 || sorts_fully()) {
            sort_bitonic(ranks_.all);
        }
        if (chosen_ < 16 && (zeroes_rest() || r_.flag(2))) {
            zero_from(ranks_.upper(), chosen_ - 8);
        }
        store_without_keys(r_, ranks_.all, kEven);
    }

    Routine& r_;
    uint32_t chosen_;
    uint32_t experts_;
    uint32_t rows_ = 0;
    Sixteen ranks_;
};

}  // namespace

constexpr Entry kGenericGateInit{"generic_moe_gate_init", init_reciprocal};
constexpr Entry kGenericGate{"generic_moe_gate", [](Routine& r) { Gate(r).run(); }};

}  // namespace tensim::sfpu
