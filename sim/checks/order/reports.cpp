#include "sim/checks/order/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/checks/memory_kinds.hpp"
#include "sim/machine/api.hpp"

namespace tensim::order {
namespace {

using How = Touch::How;

// As in "a load reads".
std::string action_of(const Touch& touch) {
    switch (touch.how) {
        case How::Load: return "a load reads";
        case How::Store: return "a store changes";
        case How::Push: return "a push publishes";
        case How::Pop: return "a pop hands back";
        default: return fmt::format("{} {}", name_of(touch.call), touch.writes() ? "overwrites" : "reads");
    }
}

std::string with_noc(std::string_view barrier, const TransferIssued& call) {
    return fmt::format(
        "`{}()` on NOC {}{}", barrier, call.noc,
        call.transaction != 0 ? fmt::format(", or its form for transaction id {},", call.transaction) : "");
}

constexpr std::array<std::string_view, 3> kBarriers{"noc_async_read_barrier", "noc_async_write_barrier",
                                                    "noc_async_atomic_barrier"};

std::string barrier_for(const TransferIssued& call) {
    return with_noc(kBarriers[static_cast<size_t>(call.kind)], call);
}

std::string flush_for(const TransferIssued& call) {
    if (call.kind == TransferKind::Read) {
        return barrier_for(call);
    }
    return with_noc(call.posted ? "noc_async_posted_writes_flushed" : "noc_async_writes_flushed", call);
}

std::string_view before_what(const TransferIssued& call, const Touch& use) {
    return agent_of(call.origin) == use.agent() ? "between the two" : "before the other processor is told to go on";
}

Site issue_of(const TransferIssued& call) {
    return {call.origin, fmt::format("the {} is issued here", call.kind == TransferKind::Read ? "read" : "write")};
}

}  // namespace

TransferIssued call_of(const OpenRead& read) {
    return {read.origin,    read.call, TransferKind::Read, {read.to.first}, {}, read.from,
            read.to.size(), false,     read.transaction,   read.noc};
}

Finding Reports::not_landed(const TransferIssued& read, const Touch& use, const Node& node, L1Range shared) const {
    return {kind::kReadNotLanded,
            Severity::Error,
            fmt::format("{} {} before the {} into them is known to have landed", action_of(use), bytes_of(node, shared),
                        name_of(read.call)),
            {{use.origin}, issue_of(read)},
            fmt::format("call {} {}", barrier_for(read), before_what(read, use))};
}

void Reports::read_not_landed(const TransferIssued& read, const Touch& use, const Node& node, L1Range shared) {
    if (findings_.wants(kind::kReadNotLanded, use.origin)) {
        findings_.add(not_landed(read, use, node, shared));
    }
}

void Reports::source_reused(const TransferIssued& transfer, const Touch& use, const Node& node, L1Range shared) {
    if (findings_.wants(kind::kSourceReused, use.origin)) {
        findings_.add({kind::kSourceReused,
                       Severity::Error,
                       fmt::format("{} {} before {} is known to have read them", action_of(use), bytes_of(node, shared),
                                   name_of(transfer.call)),
                       {{use.origin}, issue_of(transfer)},
                       fmt::format("call {} {}", flush_for(transfer), before_what(transfer, use))});
    }
}

void Reports::write_not_landed(const Transfer& write, const Touch& use, const Node& node, L1Range shared,
                               Severity severity) {
    if (severity == Severity::Note && !noted_.insert(use.origin.processor).second) {
        return;
    }
    const Clock& clock = order_.clock(use.agent());
    const bool own = write.agent() == use.agent();
    const bool told = clock.knows(write.agent(), write.issued);
    const Signal* signal = own ? nullptr : order_.signal_heard(write.agent(), clock);
    if (!findings_.wants(kind::kSignalBeforeData, signal != nullptr && told ? signal->origin : use.origin)) {
        return;
    }
    Finding finding{kind::kSignalBeforeData,
                    severity,
                    fmt::format("{} {} before the {} to them is known to have landed", action_of(use),
                                bytes_of(node, shared), name_of(write.call.call)),
                    {{use.origin, "the data is used here"}, issue_of(write.call)},
                    fmt::format("call {} before {}", barrier_for(write.call), own ? "this use" : "the signal")};
    if (signal != nullptr) {
        finding.sites.insert(told ? finding.sites.begin() : finding.sites.end(),
                             {signal->origin, told ? "this signals that it is ready"
                                                   : "the last signal that was waited for comes before the write"});
    }
    if (severity == Severity::Note) {
        finding.message = fmt::format(
            "{} {} on the strength of a signal that follows {} on the same NOC channel, an "
            "order that working kernels rely on but the ISA does not promise",
            action_of(use), bytes_of(node, shared), name_of(write.call.call));
    } else if (!told) {
        finding.help = fmt::format("call {} after the write, then signal, and wait for that signal before the use",
                                   barrier_for(write.call));
    } else if (write.call.posted) {
        finding.help =
            "a posted write is never acknowledged; use an ordinary one, and a write barrier before the signal";
    }
    findings_.add(std::move(finding));
}

void Reports::unordered(const Touch& earlier, const Touch& late, const Node& node) {
    if (!findings_.wants(kind::kSignalBeforeData, late.origin)) {
        return;
    }
    Finding finding{kind::kSignalBeforeData,
                    Severity::Error,
                    fmt::format("{} {}, and no handshake says whether that is before or after {} them", action_of(late),
                                bytes_of(node, late.range.common(earlier.range)), action_of(earlier)),
                    {{late.origin}, {earlier.origin, "the other access is here"}},
                    "signal only after the data is complete, and overwrite it only after its reader has said so"};
    if (const Signal* signal = order_.last_word_signal((late.writes() ? late : earlier).agent())) {
        finding.sites.push_back({signal->origin, "the writer's last signal is here"});
    }
    findings_.add(std::move(finding));
}

std::optional<Finding> Reports::in_flight(const Origin& end, OpenTransfers& open) const {
    constexpr size_t kMostSites = 6;
    constexpr std::array<std::string_view, 3> kNames{"read", "write", "atomic"};
    Finding finding{kind::kExitInFlight, Severity::Warning};
    std::array<size_t, 3> counts{};
    std::vector<std::string> barriers;
    const auto add = [&](const TransferIssued& call) {
        ++counts[static_cast<size_t>(call.kind)];
        const auto same = [&](const Site& site) {
            return site.origin.pc == call.origin.pc && site.origin.stack == call.origin.stack;
        };
        if (finding.sites.size() < kMostSites && std::ranges::none_of(finding.sites, same)) {
            finding.sites.push_back({call.origin, fmt::format("{} is not waited for", name_of(call.call))});
        }
        std::string barrier = fmt::format("`{}()` on NOC {}", kBarriers[static_cast<size_t>(call.kind)], call.noc);
        if (std::ranges::find(barriers, barrier) == barriers.end()) {
            barriers.push_back(std::move(barrier));
        }
    };
    for (const OpenRead& read : open.reads()) {
        add(call_of(read));
    }
    for (const TransferPtr& transfer : open.unanswered()) {
        if (transfer->call.kind != TransferKind::Read && !transfer->call.posted &&
            !open.has_arrived(*transfer, order_.clock(agent_of(end)))) {
            add(transfer->call);
        }
    }
    std::vector<std::string> parts;
    for (size_t index = 0; index < counts.size(); ++index) {
        if (counts[index] != 0) {
            parts.push_back(fmt::format("{} {}{}", counts[index], kNames[index], counts[index] == 1 ? "" : "s"));
        }
    }
    finding.message = fmt::format("the kernel returns with {}{} unacknowledged",
                                  open.has_forgotten() ? "at least " : "", fmt::join(parts, " and "));
    finding.help = fmt::format("call {} before it returns", fmt::join(barriers, " and "));
    return parts.empty() ? std::nullopt : std::optional(std::move(finding));
}

}  // namespace tensim::order
