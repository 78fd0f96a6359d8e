#include "sim/checks/noc_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/machine/address_faults.hpp"
#include "sim/machine/api.hpp"

namespace tensim {
namespace {

std::string text_of(NocCoord coord) { return fmt::format("({},{})", coord.x, coord.y); }

bool is_worker(const Grid& grid, NocCoord coord) {
    const std::optional<Node> node = grid.node_at(coord);
    return node && node->kind == Node::Kind::Worker;
}

// The cores of a rectangle, as `place` names them.
template <typename Place>
uint32_t count_in(const Grid& grid, const noc::Address& rectangle, const MulticastIssued& event, Place place) {
    uint32_t count = 0;
    for (uint32_t core = 0; core < grid.cores(); ++core) {
        const bool receives = event.loopback || core != event.origin.processor.core;
        count += receives && noc::covers(rectangle, event.noc, place(grid.core_at(core))) ? 1U : 0U;
    }
    return count;
}

noc::Address in_order(const MulticastIssued& event) {
    const NocCoord low{std::min(event.start.x, event.end.x), std::min(event.start.y, event.end.y)};
    const NocCoord high{std::max(event.start.x, event.end.x), std::max(event.start.y, event.end.y)};
    return event.noc == 0 ? noc::Address{high, 0, low} : noc::Address{low, 0, high};
}

std::string advice_for_count(const MulticastIssued& event, bool holds_sender) {
    if (holds_sender && event.receivers == (event.loopback ? 1U : 0U)) {
        return "a multicast that reaches no other core can hang; use a plain write, or skip it";
    }
    if (holds_sender) {
        return fmt::format("declare {}: the sender is in the rectangle, and counts only with loopback",
                           event.receivers);
    }
    return fmt::format("declare {}, or correct the corners; the sender is outside the rectangle, and does not count",
                       event.receivers);
}

std::string describe_state(const Grid& grid, NocCoord coord, std::optional<uint32_t> bytes) {
    const std::optional<Node> node = grid.node_at(coord);
    const std::string where = node ? describe(*node, grid) : "NOC " + text_of(coord);
    return bytes ? fmt::format("{} and a length of {}", where, *bytes) : where;
}

}  // namespace

NocChecks::NocChecks(Findings& findings, Grid grid, const ProgramLaunch& launch)
    : findings_(findings), grid_(grid), launch_(launch) {
    for (const CoreLaunch& core : launch.cores) {
        idle_.push_back(std::ranges::none_of(core.kernels, [](const auto& kernel) { return kernel.has_value(); }));
        semaphore_ids_ |= core.semaphore_ids;
    }
}

void NocChecks::on(const TransferIssued& event) {
    // A rectangle may take in cores that have no part in the program.
    if (event.remote.kind == Node::Kind::Dram) {
        check_dram(event);
    } else if (!event.multicast && event.remote.index != event.origin.processor.core) {
        check_worker(event);
    }
    if (event.kind != TransferKind::Increment) {
        check_length(event);
        check_alignment(event);
    }
}

void NocChecks::on_many(const LocalReads& run) {
    if (run.skew % p150::kL1Alignment != 0 || run.first.bytes == 0 || run.first.bytes > p150::kPacketBytes) {
        for (const LocalReads::Read& read : run.reads) {
            on(run.event_of(read));
        }
    }
}

void NocChecks::check_length(const TransferIssued& event) {
    if (event.bytes == 0) {
        findings_.add({kind::kNocCommand,
                       fmt::format("{} is given a length of zero, which the NOC does not define", name_of(event.call)),
                       "skip the call when there is nothing to move"},
                      event.origin);
    } else if (event.bytes > p150::kPacketBytes &&
               (event.one_packet || event.call == "noc_async_write_one_packet_with_trid_with_state"_call)) {
        findings_.add({kind::kNocCommand,
                       fmt::format("{} moves {} bytes, and a packet holds {}", name_of(event.call), event.bytes,
                                   p150::kPacketBytes),
                       "use the form of the call that takes any length"},
                      event.origin);
    }
}

void NocChecks::check_alignment(const TransferIssued& event) {
    const bool reads = event.kind == TransferKind::Read;
    const bool from_dram = reads && event.remote.kind == Node::Kind::Dram;
    const uint32_t modulus = from_dram ? p150::kDramAlignment : p150::kL1Alignment;
    if (((event.local.offset ^ event.remote_offset) & (modulus - 1)) == 0) {
        return;
    }
    const std::string_view other_rule = reads ? "a read from L1" : "a write";
    findings_.add(
        {kind::kNocMisaligned,
         fmt::format("{} pairs L1 address {:#x} (remainder {}) with {:#x} (remainder {}) in {}; for {} they must be "
                     "equal modulo {}",
                     name_of(event.call), event.local.offset, event.local.offset % modulus, event.remote_offset,
                     event.remote_offset % modulus, describe(event.remote, grid_),
                     from_dram ? "a read from DRAM" : other_rule, modulus),
         "a card would deliver shifted bytes; move one of the two addresses"},
        event.origin);
}

void NocChecks::check_dram(const TransferIssued& event) {
    if (event.call == "noc_semaphore_set_remote"_call || event.call == "noc_inline_dw_write"_call) {
        findings_.add({kind::kNocBadTarget,
                       fmt::format("{} addresses {:#x} in {}, and is meant for a word in L1", name_of(event.call),
                                   event.remote_offset, describe(event.remote, grid_)),
                       "write to DRAM with `noc_async_write`"},
                      event.origin);
    }
}

void NocChecks::check_worker(const TransferIssued& event) {
    const CoreLaunch& target = launch_.cores[event.remote.index];
    const uint64_t offset = event.remote_offset;
    const uint64_t semaphore = (offset - launch_.semaphores.offset) / p150::kSemaphoreStride;
    const auto holds = [offset](const CbPlacement& cb) { return offset - cb.base.offset < cb.bytes; };
    std::string lack;
    if (semaphore < p150::kSemaphoreCount && (semaphore_ids_ >> semaphore & 1) != 0) {
        if ((target.semaphore_ids >> semaphore & 1) != 0) {
            return;
        }
        lack = fmt::format("{}has no semaphore {}", idle_[event.remote.index] ? "runs no kernel and " : "", semaphore);
    } else if (idle_[event.remote.index] && offset >= p150::kKernelConfigBase.offset &&
               offset < launch_.tensors_begin.offset && std::ranges::none_of(target.cbs, holds)) {
        lack = "runs no kernel and has no CB or tensor there";
    } else {
        return;
    }
    const CoreCoord core = grid_.core_at(event.remote.index);
    findings_.add({kind::kNocBadTarget,
                   fmt::format("{} addresses {:#x} at NOC {}, which is core ({},{}) and {}", name_of(event.call),
                               offset, text_of(noc_coord_of(core)), core.x, core.y, lack),
                   advice_for_target(noc_coord_of(core), grid_)},
                  event.origin);
}

void NocChecks::on(const MulticastIssued& event) {
    const noc::Address given{event.end, 0, event.start};
    const noc::Address ordered = in_order(event);
    const bool holds_sender = noc::covers(given, event.noc, noc_coord_of(grid_.core_at(event.origin.processor.core)));
    const bool reaches_others = event.receivers > (holds_sender && event.loopback ? 1U : 0U);
    // A rectangle may wrap on purpose, but then its count is not that of the cores between its corners.
    const bool swapped =
        ordered.first != given.first && count_in(grid_, ordered, event, noc_coord_of) == event.declared_receivers;
    const bool all_cores = event.receivers + (event.loopback ? 0U : 1U) == grid_.cores();
    const bool off_grid = !is_worker(grid_, event.start) || !is_worker(grid_, event.end);
    const bool counted = event.receivers == event.declared_receivers;
    if (reaches_others && counted && (!swapped || all_cores)) {
        return;
    }
    const std::string rectangle = fmt::format("the rectangle from {} to {}", text_of(event.start), text_of(event.end));
    const auto as_logical = [](CoreCoord core) { return NocCoord{core.x, core.y}; };
    if (off_grid && (event.receivers == 0 || count_in(grid_, ordered, event, as_logical) == event.declared_receivers)) {
        const NocCoord corner = is_worker(grid_, event.start) ? event.end : event.start;
        findings_.add(
            {kind::kNocBadTarget,
             fmt::format("{} is given {}, and NOC {} is no worker", name_of(event.call), rectangle, text_of(corner)),
             advice_for_target(corner, grid_)},
            event.origin);
        return;
    }
    const std::string_view only_sender = event.loopback && !reaches_others && holds_sender ? ", the sender itself" : "";
    findings_.add(
        {kind::kMcastMismatch,
         fmt::format("{} declares {} receiver{}, and on NOC {} {} {}has {}{}", name_of(event.call),
                     event.declared_receivers, event.declared_receivers == 1 ? "" : "s", event.noc, rectangle,
                     ordered.first != given.first ? "wraps round the grid and " : "", event.receivers, only_sender),
         ordered.first != given.first ? fmt::format("on NOC {} the rectangle must start at {} and end at {}", event.noc,
                                                    text_of(ordered.first), text_of(ordered.node))
                                      : advice_for_count(event, holds_sender)},
        event.origin);
}

void NocChecks::on(const StateLost& event) {
    const CommandState& state = event.state;
    Finding finding{kind::kNocCommand,
                    Severity::Error,
                    fmt::format("{} has no state to use", name_of(event.call)),
                    {{event.origin}},
                    "call the matching `set_state` function first"};
    if (state.saved && event.needs_length && !state.saved->bytes) {
        finding.message = fmt::format("{} has no length to use", name_of(event.call));
        finding.sites.push_back({state.saved->origin, "this call saved only the node"});
    } else if (state.saved) {
        const auto length = [&](uint32_t bytes) { return event.needs_length ? std::optional(bytes) : std::nullopt; };
        finding.message =
            fmt::format("{} uses a state that has been replaced; the command buffer now holds {}", name_of(event.call),
                        state.use == state.saved->use ? describe_state(grid_, state.node, length(state.bytes))
                                                      : "another kind of command");
        finding.sites.push_back({state.changed_by, "this call replaced it"});
        finding.sites.push_back({state.saved->origin,
                                 "it was set here, to " +
                                     describe_state(grid_, state.saved->node, length(state.saved->bytes.value_or(0)))});
        finding.help = "set the state again after any other transfer on the same command buffer";
    }
    findings_.add(std::move(finding));
}

}  // namespace tensim
