#include "sim/checks/data/tiles.hpp"

#include <algorithm>

#include "sim/numerics/float_bits.hpp"
#include "sim/tensix/data_side.hpp"

namespace tensim::undefined {
namespace {

using namespace tensix;
using numerics::kFaceValues;
using numerics::kTileValues;
using Lanes = TileTags::Lanes;

Lanes arranged(const Lanes& lanes, Arrangement arrangement) {
    Lanes result = lanes;
    for (uint32_t lane = 0; arrangement != Arrangement::Same && lane < kTileValues; ++lane) {
        result[lane] = lanes[source_lane(arrangement, lane)];
    }
    return result;
}

// The FPU knows no NaN or infinity, so its product of zero and anything is zero.
bool is_zero(uint32_t bits, bool integers) { return integers ? bits == 0 : numerics::exponent_of(bits) == 0; }

// A row or a column of a face, as a factor of a dot product. The masks have a bit for each place.
struct Factor {
    uint32_t undefined = 0;
    uint32_t may_count = 0;
    Tag tag = kDefined;
};

Factor factor_at(const Lanes& tags, const Tile& tile, size_t first, size_t stride, bool integers) {
    Factor factor;
    for (size_t k = 0; k < kRowLanes; ++k) {
        const Tag tag = tags[first + k * stride];
        factor.undefined |= (tag != kDefined ? 1U : 0U) << k;
        factor.may_count |= (tag != kDefined || !is_zero(tile.lanes[first + k * stride], integers) ? 1U : 0U) << k;
        factor.tag = std::max(factor.tag, tag);
    }
    return factor;
}

Tag of_product(const Factor& a, const Factor& b) {
    return std::max((a.undefined & b.may_count) != 0 ? a.tag : kDefined,
                    (b.undefined & a.may_count) != 0 ? b.tag : kDefined);
}

class Follower {
public:
    Follower(const TileOpRun& run, EngineTags& tags, ShadowBlock& l1, Histories& histories)
        : run_(run), tags_(tags), l1_(l1), histories_(histories) {}

    void operator()(const Unpack& op) {
        if (l1_.is_defined(op.from.address.offset, run_.issued.reach.size())) {
            tags_.source(op.source).clear();
        } else {
            tags_.source(op.source).assign(arranged(stored_tags(op.from), op.arrangement));
        }
    }

    void operator()(const Move& op) {
        const TileTags& from = op.source ? tags_.source(*op.source) : dest(op.dest);
        if (from.any() || dest(op.dest).any()) {
            Lanes lanes = dest(op.dest).lanes();
            std::copy_n(arranged(from.lanes(), op.arrangement).begin(), op.faces * kFaceLanes, lanes.begin());
            dest(op.dest).assign(lanes);
        }
    }

    void operator()(const MoveToSource& op) {
        if (dest(op.from).any() || tags_.source(op.source).any()) {
            const Lanes& from = dest(op.from).lanes();
            Lanes lanes{};
            std::copy(from.begin() + op.first_lane, from.end(), lanes.begin());
            tags_.source(op.source).assign(lanes);
        }
    }

    void operator()(const FpuBinary& op) {
        if (!sources_matter() && !dest(op.dest).any()) {
            return;
        }
        Lanes b = tags_.source(Source::B).lanes();
        if (op.broadcast != Broadcast::None) {
            histories_.extend(b, Stage::Spread, actor());
        }
        Lanes lanes = dest(op.dest).lanes();
        for (size_t lane = 0; lane < kTileValues; ++lane) {
            if (const std::optional<size_t> other = b_lane_of(op, lane)) {
                lanes[lane] =
                    std::max(op.mode.accumulate ? lanes[lane] : kDefined, of_pair(op, lane, *other, b[*other]));
            }
        }
        histories_.extend(lanes, Stage::Computed, actor());
        dest(op.dest).assign(lanes);
    }

    void operator()(const FpuProduct& op) {
        if (!sources_matter()) {
            return;
        }
        Lanes added{};
        for (const numerics::FaceProduct& product : std::span(op.mode.products).first(op.mode.count)) {
            for (size_t k = 0; k < op.mode.depth; ++k) {
                add_product(op.mode, product.a_faces[k], product.b_faces[k], &added[product.dest_row * kRowLanes]);
            }
        }
        histories_.extend(added, Stage::Spread, actor());
        std::ranges::transform(added, dest(op.dest).lanes(), added.begin(),
                               [](Tag now, Tag earlier) { return earlier != kDefined ? earlier : now; });
        dest(op.dest).assign(added);
    }

    void operator()(const FpuMax& op) {
        const TileTags& a = tags_.source(Source::A);
        if (!a.any() && !dest(op.dest).any()) {
            return;
        }
        Lanes lanes = dest(op.dest).lanes();
        const std::span maxima(&lanes[op.dest_row * kRowLanes], kRowLanes);
        for (size_t lane = 0; lane < op.a_rows * kRowLanes; ++lane) {
            maxima[lane % kRowLanes] = std::max(maxima[lane % kRowLanes], a.lanes()[op.a_face * kFaceValues + lane]);
        }
        histories_.extend(maxima, Stage::Spread, actor());
        std::fill_n(maxima.data() + kRowLanes, 3 * kRowLanes, kDefined);
        dest(op.dest).assign(lanes);
    }

    void operator()(const TurnRow& op) {
        const bool to_source = op.into == TurnRow::Into::SourceA;
        if (!dest(op.dest).any() && !tags_.source(Source::A).any()) {
            return;
        }
        const Lanes old = dest(op.dest).lanes();
        Lanes lanes = old;
        Lanes source = tags_.source(Source::A).lanes();
        std::fill_n(&lanes[op.row * kRowLanes], kRowLanes, kDefined);
        Tag* face = to_source ? source.data() : &lanes[op.row * kRowLanes];
        std::fill_n(face, kFaceValues, kDefined);
        for (size_t i = 0; i < kRowLanes; ++i) {
            face[i * kRowLanes] = old[op.row * kRowLanes + i];
            if (op.into == TurnRow::Into::DestAndAdded) {
                face[i] = face[i * kRowLanes];
            } else if (op.into == TurnRow::Into::Dest && op.row != 0 && i != 0) {
                face[i] = old[i * kRowLanes];
            }
        }
        dest(op.dest).assign(lanes);
        tags_.source(Source::A).assign(source);
    }

    void operator()(const VectorOp& op) { follow_vector(op, run_, tags_, histories_); }

    void operator()(const ClearDest& op) {
        for (uint32_t slot = 0; slot < op.count; ++slot) {
            dest({op.first.index + slot}).clear();
        }
    }

    void operator()(const Pack& op) {
        const uint32_t extent = run_.issued.reach.size();
        const bool adds_undefined = op.accumulate && !l1_.is_defined(op.to.address.offset, extent);
        if (!dest(op.source).any() && !adds_undefined && extent == op.to.bytes_moved()) {
            l1_.define(op.to.address.offset, extent);
            return;
        }
        Lanes lanes = adds_undefined ? stored_tags(op.to) : Lanes{};
        for (uint32_t lane = 0; dest(op.source).any() && lane < kTileValues; ++lane) {
            lanes[lane] = std::max(lanes[lane], op.kept.has(lane) ? dest(op.source).lanes()[lane] : kDefined);
        }
        store_tags(op.to, lanes);
    }

private:
    static constexpr size_t kMostRowBytes = kRowLanes * sizeof(uint32_t);

    [[nodiscard]] Actor actor() const { return {run_.issued.origin, run_.issued.call}; }
    [[nodiscard]] const Registers& values() const { return *values_of(run_.engine); }
    TileTags& dest(DestSlot slot) { return tags_.dest[slot.index]; }
    [[nodiscard]] bool sources_matter() const { return tags_.sources[0].any() || tags_.sources[1].any(); }

    Tag of_pair(const FpuBinary& op, size_t a_lane, size_t b_lane, Tag b) {
        const Tag a = tags_.source(Source::A).lanes()[a_lane];
        const bool integers = op.input == FpuInput::Integers;
        const bool has_zero = (a == kDefined && is_zero(values().src_a().lanes[a_lane], integers)) ||
                              (b == kDefined && is_zero(values().src_b().lanes[b_lane], integers));
        return op.mode.op == BinaryOp::Multiply && has_zero ? kDefined : std::max(a, b);
    }

    void add_product(const numerics::ProductMode& mode, size_t a_face, size_t b_face, Tag* face) {
        std::array<Factor, kRowLanes> columns;
        for (size_t column = 0; column < kRowLanes; ++column) {
            columns[column] = factor_at(tags_.source(Source::A).lanes(), values().src_a(),
                                        a_face * kFaceValues + column, kRowLanes, mode.integers);
        }
        for (size_t row = 0; row < mode.rows; ++row) {
            const Factor b = factor_at(tags_.source(Source::B).lanes(), values().src_b(),
                                       b_face * kFaceValues + row * kRowLanes, 1, mode.integers);
            for (const Factor& a : columns) {
                *face = std::max(*face, of_product(a, b));
                ++face;
            }
        }
    }

    Lanes stored_tags(const Stored& stored) {
        std::vector<Tag> bytes(stored.extent());
        l1_.read(stored.address.offset, bytes);
        histories_.begin(bytes, actor(), l1_of(run_.issued.origin.processor.core), stored.address.offset);
        const uint32_t last_byte = (stored.value_bits() - 1) / 8;
        Lanes lanes{};
        stored.layout.for_each_row([&](uint32_t lane, uint32_t value) {
            const Tag exponent = stored.exponent_bytes != 0 ? bytes[Stored::exponent_offset_of(value)] : kDefined;
            for (uint32_t column = 0; column < stored.layout.columns; ++column) {
                const uint32_t at = std::min(stored.offset_of(value + column), static_cast<uint32_t>(bytes.size() - 1));
                lanes[lane + column] = std::max({exponent, bytes[at], bytes[at + last_byte]});
            }
        });
        return lanes;
    }

    // The 16 values of a block float's row share an exponent, so one that is undefined spoils them all.
    void store_tags(const Stored& stored, const Lanes& lanes) {
        const uint32_t address = stored.address.offset;
        const uint32_t row_bytes = stored.layout.columns * stored.value_bits() / 8;
        const bool block = stored.exponent_bytes != 0;
        l1_.define(address, stored.exponent_bytes);
        stored.layout.for_each_row([&](uint32_t lane, uint32_t value) {
            const Tag worst =
                *std::max_element(&lanes[lane], &lanes[lane] + (block ? kRowLanes : stored.layout.columns));
            if (block || worst == kDefined) {
                const Tag tag = histories_.extend(worst, Stage::Spread, actor());
                l1_.fill(address + stored.offset_of(value), row_bytes, tag);
                l1_.fill(address + Stored::exponent_offset_of(value), block ? 1 : 0, tag);
                return;
            }
            std::array<Tag, kMostRowBytes> row{};
            for (uint32_t byte = 0; byte < row_bytes; ++byte) {
                row[byte] = lanes[lane + byte * 8 / stored.value_bits()];
            }
            l1_.write(address + stored.offset_of(value), std::span(row).first(row_bytes));
        });
    }

    const TileOpRun& run_;
    EngineTags& tags_;
    ShadowBlock& l1_;
    Histories& histories_;
};

}  // namespace

void TileTags::assign(const Lanes& lanes) {
    any_ = lanes != kNone;
    if (any_ && !lanes_) {
        lanes_ = std::make_unique<Lanes>();
    }
    if (any_) {
        *lanes_ = lanes;
    }
}

void follow(const TileOpRun& run, EngineTags& tags, ShadowBlock& l1, Histories& histories) {
    std::visit(Follower(run, tags, l1, histories), run.issued.op);
}

}  // namespace tensim::undefined
