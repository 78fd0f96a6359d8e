// Follows undefined data through one core's compute engine, lane by lane.
#pragma once

#include "sim/checks/data/histories.hpp"

namespace tensim::undefined {

// The tags of a register that holds a tile.
class TileTags {
public:
    using Lanes = std::array<Tag, numerics::kTileValues>;

    [[nodiscard]] bool any() const { return any_; }
    [[nodiscard]] const Lanes& lanes() const { return any_ ? *lanes_ : kNone; }
    void clear() { any_ = false; }
    void assign(const Lanes& lanes);

private:
    static constexpr Lanes kNone{};

    bool any_ = false;
    std::unique_ptr<Lanes> lanes_;
};

struct EngineTags {
    TileTags& source(tensix::Source which) { return sources[static_cast<size_t>(which)]; }

    std::array<TileTags, 2> sources;
    std::array<TileTags, p150::kDestTiles> dest;
    std::vector<Tag> kept;  // Empty until any is undefined.
};

// Each takes an operation that has not run yet.
void follow(const TileOpRun& run, EngineTags& tags, ShadowBlock& l1, Histories& histories);
void follow_vector(const tensix::VectorOp& op, const TileOpRun& run, EngineTags& tags, Histories& histories);

}  // namespace tensim::undefined
