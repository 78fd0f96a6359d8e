#include "sim/machine/deadlock.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "sim/machine/cb_calls.hpp"
#include "sim/machine/waits.hpp"

namespace tensim {
namespace {

using Kind = Wait::Kind;

// A set of a core's processors.
using Riscs = uint32_t;

constexpr Riscs only(Risc risc) { return 1U << static_cast<unsigned>(risc); }

struct Stuck {
    Origin origin;
    Wait wait;
};

// The lower the rank, the likelier it is that the wait is the cause and not an effect.
enum class Rank : uint8_t { Impossible, Abandoned, InCycle, OnAnotherCore, InsideCompute, Follows };

// Who on this core could end the wait. Until someone has used an end of a CB, that is anyone who may.
Riscs suppliers(const Core& core, Risc waiter, const Wait& wait) {
    switch (wait.kind) {
        case Kind::CbPages:
        case Kind::CbSpace: {
            const bool wants_pages = wait.kind == Kind::CbPages;
            const std::optional<Risc>& owner =
                wants_pages ? core.cbs[wait.object].back.owner : core.cbs[wait.object].front.owner;
            const Riscs anyone = only(Risc::Brisc) | only(Risc::Ncrisc) | only(wants_pages ? Risc::Pack : Risc::Unpack);
            return (owner ? only(*owner) : anyone) & ~only(waiter);
        }
        case Kind::SourcesFull: return only(Risc::Unpack);
        case Kind::SourcesFree:
        case Kind::DestCommitted: return only(Risc::Math);
        case Kind::DestFree: return only(Risc::Pack);
        case Kind::TensixPost:
        case Kind::TensixGet: return (only(Risc::Unpack) | only(Risc::Math) | only(Risc::Pack)) & ~only(waiter);
        case Kind::MailboxFull:
        case Kind::MailboxEmpty: return only(static_cast<Risc>(wait.object));
        default: return 0;
    }
}

// The graph of waits among one core's processors.
class CoreWaits {
public:
    CoreWaits(const Core& core, const std::vector<Stuck>& stuck) : core_(core) {
        Riscs unfinished = 0;
        for (const Stuck& one : stuck) {
            unfinished |= only(one.origin.processor.risc);
        }
        for (const Stuck& one : stuck) {
            const Risc risc = one.origin.processor.risc;
            reaches_[static_cast<size_t>(risc)] = suppliers(core, risc, one.wait) & unfinished;
        }
        for (size_t via = 0; via < reaches_.size(); ++via) {
            for (Riscs& reached : reaches_) {
                reached |= (reached >> via & 1) != 0 ? reaches_[via] : 0;
            }
        }
    }

    [[nodiscard]] Rank rank(const Stuck& stuck) const {
        const Wait& wait = stuck.wait;
        const Risc risc = stuck.origin.processor.risc;
        const bool on_cb = wait.kind == Kind::CbPages || wait.kind == Kind::CbSpace;
        if (wait.kind == Kind::Barrier || wait.kind == Kind::Transaction ||
            (on_cb && wait.wanted > core_.cbs[wait.object].placement.pages())) {
            return Rank::Impossible;
        }
        if (wait.is_on_word() || wait.kind == Kind::Poll) {
            return Rank::OnAnotherCore;
        }
        const Riscs reached = reaches_[static_cast<size_t>(risc)];
        const bool on_semaphore = wait.kind == Kind::TensixPost || wait.kind == Kind::TensixGet;
        if (reached == 0) {
            return Rank::Abandoned;
        }
        for (size_t other = 0; other < reaches_.size(); ++other) {
            if ((reached >> other & 1) != 0 && (reaches_[other] & only(risc)) == 0) {
                return Rank::Follows;
            }
        }
        return on_cb || on_semaphore ? Rank::InCycle : Rank::InsideCompute;
    }

private:
    const Core& core_;
    std::array<Riscs, p150::kRiscsPerCore> reaches_{};
};

using Ranked = std::vector<std::pair<Rank, Stuck>>;

// Follows who waits for whom on one core, from `first` to the end of the chain or once round its cycle.
std::vector<std::string> chain_from(const Chip& chip, const Ranked& ranked, const Stuck& first) {
    const uint8_t core = first.origin.processor.core;
    std::vector<std::string> links{std::string(role_of(first.origin.processor.risc))};
    Riscs seen = 0;
    for (const Stuck* at = &first; (seen & only(at->origin.processor.risc)) == 0;) {
        seen |= only(at->origin.processor.risc);
        const Riscs others = suppliers(chip.cores[core], at->origin.processor.risc, at->wait);
        const auto next = std::ranges::find_if(ranked, [&](const auto& entry) {
            const ProcessorId id = entry.second.origin.processor;
            return id.core == core && (others & only(id.risc)) != 0;
        });
        const std::string what = subject_of(chip, at->wait);
        if (next == ranked.end()) {
            links.push_back(std::has_single_bit(others)
                                ? fmt::format("{} ({}), which has finished",
                                              role_of(static_cast<Risc>(std::countr_zero(others))), what)
                                : fmt::format("{}, which nothing supplies", what));
            break;
        }
        at = &next->second;
        links.push_back(fmt::format("{} ({})", role_of(at->origin.processor.risc), what));
    }
    return links;
}

// The longest chain on the root's core, and the totals of its CBs.
std::vector<std::string> overview(const Chip& chip, const Ranked& ranked) {
    const auto& [rank, root] = ranked.front();
    const uint8_t core = root.origin.processor.core;
    std::vector<std::string> chain = chain_from(chip, ranked, root);
    const bool is_cycle = rank == Rank::InCycle || rank == Rank::InsideCompute;
    const std::string end = chain.back();
    for (const auto& entry : ranked) {
        if (!is_cycle && entry.second.origin.processor.core == core) {
            std::vector<std::string> other = chain_from(chip, ranked, entry.second);
            if (other.size() > chain.size() && other.back() == end) {
                chain = std::move(other);
            }
        }
    }
    std::vector<std::string> notes{
        fmt::format("the {} of waits: {}", is_cycle ? "cycle" : "chain", fmt::join(chain, " -> "))};
    for (uint32_t index = 0; index < p150::kCbCount; ++index) {
        if (const CbState& cb = chip.cores[core].cbs[index]; cb.back.owner || cb.front.owner) {
            notes.push_back(fmt::format("CB {}: {}", index, totals_of(cb)));
        }
    }
    return notes;
}

// One place on many cores is one site.
std::vector<Site> merged(const std::vector<Site>& sites) {
    std::vector<Site> result;
    std::map<std::tuple<Risc, uint32_t, StackId>, size_t> seen;
    for (const Site& site : sites) {
        const Origin& origin = site.origin;
        const auto [entry, is_new] = seen.try_emplace({origin.processor.risc, origin.pc, origin.stack}, result.size());
        if (is_new) {
            result.push_back(site);
        } else {
            result[entry->second].other_cores.push_back(origin.processor.core);
        }
    }
    return result;
}

std::optional<Stuck> stuck_at(Chip& chip, Processor& processor) {
    Origin origin = chip.origin_of(processor);
    if (processor.state == Processor::State::Blocked) {
        return Stuck{origin, processor.wait};
    }
    const auto unmet = [&](const riscv::Hart& hart) {
        return calls::unmet_query(chip.cores[processor.id.core], processor, hart);
    };
    chip.memories.l1[processor.id.core].make_whole();  // The trial would stop at a lent or mirrored page.
    const auto poll = riscv::find_poll(processor.hart, processor.kernel.image->text, chip.bus_of(processor),
                                       [&](const riscv::Hart& hart) { return unmet(hart).has_value(); });
    if (!poll) {
        return std::nullopt;
    }
    origin.pc = poll->hart.pc;
    origin.stack = chip.stacks.intern(poll->hart.stack);
    if (const std::optional<L1Addr> address = poll->address) {
        const L1Addr word{address->offset & ~3U};
        return Stuck{origin, {Kind::Poll, word.offset, 0, chip.memories.l1[processor.id.core].word(word)}};
    }
    return Stuck{origin, unmet(poll->hart).value_or(Wait{})};
}

size_t count_running(const Chip& chip) {
    size_t running = 0;
    for (const Core& core : chip.cores) {
        for (const Processor& processor : core.processors) {
            running += processor.state == Processor::State::Running ? 1 : 0;
        }
    }
    return running;
}

}  // namespace

std::optional<Finding> find_deadlock(Chip& chip) {
    const auto has_deferred_writes = [](const Core& core) { return core.deferred.earliest() != kNever; };
    if (chip.queue.size() != count_running(chip) ||
        std::any_of(chip.cores.begin(), chip.cores.end(), has_deferred_writes)) {
        return std::nullopt;  // Something is still on its way.
    }
    Ranked ranked;
    for (Core& core : chip.cores) {
        std::vector<Stuck> stuck;
        for (Processor& processor : core.processors) {
            if (!processor.unfinished()) {
                continue;
            }
            const std::optional<Stuck> one = stuck_at(chip, processor);
            if (!one) {
                return std::nullopt;
            }
            stuck.push_back(*one);
        }
        const CoreWaits waits(core, stuck);
        for (const Stuck& one : stuck) {
            ranked.emplace_back(waits.rank(one), one);
        }
    }
    if (ranked.empty()) {
        return std::nullopt;
    }
    // Among equals, data flows from the reader through compute to the writer, so look upstream first.
    const auto order = [](const std::pair<Rank, Stuck>& entry) {
        const Risc risc = entry.second.origin.processor.risc;
        return std::tuple(entry.first, !is_compute(risc), risc == Risc::Brisc, risc,
                          entry.second.origin.processor.core);
    };
    std::sort(ranked.begin(), ranked.end(), [&](const auto& a, const auto& b) { return order(a) < order(b); });
    std::vector<Site> sites;
    sites.reserve(ranked.size());
    for (const auto& [rank, stuck] : ranked) {
        sites.push_back({stuck.origin, describe_wait(chip, stuck.origin.processor, stuck.wait)});
    }
    const Stuck& root = ranked.front().second;
    const bool unbalanced = ranked.front().first == Rank::Abandoned &&
                            (root.wait.kind == Kind::DestFree || root.wait.kind == Kind::DestCommitted);
    Finding finding{
        unbalanced ? kind::kDestHandshake : kind::kDeadlock, Severity::Error,       std::move(sites.front().remark), {},
        advice_for(chip, root.origin.processor, root.wait),  overview(chip, ranked)};
    sites.front().remark.clear();
    finding.sites = merged(sites);
    return finding;
}

std::vector<Site> positions(Chip& chip) {
    std::vector<Site> sites;
    for (const auto state : {Processor::State::Running, Processor::State::Blocked}) {
        for (Core& core : chip.cores) {
            for (Processor& processor : core.processors) {
                if (processor.state == state) {
                    const bool running = state == Processor::State::Running;
                    sites.push_back(
                        {chip.origin_of(processor), running ? fmt::format("{} is running", role_of(processor.id.risc))
                                                            : describe_wait(chip, processor.id, processor.wait)});
                }
            }
        }
    }
    return merged(sites);
}

}  // namespace tensim
