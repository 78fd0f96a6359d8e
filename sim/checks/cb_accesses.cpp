// The part of CbChecks that judges tile operations, transfers, loads and stores.
#include <fmt/format.h>

#include <algorithm>

#include "sim/checks/cb_checks.hpp"
#include "sim/machine/api.hpp"
#include "sim/machine/waits.hpp"

namespace tensim {
namespace {

std::string_view actor_of(const CbTouch& touch) {
    const std::string_view scalar = touch.writes ? "a store" : "a load";
    return touch.call ? name_of(*touch.call) : scalar;
}

// The last byte of an access, counted round the ring from the processor's pointer, and its page.
uint32_t reach_of(const CbRing& ring, const CbGrip& grip, const CbTouch& touch) {
    const uint32_t lap = touch.address < grip.pointer ? ring.place.bytes : 0;
    return touch.address + lap - grip.pointer + touch.bytes - 1;
}

uint32_t page_of(const CbRing& ring, const CbGrip& grip, const CbTouch& touch) {
    return reach_of(ring, grip, touch) / ring.place.page_bytes;
}

std::string describe_touch(const CbRing& ring, const CbGrip& grip, const CbTouch& touch) {
    const std::string page = touch.address + ring.place.bytes < grip.pointer
                                 ? "a page before the start"
                                 : fmt::format("page {}", page_of(ring, grip, touch));
    return fmt::format("{} {} {} of CB {}, counted from its {}, and {} holds {}", actor_of(touch),
                       touch.writes ? "writes" : "reads", page, ring.index, touch.writes ? "back" : "front",
                       role_of(touch.origin.processor.risc), pages_text(grip.held));
}

bool is_inside(const CbRing& ring, const CbTouch& touch) {
    return ring.has(touch.address) && touch.bytes <= ring.end() - touch.address;
}

}  // namespace

void CbChecks::on(const TransferIssued& event) {
    if (event.kind == TransferKind::Increment || event.bytes == 0) {
        return;
    }
    const bool reads = event.kind == TransferKind::Read;
    const bool own = event.remote.kind == Node::Kind::Worker && event.remote.index == event.origin.processor.core;
    check({event.origin, event.call, event.local.offset, event.bytes, reads, reads && !own});
    // What a write does to the sender's own L1 is often part of a multicast, and held by another processor.
    if (own && reads) {
        check({event.origin, event.call, static_cast<uint32_t>(event.remote_offset), event.bytes, false});
    }
}

// The first read clears the bytes around it, and those usually hold all the others.
void CbChecks::on_many(const LocalReads& run) {
    const ProcessorId id = run.first.origin.processor;
    const auto& [readable, writable] = cores_[id.core].cleared[static_cast<size_t>(id.risc)];
    for (const LocalReads::Read& read : run.reads) {
        if (readable.holds(run.from) && writable.holds(run.to)) {
            return;
        }
        CbChecks::on(run.event_of(read));
    }
}

void CbChecks::on(const L1Accessed& event) {
    const auto& [readable, writable] = cores_[event.processor.core].cleared[static_cast<size_t>(event.processor.risc)];
    if ((event.loaded.empty() || readable.holds(event.loaded)) &&
        (event.stored.empty() || writable.holds(event.stored))) {
        return;
    }
    for (const riscv::L1Access& access : event.accesses) {
        check({event.origin_of(access), std::nullopt, access.address, access.bytes, access.is_store});
    }
}

void CbChecks::on(const TileOpIssued& event) {
    const auto* unpack = std::get_if<tensix::Unpack>(&event.op);
    const auto* pack = std::get_if<tensix::Pack>(&event.op);
    if (!event.cb || event.cb->index >= p150::kCbCount || (unpack == nullptr && pack == nullptr)) {
        return;
    }
    Rings& core = cores_[event.origin.processor.core];
    if (core.rings.empty() || core.rings[core.by_index[event.cb->index]].index != event.cb->index) {
        return;
    }
    CbRing& ring = core.rings[core.by_index[event.cb->index]];
    // Where pages are rows, a block may have fewer of them than a tile is high.
    const bool whole =
        ring.place.page_bytes >= tile_bytes(event.cb->format) && event.cb->format == event.cb->configured;
    const CbTouch touch{event.origin,      event.call,
                        event.reach.first, whole ? event.reach.size() : 1,
                        pack != nullptr,   pack != nullptr && !pack->accumulate};
    if (is_held(ring, touch) || straddles(ring, touch.writes, touch) ||
        (is_inside(ring, touch) && is_held_anywhere(touch))) {
        return;
    }
    if (!touch.writes) {
        judge_read(ring, touch);
    } else if (is_inside(ring, touch)) {  // Otherwise it is out of its buffer.
        judge_write(ring, touch);
    }
}

// A hold may wrap round the ring. It also clears the bytes around the access.
bool CbChecks::is_held(CbRing& ring, const CbTouch& touch) {
    if (!is_inside(ring, touch)) {
        return false;
    }
    const Risc risc = touch.origin.processor.risc;
    L1Range& cleared = cores_[touch.origin.processor.core].cleared_for(touch);
    if (ring.place.over_tensor || (!touch.writes && (ring.producers & bit_of(risc)) != 0)) {
        cleared = {ring.place.base.offset, ring.end()};
        return true;
    }
    return std::ranges::any_of(std::array{touch.writes, !touch.writes}, [&](bool back) {
        const CbGrip& grip = ring.grip(back, risc);
        const uint64_t held = uint64_t{grip.held} * ring.place.page_bytes;
        if (reach_of(ring, grip, touch) >= held && held + ring.place.page_bytes <= ring.place.bytes) {
            return false;
        }
        cleared = {grip.pointer, static_cast<uint32_t>(std::min<uint64_t>(grip.pointer + held, ring.end()))};
        return true;
    });
}

// Several indices may share memory.
bool CbChecks::is_held_anywhere(const CbTouch& touch) {
    Rings& core = cores_[touch.origin.processor.core];
    for (size_t index = 0; index < core.places.size(); ++index) {
        if (core.places[index].holds({touch.address, touch.address + 1}) && is_held(core.rings[index], touch)) {
            return true;
        }
    }
    return false;
}

bool CbChecks::straddles(CbRing& ring, bool back, const CbTouch& touch) {
    const CbGrip& grip = ring.grip(back, touch.origin.processor.risc);
    const uint64_t block_end = grip.pointer + uint64_t{grip.held} * ring.place.page_bytes;
    if (block_end <= ring.end() || touch.address < grip.pointer || touch.address >= block_end ||
        touch.address + touch.bytes <= ring.end() || is_steered(ring, back, touch.origin.processor)) {
        return false;
    }
    report_straddle(
        ring, grip, back, grip.held, touch.origin,
        fmt::format("{} {} past the end of the ring, in a block", actor_of(touch), touch.writes ? "writes" : "reads"));
    return true;
}

void CbChecks::look_up(const CbTouch& touch) {
    Rings& core = cores_[touch.origin.processor.core];
    if (touch.address < core.lowest) {  // Such as an argument or a semaphore.
        core.cleared_for(touch) = {touch.address, core.lowest};
        return;
    }
    if (is_held_anywhere(touch)) {
        return;
    }
    const Risc risc = touch.origin.processor.risc;
    // What follows a ring may be a CB that the processor uses in its own right.
    const bool in_use = std::ranges::any_of(core.rings, [&](CbRing& ring) {
        return is_inside(ring, touch) && (ring.grip(true, risc).touched || ring.grip(false, risc).touched);
    });
    for (CbRing& ring : core.rings) {
        if (!in_use && (straddles(ring, true, touch) || straddles(ring, false, touch))) {
            return;
        }
    }
    L1Range gap{touch.address, p150::kL1Bytes};
    for (CbRing& ring : core.rings) {
        if (is_inside(ring, touch)) {
            touch.writes ? judge_write(ring, touch) : judge_read(ring, touch);
        }
        gap.end = ring.end() > touch.address ? std::min(gap.end, ring.place.base.offset) : gap.end;
    }
    if (!gap.empty()) {
        core.cleared_for(touch) = gap;
    }
}

// A processor that never waits or pops only looks, or uses the CB as plain memory.
void CbChecks::judge_read(CbRing& ring, const CbTouch& touch) {
    const Risc risc = touch.origin.processor.risc;
    CbGrip& grip = ring.grip(false, risc);
    grip.touched = true;
    const bool only_looks = grip.moved == 0 && std::ranges::any_of(ring.fronts, &CbGrip::moved);
    // Flash attention hands pages from pack to unpack by a semaphore.
    const bool handed_over = grip.signalled && ring.grip(true, Risc::Pack).touched;
    if (!only_looks && !handed_over && !is_steered(ring, false, touch.origin.processor)) {
        if (grip.taken_at || grip.moved_at || (risc == Risc::Unpack && touch.call)) {
            report_not_held(ring, grip, false, touch.origin, describe_touch(ring, grip, touch));
            return;
        }
        if (!grip.doubt) {
            grip.doubt = {touch.origin, describe_touch(ring, grip, touch), false};
            ring.doubted = true;
        }
    }
    cores_[touch.origin.processor.core].cleared_for(touch) = {ring.place.base.offset, ring.end()};
}

// A processor that never pushes uses the CB as scratch. In the first lap, readers also clear or prefetch pages that
// they reserve only later.
void CbChecks::judge_write(CbRing& ring, const CbTouch& touch) {
    const Risc risc = touch.origin.processor.risc;
    CbGrip& grip = ring.grip(true, risc);
    grip.touched = true;
    L1Range cleared{ring.place.base.offset, ring.end()};
    if (!is_steered(ring, true, touch.origin.processor) && ring.grip(false, risc).moved == 0) {
        const bool packs = risc == Risc::Pack && touch.call;
        const uint64_t page = grip.moved + page_of(ring, grip, touch);
        const bool first_lap = page < ring.place.pages();
        // A compute kernel works in place by packing over the pages that it has waited for, or adding to its own.
        const CbGrip& unpack = ring.grip(false, Risc::Unpack);
        const bool adds =
            !touch.brings_data && !ring.grip(false, Risc::Brisc).touched && !ring.grip(false, Risc::Ncrisc).touched;
        if (packs && !first_lap && (adds || page - ring.place.pages() < unpack.moved + unpack.held)) {
            return;
        }
        if (grip.moved != 0 && (packs || !first_lap)) {
            report_not_held(ring, grip, true, touch.origin, describe_touch(ring, grip, touch));
            return;
        }
        if (!grip.doubt) {
            grip.doubt = {touch.origin, describe_touch(ring, grip, touch),
                          packs || (touch.brings_data && grip.held == 0)};
            ring.doubted = true;
        }
        cleared.first = grip.pointer;
    }
    cores_[touch.origin.processor.core].cleared_for(touch) = cleared;
}

}  // namespace tensim
