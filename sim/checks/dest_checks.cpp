#include "sim/checks/dest_checks.hpp"

#include <fmt/format.h>

#include "sim/machine/api.hpp"

namespace tensim {
namespace {

using Channel = OrderingEdge::Channel;

// A kernel's own wait on the semaphore changes nothing, so it may be repeated.
bool is_raw(abi::Call call) {
    const std::string_view name = name_of(call);
    return name.find("SEM") != std::string_view::npos || name.find("semaphore") != std::string_view::npos;
}

bool uses_dest(const tensix::TileOp& op) {
    const auto* routine = std::get_if<tensix::VectorOp>(&op);
    return routine != nullptr ? routine->program->uses_dest : !std::holds_alternative<tensix::ClearDest>(op);
}

}  // namespace

void DestChecks::report(const Origin& origin, bool of_math, const std::string& what, std::string_view help) {
    const Handshake& core = cores_[origin.processor.core];
    const Side& side = of_math ? core.math : core.pack;
    Finding finding{kind::kDestHandshake,
                    Severity::Error,
                    what,
                    {{origin}},
                    std::string(help),
                    {fmt::format("math {} DEST and has committed {}; pack {} it and has released {}",
                                 core.math.holds ? "holds" : "does not hold", core.math.handed_on,
                                 core.pack.holds ? "holds" : "does not hold", core.pack.handed_on)}};
    if (side.last && side.last->cycle != origin.cycle) {
        const std::string_view by_math = side.holds ? "math acquired it here" : "math last committed it here";
        const std::string_view by_pack = side.holds ? "pack waited for it here" : "pack last released it here";
        finding.sites.push_back({*side.last, std::string(of_math ? by_math : by_pack)});
    }
    findings_.add(std::move(finding));
}

void DestChecks::on(const OrderingEdge& event) {
    if (event.channel == Channel::TensixSemaphore && event.side == OrderingEdge::Side::Acquire &&
        event.origin.processor.risc == Risc::Pack) {
        cores_[event.core].pack.signalled = true;
    }
    if (event.channel != Channel::DestFilled && event.channel != Channel::DestFreed) {
        return;
    }
    const bool takes = event.side == OrderingEdge::Side::Acquire;
    const bool of_math = takes == (event.channel == Channel::DestFreed);
    Side& side = of_math ? cores_[event.core].math : cores_[event.core].pack;
    const abi::Call call = call_number_of(chip_.processor(event.origin.processor).hart);
    if (takes && side.holds && !is_raw(call) && !is_raw(side.last_call)) {
        report(event.origin, of_math,
               fmt::format("{} runs while {} still holds DEST", name_of(call), of_math ? "math" : "pack"),
               of_math ? "call `tile_regs_commit` first" : "call `tile_regs_release` first");
    } else if (!takes && !side.holds && !side.signalled) {
        report(event.origin, of_math,
               fmt::format("{} runs while {} does not hold DEST", name_of(call), of_math ? "math" : "pack"),
               of_math ? "call `tile_regs_acquire` first" : "call `tile_regs_wait` first");
    }
    side.holds = takes;
    side.signalled = side.finished = false;
    side.handed_on += takes ? 0 : 1;
    side.last = event.origin;
    side.last_call = call;
}

void DestChecks::on(const TileOpIssued& event) {
    const Handshake& core = cores_[event.origin.processor.core];
    if (event.origin.processor.risc == Risc::Math && !core.math.holds && uses_dest(event.op)) {
        report(event.origin, true, fmt::format("{} uses DEST while math does not hold it", name_of(event.call)),
               "put it between `tile_regs_acquire` and `tile_regs_commit`");
    } else if (!core.pack.holds && !core.pack.signalled && std::holds_alternative<tensix::Pack>(event.op)) {
        report(event.origin, false, fmt::format("{} reads DEST while pack does not hold it", name_of(event.call)),
               "put it between `tile_regs_wait` and `tile_regs_release`");
    }
}

// A last acquire with no commit leaves nothing behind. If pack waits for that commit, the machine says so.
void DestChecks::on(const KernelEnded& event) {
    if (event.origin.processor.risc < Risc::Math) {
        return;
    }
    Handshake& core = cores_[event.origin.processor.core];
    (event.origin.processor.risc == Risc::Math ? core.math : core.pack).finished = true;
    if (core.pack.finished && core.pack.holds && core.pack.last) {
        report(*core.pack.last, false, "the kernel returns while pack still holds the DEST that it waited for here",
               "call `tile_regs_release` after the last pack");
    } else if (core.math.finished && core.pack.finished && core.math.handed_on > core.pack.handed_on &&
               core.math.last) {
        report(*core.math.last, true, "the kernel returns, and pack has never taken the DEST that is committed here",
               "follow each `tile_regs_commit` with `tile_regs_wait` and `tile_regs_release`");
    }
}

}  // namespace tensim
