// What a reduction leaves behind: a mask in the packer, and beside its results values that came from stale rows of
// SrcB.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

class ReduceChecks {
public:
    ReduceChecks(Findings& findings, Grid grid) : findings_(findings), cores_(grid.cores()) {}

    void on(const UnitProgrammed& event);
    void on(const TileOpRun& event);

private:
    // The model takes stale values to be zero, as they are at first and after a copy. These say where they may not be.
    struct StaleSource {
        bool scaler_rows = false;  // Rows 1 to 3, which a sum of columns reads with its scaler.
        bool turned_edge = false;  // The first column of rows 16 to 31, where a row of DEST is turned.
        bool turned_rest = false;

        [[nodiscard]] bool any() const { return scaler_rows || turned_edge || turned_rest; }
    };

    // A bit for each row of a slot.
    struct Slot {
        uint64_t stale_rows = 0;
        uint64_t stale_tails = 0;  // All but the first column.
        Origin cause{};
        bool reduced = false;
    };

    struct Core {
        std::optional<Origin> init{};  // Of the last reduction.
        bool reducing = false;
        bool marked = false;  // Until then every slot is blank.
        bool sums_rows = false;
        bool by_faces = false;  // The unpacker fills only the first 16 rows of SrcB.
        bool stale_last_pool = false;
        StaleSource source{};
        std::array<Slot, p150::kDestTiles> slots{};
    };

    static void mark(Core& core, tensix::DestSlot dest, const TileOpIssued& issued, uint64_t rows, uint64_t tails);
    static void pool(Core& core, const TileOpIssued& issued, tensix::DestSlot dest, uint64_t stale_rows);

    template <typename Record>
    static void follow(Core& /*core*/, const TileOpIssued& /*issued*/, const Record& /*op*/) {}
    static void follow(Core& core, const TileOpIssued& issued, const tensix::Unpack& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::Move& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::MoveToSource& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::FpuProduct& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::FpuMax& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::TurnRow& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::VectorOp& op);
    static void follow(Core& core, const TileOpIssued& issued, const tensix::ClearDest& op);

    void check_stale_lanes(const Core& core, const TileOpIssued& issued, const tensix::Pack& op);
    void check_mask(const Core& core, const TileOpRun& event, const tensix::Pack& op);

    Findings& findings_;
    std::vector<Core> cores_;
};

}  // namespace tensim
