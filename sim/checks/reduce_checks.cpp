#include "sim/checks/reduce_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/api.hpp"
#include "sim/tensix/data_side.hpp"

namespace tensim {

using tensix::kRowLanes;
using tensix::Source;

namespace {

bool is_copy(std::string_view call, const tensix::Move& op) {
    return call.starts_with("copy_") || (call.starts_with("llk_math_eltwise_unary_datacopy") && op.source == Source::A);
}

}  // namespace

void ReduceChecks::on(const UnitProgrammed& event) {
    Core& core = cores_[event.origin.processor.core];
    const std::string_view family = event.operation.family;
    const bool reduction =
        family == "reduce" || family == "row sum" || family == "block row maximum" || family == "sum of DEST";
    if (event.origin.processor.risc == Risc::Unpack) {
        core.by_faces = family == "elementwise";
    } else if (event.origin.processor.risc == Risc::Math) {
        core.reducing = reduction;
        core.sums_rows = family == "row sum";
        core.init = reduction ? event.origin : core.init;
    }
}

void ReduceChecks::on(const TileOpRun& event) {
    const TileOpIssued& issued = event.issued;
    Core& core = cores_[issued.origin.processor.core];
    if (const auto* pack = std::get_if<tensix::Pack>(&issued.op)) {
        if (core.marked) {
            check_stale_lanes(core, issued, *pack);
        }
        check_mask(core, event, *pack);
    } else {
        std::visit([&](const auto& op) { follow(core, issued, op); }, issued.op);
    }
}

void ReduceChecks::mark(Core& core, tensix::DestSlot dest, const TileOpIssued& issued, uint64_t rows, uint64_t tails) {
    Slot& slot = core.slots[dest.index];
    core.marked = slot.reduced = true;
    slot.stale_rows |= rows;
    slot.stale_tails |= tails;
    if ((rows | tails) != 0) {
        slot.cause = issued.origin;
    }
}

void ReduceChecks::pool(Core& core, const TileOpIssued& issued, tensix::DestSlot dest, uint64_t stale_rows) {
    mark(core, dest, issued, stale_rows, core.stale_last_pool ? 1 : 0);
    core.stale_last_pool = false;
}

void ReduceChecks::follow(Core& core, const TileOpIssued& /*issued*/, const tensix::Unpack& op) {
    const tensix::Layout& layout = op.from.layout;
    if (op.source != Source::B) {
        return;
    }
    const bool first_rows = layout.rows == 1 && layout.columns == kRowLanes;
    core.source.scaler_rows = core.source.scaler_rows || !first_rows;
    if (!first_rows && !core.by_faces && layout.down * layout.across > 1) {
        core.source.turned_edge = core.source.turned_rest = true;
    }
}

// A copy empties a bank of SrcB for each face, and there are two banks.
void ReduceChecks::follow(Core& core, const TileOpIssued& issued, const tensix::Move& op) {
    if (!op.source) {
        core.source = {true, true, true};
        return;
    }
    if (op.faces == 4 && core.marked) {
        Slot& slot = core.slots[op.dest.index];
        slot = {.reduced = slot.reduced};
    }
    if (op.faces > 1 && op.kind != tensix::MoveKind::Whole && core.source.any() && is_copy(name_of(issued.call), op)) {
        core.source = {};
    }
}

void ReduceChecks::follow(Core& core, const TileOpIssued& /*issued*/, const tensix::MoveToSource& op) {
    core.source.scaler_rows = core.source.scaler_rows || op.source == Source::B;
}

// A sum of columns writes four rows, of which the model may have computed only the first.
void ReduceChecks::follow(Core& core, const TileOpIssued& issued, const tensix::FpuProduct& op) {
    if (!core.reducing) {
        return;
    }
    constexpr uint64_t kLaterRows = 0b1110;
    const bool stale = op.mode.rows == 1 || (op.mode.rows == 4 && core.source.scaler_rows);
    pool(core, issued, op.dest, stale && !core.sums_rows ? kLaterRows << op.mode.products[0].dest_row : 0);
}

void ReduceChecks::follow(Core& core, const TileOpIssued& issued, const tensix::FpuMax& op) {
    pool(core, issued, op.dest, 0);
}

// Turning brings the old first column into the first row, and leaves the results in the first column.
void ReduceChecks::follow(Core& core, const TileOpIssued& issued, const tensix::TurnRow& op) {
    using Into = tensix::TurnRow::Into;
    StaleSource& source = core.source;
    if (op.into == Into::SourceA) {
        core.stale_last_pool = source.turned_edge || source.turned_rest;
    } else {
        const bool first_row = op.into == Into::Dest && op.row == 0 && source.turned_edge;
        const uint64_t tails = (source.turned_rest ? 0xFFFEU : 0U) | (first_row ? 1U : 0U);
        mark(core, op.dest, issued, 0, tails << op.row);
    }
    source.turned_edge = true;
}

// Each lane that a routine stores is taken to depend on that lane of every slot that it has loaded.
void ReduceChecks::follow(Core& core, const TileOpIssued& issued, const tensix::VectorOp& op) {
    Slot loaded;
    loaded.reduced = issued.call == "sfpu_reduce"_call;
    if (!core.init && !loaded.reduced) {
        return;
    }
    core.marked = true;
    const auto merge = [](Slot& into, const Slot& from) {
        into.cause = (from.stale_rows | from.stale_tails) != 0 ? from.cause : into.cause;
        into.stale_rows |= from.stale_rows;
        into.stale_tails |= from.stale_tails;
        into.reduced = into.reduced || from.reduced;
    };
    for (const sfpu::Step& step : op.program->steps) {
        if (step.kind == sfpu::Step::Kind::Load) {
            merge(loaded, core.slots[op.slot_of(step.element(0)).index]);
        } else if (step.kind == sfpu::Step::Kind::Store) {
            merge(core.slots[op.slot_of(step.element(0)).index], loaded);
        }
    }
}

void ReduceChecks::follow(Core& core, const TileOpIssued& /*issued*/, const tensix::ClearDest& op) {
    std::fill_n(&core.slots[op.first.index], core.marked ? op.count : 0, Slot{});
}

void ReduceChecks::check_stale_lanes(const Core& core, const TileOpIssued& issued, const tensix::Pack& op) {
    const Slot& slot = core.slots[op.source.index];
    const uint64_t stale = op.kept.rows & (slot.stale_rows | (op.kept.columns > 1 ? slot.stale_tails : 0));
    if (stale == 0) {
        return;
    }
    bool packed = false;
    op.to.layout.for_each_row(
        [&](uint32_t lane, uint32_t /*value*/) { packed = packed || (stale >> lane / kRowLanes & 1) != 0; });
    if (packed) {
        findings_.add({kind::kUnverified,
                       Severity::Note,
                       fmt::format("{} writes values beside a reduction's results, which on the card depend on what "
                                   "earlier operations left in SrcB; the results themselves are exact",
                                   name_of(issued.call)),
                       {{issued.origin}, {slot.cause, "the reduction"}},
                       "if those values matter, pack before the reduction's uninit, which makes them zero"});
    }
}

// A late uninit does no harm while DEST holds a reduction, or while the mask drops only zeros.
void ReduceChecks::check_mask(const Core& core, const TileOpRun& event, const tensix::Pack& op) {
    if (op.kept == tensix::KeptLanes{} || !core.init || core.reducing ||
        std::ranges::any_of(core.slots, &Slot::reduced)) {
        return;
    }
    const tensix::Registers* values = values_of(event.engine);
    if (values == nullptr) {
        return;
    }
    const tensix::Tile& tile = values->dest.tile(op.source);
    bool drops = false;
    op.to.layout.for_each_row([&](uint32_t first, uint32_t /*value*/) {
        for (uint32_t lane = first; lane < first + op.to.layout.columns; ++lane) {
            drops = drops || (!op.kept.has(lane) && tile.lanes[lane] << 1 != 0);
        }
    });
    if (drops) {
        findings_.add({kind::kWrongInit,
                       Severity::Error,
                       fmt::format("{} packs a tile that is no reduction's result, while the packer still writes "
                                   "zeros outside a reduction's results",
                                   name_of(event.issued.call)),
                       {{event.issued.origin}, {*core.init, "the reduction that is still in force"}},
                       "call `reduce_uninit` after the reduction's last pack"});
    }
}

}  // namespace tensim
