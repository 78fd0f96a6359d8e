#include "sim/checks/cb_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/machine/api.hpp"
#include "sim/machine/waits.hpp"

namespace tensim {
namespace {

using Channel = OrderingEdge::Channel;

uint64_t total_moved(const std::array<CbGrip, p150::kRiscsPerCore>& grips) {
    uint64_t pages = 0;
    for (const CbGrip& grip : grips) {
        pages += grip.moved;
    }
    return pages;
}

std::string_view call_at(const Chip& chip, const Origin& origin) {
    return name_of(call_number_of(chip.processor(origin.processor).hart));
}

}  // namespace

std::string pages_text(uint64_t pages) {
    return pages == 0 ? "no page" : fmt::format("{} page{}", pages, pages == 1 ? "" : "s");
}

CbChecks::CbChecks(Findings& findings, const Chip& chip) : findings_(findings), chip_(chip), cores_(chip.cores.size()) {
    for (size_t core = 0; core < cores_.size(); ++core) {
        std::vector<CbRing>& rings = cores_[core].rings;
        for (uint32_t index = 0; index < p150::kCbCount; ++index) {
            if (const CbPlacement& place = chip.cores[core].cbs[index].placement; place.page_bytes != 0) {
                cores_[core].by_index[index] = static_cast<uint8_t>(rings.size());
                CbRing& ring = rings.emplace_back(CbRing{index, place});
                ring.fronts.fill({place.base.offset});
                ring.backs.fill({place.base.offset});
                cores_[core].places.push_back(range_at(place.base, place.bytes));
                cores_[core].lowest = std::min(cores_[core].lowest, place.base.offset);
            }
        }
    }
}

bool CbChecks::is_steered(CbRing& ring, bool back, Risc risc, const abi::CbInterface& fifo) {
    CbGrip& grip = ring.grip(back, risc);
    const unsigned shift = cb_address_shift(risc);
    if ((back ? fifo.fifo_wr_ptr : fifo.fifo_rd_ptr) << shift != grip.pointer ||
        fifo.fifo_page_size << shift != ring.place.page_bytes || fifo.fifo_limit << shift != ring.end()) {
        grip.steered = true;
    }
    return grip.steered;
}

bool CbChecks::is_steered(CbRing& ring, bool back, ProcessorId id) const {
    const Processor& processor = chip_.processor(id);
    return id.risc != Risc::Math && is_steered(ring, back, id.risc, processor.fifo(ring.index));
}

// The edge comes before the call has moved the processor's pointer.
void CbChecks::on(const OrderingEdge& event) {
    if (event.channel == Channel::TensixSemaphore && event.side == OrderingEdge::Side::Acquire) {
        for (CbRing& ring : cores_[event.core].rings) {
            ring.grip(false, event.origin.processor.risc).signalled = true;
        }
    }
    if (event.channel != Channel::CbFilled && event.channel != Channel::CbFreed) {
        return;
    }
    const bool takes = event.side == OrderingEdge::Side::Acquire;
    const bool back = takes == (event.channel == Channel::CbFreed);
    const Risc risc = event.origin.processor.risc;
    Rings& core = cores_[event.core];
    CbRing& ring = core.rings[core.by_index[event.index]];
    CbGrip& grip = ring.grip(back, risc);
    core.cleared[static_cast<size_t>(risc)] = {};
    grip.touched = true;
    grip.signalled = false;
    if (back && (takes || event.amount != 0)) {
        ring.producers |= bit_of(risc);
    }
    if (back && ring.doubted) {
        ring.grip(false, risc).doubt.reset();  // A producer may read what it likes.
    }
    if (!is_steered(ring, back, risc, *event.fifo) && !back && ring.doubted && grip.doubt &&
        total_moved(ring.fronts) == grip.moved) {
        report_not_held(ring, grip, back, grip.doubt->origin, grip.doubt->message);
        grip.doubt.reset();
    }
    if (takes && !back && ring.doubted) {
        check_early_pop(ring);
    }
    if (takes) {
        grip.held = std::max(grip.held, event.amount);
        grip.asked += event.amount;
        grip.taken_at.emplace(event.origin);
    } else if (event.amount != 0) {
        move(ring, back, event);
    }
}

void CbChecks::on(const KernelEnded& event) {
    const ProcessorId id = event.origin.processor;
    if (std::ranges::none_of(chip_.cores[id.core].processors,
                             [&](const Processor& other) { return other.id != id && other.unfinished(); })) {
        for (CbRing& ring : cores_[id.core].rings) {
            // The idle cores of tt-metal's RMS norm do this, and no one looks at the counters again.
            if (ring.early_pop && std::ranges::none_of(ring.backs, &CbGrip::moved)) {
                findings_.add({kind::kCbNotHeld,
                               Severity::Note,
                               ring.early_pop->message + "; nothing else uses that CB",
                               {{ring.early_pop->origin}},
                               "pop only what was waited for"});
                continue;
            }
            check_early_pop(ring);
            check_never_popped(ring);
        }
    }
}

// While more is popped than pushed, the counters wrap, and any wait passes.
void CbChecks::check_early_pop(CbRing& ring) {
    if (const auto pop = std::exchange(ring.early_pop, std::nullopt);
        pop && total_moved(ring.fronts) > total_moved(ring.backs)) {
        report_not_held(ring, CbGrip{}, false, pop->origin, pop->message);
    }
}

// Leaving pages is legal, and so is waiting again for a constant. It is a forgotten pop when the waits add up to just
// what was pushed, and yet never got past the first pages.
void CbChecks::check_never_popped(CbRing& ring) {
    const uint64_t pushed = total_moved(ring.backs);
    if (total_moved(ring.fronts) != 0 || ring.place.over_tensor ||
        std::ranges::any_of(ring.fronts, [&](const CbGrip& grip) { return grip.steered || grip.held >= pushed; })) {
        return;
    }
    for (const CbGrip& grip : ring.fronts) {
        if (grip.asked == pushed && grip.taken_at) {
            findings_.add(
                {kind::kCbNotHeld,
                 Severity::Warning,
                 fmt::format("{} waits for the same {} of CB {} each time, as nothing pops there; {} were pushed",
                             role_of(grip.taken_at->processor.risc), pages_text(grip.held), ring.index, pushed),
                 {{*grip.taken_at}},
                 fmt::format("call `cb_pop_front({}, n)` after each block", ring.index)});
        }
    }
}

void CbChecks::move(CbRing& ring, bool back, const OrderingEdge& event) {
    CbGrip& grip = ring.grip(back, event.origin.processor.risc);
    const uint64_t block_end = grip.pointer + uint64_t{event.amount} * ring.place.page_bytes;
    uint8_t& movers = ring.movers[back ? 1 : 0];
    movers |= bit_of(event.origin.processor.risc);
    if (!grip.steered) {
        if ((movers & (movers - 1)) != 0) {
            check_owner(ring, back, event);
        }
        if (event.amount > grip.held || ring.doubted) {
            check_count(ring, back, event);
        }
        if (block_end > ring.end()) {
            report_straddle(ring, grip, back, event.amount, event.origin,
                            fmt::format("{} {} a block", call_at(chip_, event.origin), back ? "pushes" : "pops"));
        }
    }
    grip.pointer = static_cast<uint32_t>(block_end - (block_end >= ring.end() ? ring.place.bytes : 0));
    grip.held -= std::min(grip.held, event.amount);
    grip.moved += event.amount;
    grip.moved_at.emplace(event.origin);
    if (ring.doubted) {
        grip.doubt.reset();
    }
}

void CbChecks::check_owner(CbRing& ring, bool back, const OrderingEdge& event) {
    const Risc risc = event.origin.processor.risc;
    for (const CbGrip& other : back ? ring.backs : ring.fronts) {
        if (other.moved_at && other.moved_at->processor.risc != risc && !other.steered) {
            const std::string_view role = role_of(other.moved_at->processor.risc);
            const std::string_view verb = back ? "pushes" : "pops";
            findings_.add({kind::kCbTwoOwners,
                           Severity::Error,
                           fmt::format("{} {} at the {} of CB {}, and so does {}; each keeps a pointer of its own",
                                       role_of(risc), verb, back ? "back" : "front", ring.index, role),
                           {{event.origin}, {*other.moved_at, fmt::format("{} {} here", role, verb)}},
                           fmt::format("give each {} a CB of its own", back ? "producer" : "consumer")});
        }
    }
}

void CbChecks::check_count(CbRing& ring, bool back, const OrderingEdge& event) {
    const Risc risc = event.origin.processor.risc;
    const CbGrip& grip = ring.grip(back, risc);
    const bool surplus = event.amount > grip.held;
    // tt-metal's softmax fills its mask by hand, and pushes it once with no reserve. An empty CB has the room.
    const bool fills_a_constant = !grip.taken_at && total_moved(ring.backs) == 0;
    if (back && grip.doubt && ((surplus && !fills_a_constant) || grip.doubt->brings_data)) {
        report_not_held(ring, grip, back, grip.doubt->origin, grip.doubt->message);
        return;
    }
    const CbGrip& unpack = ring.grip(false, Risc::Unpack);
    const bool in_place = risc == Risc::Pack && grip.moved >= ring.place.pages() &&
                          grip.moved + event.amount - ring.place.pages() <= unpack.moved + unpack.held;
    if (!surplus || in_place) {
        return;
    }
    const uint64_t pushed = total_moved(ring.backs);
    const uint64_t popped = total_moved(ring.fronts);
    const bool exists = back ? pushed + event.amount <= popped + ring.place.pages() : popped + event.amount <= pushed;
    // A tensor's pages are there from the start. One processor at both ends knows the count without asking.
    const bool resident = ring.place.over_tensor && (back || !grip.taken_at);
    const bool knows = resident || ring.grip(!back, risc).moved != 0 || (back && !grip.taken_at);
    if (knows && (exists || (resident && !back))) {
        return;
    }
    std::string message =
        fmt::format("{} {} {} of CB {}, and {} holds {}", call_at(chip_, event.origin), back ? "pushes" : "pops",
                    pages_text(event.amount), ring.index, role_of(risc), pages_text(grip.held));
    // tt-metal's kernels drop their own results with no wait, and on an idle core the constants that they never needed.
    const bool own_result = risc == Risc::Unpack && ring.grip(true, Risc::Pack).touched;
    if (back || (grip.taken_at && !own_result)) {
        report_not_held(ring, grip, back, event.origin, std::move(message));
    } else if (!exists && !ring.early_pop) {
        ring.early_pop = {event.origin, std::move(message), false};
        ring.doubted = true;
    }
}

void CbChecks::report_straddle(const CbRing& ring, const CbGrip& grip, bool back, uint32_t pages, const Origin& origin,
                               const std::string& what) {
    const uint32_t position = (grip.pointer - ring.place.base.offset) / ring.place.page_bytes;
    Finding finding{kind::kCbStraddle,
                    Severity::Error,
                    fmt::format("{} of {} that starts at page {} of CB {}, which has {}", what, pages_text(pages),
                                position, ring.index, pages_text(ring.place.pages())),
                    {{origin}},
                    fmt::format("the blocks of each lap must add up to the CB's size; this one would fit in {}",
                                pages_text(uint64_t{position} + pages))};
    if (grip.taken_at) {
        finding.sites.push_back(
            {*grip.taken_at, back ? "the block was reserved here" : "the block was waited for here"});
    }
    findings_.add(std::move(finding));
}

void CbChecks::report_not_held(const CbRing& ring, const CbGrip& grip, bool back, const Origin& origin,
                               std::string message) {
    Finding finding{kind::kCbNotHeld,
                    Severity::Error,
                    std::move(message),
                    {{origin}},
                    fmt::format("call `{}({}, n)` first, with an n that covers every page used before the next {}",
                                back ? "cb_reserve_back" : "cb_wait_front", ring.index, back ? "push" : "pop")};
    const auto earlier = [&](const std::optional<Origin>& call) { return call && call->cycle <= origin.cycle; };
    if (grip.taken_at) {
        const std::string_view call = back ? "reserve" : "wait";
        finding.sites.push_back({*grip.taken_at, earlier(grip.taken_at) ? fmt::format("the last {}", call)
                                                                        : fmt::format("this {} is too late", call)});
    }
    if (grip.moved_at && earlier(grip.moved_at) &&
        (!grip.taken_at || !earlier(grip.taken_at) || grip.moved_at->cycle > grip.taken_at->cycle)) {
        finding.sites.push_back({*grip.moved_at, back ? "the last push" : "the last pop"});
    }
    if (back && !grip.taken_at && total_moved(ring.backs) == 0) {
        finding.mark_harmless("the CB is still empty");
    }
    findings_.add(std::move(finding));
}

}  // namespace tensim
