// Sums and extremes of the columns or rows of a tile. What lies beside a result is as the card leaves it.
#include "sim/arch/p150.hpp"
#include "sim/sfpu/library/formats.hpp"
#include "sim/sfpu/library/lanes.hpp"

namespace tensim::sfpu {
namespace {

// The values of a kernel's `PoolType`.
enum class Pool : uint8_t { Sum, Average, Max, Min };

using Band = std::array<Float, kBandRows>;

// The arguments start with the pool and the format. Integers are held as the bits of a `Float`.
class Reduction {
public:
    explicit Reduction(Routine& r) : r_(r), pool_(static_cast<Pool>(r.arg(0) % 4)), format_(format_arg(r, 1)) {}

    void init() {
        r_.prepares(recording());
        if (is_wide_uint16()) {
            r_.set_constant(0, Int(0xFFFF));
        } else if (pool_ == Pool::Average && is_float()) {
            r_.set_constant(0, Float(1.0F / kSide));
        }
    }

    // whether by rows, slot, the block's width and height in tiles
    void run() {
        if (format_ == Format::Float32) {
            require_dest_bits(r_, 32);
        }
        if (r_.flag(2)) {
            reduce_block_rows(r_.arg(3), r_.arg(4), r_.arg(5));
            return;
        }
        r_.needs(recording());
        if (sums()) {
            sum_columns(r_.arg(3));
        } else if (is_word() ? r_.arg(4) * r_.arg(5) == 1 : r_.arg(5) == 1) {
            find_column_extremes(r_.arg(3));
        } else {
            Routine::refuse("for the extremes of columns in other than one tile");
        }
    }

private:
    [[nodiscard]] bool sums() const { return pool_ == Pool::Sum || pool_ == Pool::Average; }
    [[nodiscard]] bool is_float() const { return format_ == Format::Float32 || format_ == Format::Bfloat16; }
    [[nodiscard]] bool is_word() const { return format_ == Format::Int32 || format_ == Format::UInt32; }
    [[nodiscard]] bool is_wide_uint16() const { return format_ == Format::UInt16 && r_.wide(); }

    [[nodiscard]] std::string_view recording() const {
        if (sums()) {
            return is_float() ? "sums of floats" : "sums of integers";
        }
        return is_word() ? "extremes of words" : "extremes";
    }

    Float load(uint32_t slot) {
        if (is_wide_uint16()) {
            const Int x = r_.load_int(slot);
            return as_float(r_.flag(2) && !sums() ? x : x & bits(r_.constant(0)));
        }
        if (is_float()) {
            return r_.load(slot);
        }
        return as_float(is_word() ? r_.load_int(slot) : r_.load_uint16(slot));
    }

    void store(uint32_t slot, Float value, bool for_packer) {
        if (is_float()) {
            r_.store(slot, value);
        } else if (is_wide_uint16() && for_packer) {
            store_for_uint16_pack(r_, slot, bits(value));
        } else if (format_ == Format::UInt16 && !r_.wide()) {
            r_.store_uint16(slot, bits(value));
        } else {
            r_.store_int(slot, bits(value));
        }
    }

    // The vector unit compares by sign and magnitude, which is backwards for two negative words.
    [[nodiscard]] Float extreme(Float a, Float b, bool greatest) const {
        const Float chosen = greatest ? max(a, b) : min(a, b);
        if (is_float() || (format_ == Format::UInt16 && !r_.flag(2))) {
            return chosen;
        }
        const Int backwards = format_ == Format::UInt32 ? bits(a) | bits(b) : bits(a) & bits(b);
        return select(sign_set(backwards), greatest ? min(a, b) : max(a, b), chosen);
    }

    [[nodiscard]] Float combine(Float a, Float b) const {
        if (!sums()) {
            return extreme(a, b, pool_ == Pool::Max);
        }
        return is_float() ? a + b : as_float(bits(a) + bits(b));
    }

    // Each row becomes the combination of itself and those after it.
    [[nodiscard]] Band fold_back(Band rows) const {
        for (size_t row = rows.size() - 1; row-- > 0;) {
            rows.at(row) = combine(rows.at(row), rows.at(row + 1));
        }
        return rows;
    }

    Band fold_every_fourth_row(uint32_t slot, uint32_t first) {
        Band rows;
        for (uint32_t band = 0; band < rows.size(); ++band) {
            at_row(r_, first + band * kBandRows);
            rows.at(band) = load(slot);
        }
        return fold_back(rows);
    }

    Float average(Float sum) {
        if (is_float()) {
            return sum * r_.constant(0);
        }
        const Int x = bits(sum);
        return as_float(format_ == Format::Int32 ? select(sign_set(x), -(abs(x) >> 5), x >> 5) : x >> 5);
    }

    // Rows 1, 2 and 3 get the sums from rows 4, 8 and 12 to row 15.
    void sum_columns(uint32_t slot) {
        std::array<Band, kBandRows> terms;
        for (uint32_t first = 0; first < kBandRows; ++first) {
            Band upper = fold_every_fourth_row(slot, first);
            upper[0] = combine(upper[0], fold_every_fourth_row(slot, 16 + first)[0]);
            for (uint32_t row = 0; row < kBandRows; ++row) {
                terms.at(row).at(first) = upper.at(row);
            }
        }
        for (uint32_t row = 0; row < kBandRows; ++row) {
            const Float sum = fold_back(terms.at(row))[0];
            at_row(r_, row);
            store(slot, pool_ == Pool::Average ? average(sum) : sum, true);
        }
    }

    // The winner of the 16 rows from `top`, and the losers of its last three contests.
    Band rank_half(uint32_t slot, uint32_t top) {
        Band rows;
        for (uint32_t row = 0; row < kBandRows; ++row) {
            rows.at(row) = fold_every_fourth_row(slot, top + row)[0];
            if (!is_word()) {
                at_row(r_, top + row);
                store(slot, rows.at(row), false);
                rows.at(row) = load(slot);
            }
        }
        const Band winners = fold_back(rows);
        Band ranked{winners[0]};
        for (uint32_t row = 1; row < kBandRows; ++row) {
            ranked.at(row) = extreme(rows.at(row - 1), winners.at(row), pool_ != Pool::Max);
        }
        return ranked;
    }

    void find_column_extremes(uint32_t slot) {
        const Band upper = rank_half(slot, 0);
        const Band lower = rank_half(slot, 16);
        for (uint32_t row = 0; row < kBandRows; ++row) {
            at_row(r_, row);
            store(slot, combine(upper.at(row), lower.at(row)), true);
        }
    }

    // Every even column of the left faces gets its row's result.
    void reduce_tile_rows(uint32_t slot, bool for_packer) {
        Band quarters;
        for (uint32_t quarter = 0; quarter < quarters.size(); ++quarter) {
            at_alternate_columns(r_, quarter / 2 * 16 + quarter % 2);
            quarters.at(quarter) = load(slot);
        }
        const Float result = fold_groups(r_, fold_back(quarters)[0], kSide * kGroupLanes, {4, 2, 1},
                                         [this](Float a, Float b) { return combine(a, b); });
        at_alternate_columns(r_, 0);
        store(slot, result, for_packer);
    }

    void reduce_block_rows(uint32_t first_slot, uint32_t width, uint32_t height) {
        if (std::max({width, height, width * height}) > p150::kDestTiles) {
            Routine::refuse("on a block that is larger than DEST");
        }
        if (sums()) {
            r_.needs(recording());
        } else if (format_ == Format::UInt16) {
            require_dest_bits(r_, 32);
        }
        r_.spares({}, recording());
        for (uint32_t tile = 0; tile < width * height; ++tile) {
            reduce_tile_rows(first_slot + tile, width == 1);
        }
        for (uint32_t row = 0; row < height && width > 1; ++row) {
            const uint32_t slot = first_slot + row * width;
            Float result = load(slot);
            for (uint32_t tile = 1; tile < width; ++tile) {
                result = combine(result, load(slot + tile));
            }
            store(slot, result, sums());
        }
    }

    Routine& r_;
    Pool pool_;
    Format format_;
};

}  // namespace

std::span<const Entry> reduce_entries() {
    static constexpr Entry kEntries[] = {
        {"sfpu_reduce_init", [](Routine& r) { Reduction(r).init(); }},
        {"sfpu_reduce", [](Routine& r) { Reduction(r).run(); }},
    };
    return kEntries;
}

}  // namespace tensim::sfpu
