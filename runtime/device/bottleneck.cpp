// The processor that spends the least time in waiting for others is the one for which they wait.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/device/locate.hpp"
#include "runtime/device/profiler.hpp"

namespace tensim {
namespace {

// Below this, nothing is busy enough to take the blame alone.
constexpr double kBusy = 0.5;

// A posted write can keep a link or a bank busy after the last kernel has ended.
double share_of(Cycles part, Cycles whole) {
    return std::min(1.0, static_cast<double>(part.count) / static_cast<double>(whole.count));
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }
std::string at_most(double share) { return percent(std::ceil(100 * share) / 100); }

std::string name_of(RouterCoord router, const Grid& grid) {
    for (uint32_t index = 0; index < grid.cores(); ++index) {
        if (grid.worker(grid.core_at(index)).router == router) {
            return "core " + to_string(grid.core_at(index));
        }
    }
    for (uint32_t port = 0; port < p150::kDramBanks * p150::kNocCount; ++port) {
        if (const std::optional<Node> node = grid.node_at(dram_port(port / p150::kNocCount, port % p150::kNocCount));
            node && node->router == router) {
            return fmt::format("DRAM bank {}", node->index);
        }
    }
    return fmt::format("router ({},{})", router.x, router.y);
}

std::string name_of(const LinkLoad& link, const Grid& grid) {
    constexpr std::array<std::string_view, 4> kPorts{"port out of", "link along x from", "link along y from",
                                                     "port into"};
    return fmt::format("NOC {}'s {} {}", link.noc, kPorts[static_cast<size_t>(link.port)], name_of(link.router, grid));
}

void find_resource(const Recording& summary, Bottleneck& found) {
    const auto bank = std::ranges::max_element(summary.banks);
    const auto link = std::ranges::max_element(summary.links, {}, &LinkLoad::busy);
    if (link != summary.links.end() && link->busy > *bank) {
        found.resource = name_of(*link, summary.grid);
        found.resource_share = share_of(link->busy, summary.cycles);
    } else if (bank->count != 0) {
        found.resource = fmt::format("DRAM bank {}", bank - summary.banks.begin());
        found.resource_share = share_of(*bank, summary.cycles);
    }
}

struct HotLine {
    Location place{};
    Activity activity = Activity::Running;
    Cycles cycles{};
};

// Where a compute thread's unit works most, or a data-movement processor waits most for its transfers.
HotLine hottest_line(ProcessorId id, const TimeAccount& account, Locator& locator) {
    constexpr size_t kMostSites = 256;  // An unrolled loop has many on one line, and each costs a search.
    const std::vector<Cycles>& by_site = account.track(id).by_site;
    std::vector<size_t> candidates;
    for (size_t index = 0; index < by_site.size(); ++index) {
        const TimeSite& site = account.sites()[index];
        if (by_site[index].count != 0 &&
            (site.unit_works || site.activity == Activity::Barrier || site.activity == Activity::NocIssue)) {
            candidates.push_back(index);
        }
    }
    std::ranges::stable_sort(candidates, std::greater{}, [&](size_t index) { return by_site[index]; });
    candidates.resize(std::min(candidates.size(), kMostSites));
    std::map<std::tuple<std::string, uint32_t, Activity>, Cycles> lines;
    HotLine hottest;
    for (const size_t index : candidates) {
        const TimeSite& site = account.sites()[index];
        const Location place = locator.lines_of({{}, site.pc, site.stack, id}).front();
        if (const Cycles sum = lines[{place.file.string(), place.line, site.activity}] += by_site[index];
            sum > hottest.cycles) {
            hottest = {{place.file, place.line}, site.activity, sum};
        }
    }
    return hottest;
}

// Fills in the activity, its place and its share, and returns them in words.
std::string find_activity(const Recording::Track& track, const TimeAccount& account, Locator& locator,
                          Bottleneck& found) {
    const Cycles running = track.cycles.of(Activity::Running);
    const bool compute = is_compute(track.id.risc);
    if (running >= (compute ? track.unit_busy : track.own_work - running)) {
        found.activity = name_of(Activity::Running);
        found.place = {locator.source_of(track.id)};
        found.share = share_of(running, found.program_cycles);
        return fmt::format("{} of the time running the code of {}{}", percent(found.share), short_name(found.place),
                           compute ? fmt::format(" on the {} thread", track.role) : "");
    }
    const HotLine line = hottest_line(track.id, account, locator);
    found.place = line.place;
    found.share = share_of(compute ? track.unit_busy : line.cycles, found.program_cycles);
    if (compute) {
        const std::string_view packer = track.id.risc == Risc::Pack ? "packer" : "unpacker";
        found.activity = track.id.risc == Risc::Math ? "math unit" : packer;
        return fmt::format("the {} works {} of the time, most for {}", found.activity, percent(found.share),
                           short_name(found.place));
    }
    found.activity = name_of(line.activity);
    return fmt::format("{} of the time {} at {}", percent(found.share),
                       line.activity == Activity::Barrier ? "in the barrier" : "waiting to issue a transfer",
                       short_name(found.place));
}

}  // namespace

std::optional<Bottleneck> find_bottleneck(const Recording& summary, const TimeAccount& account, Locator& locator) {
    if (summary.tracks.empty() || summary.cycles.count == 0) {
        return std::nullopt;
    }
    const Recording::Track& busiest = *std::ranges::max_element(summary.tracks, {}, &Recording::Track::own_work);
    Bottleneck found{.bound = is_compute(busiest.id.risc) ? "compute" : std::string(busiest.role),
                     .core = summary.grid.core_at(busiest.id.core),
                     .processor = busiest.id.risc,
                     .program_cycles = summary.cycles};
    std::string words = find_activity(busiest, account, locator, found);
    if (summary.tracks.front().id.core != summary.tracks.back().id.core) {
        words += fmt::format(", on core {}", to_string(found.core));
    }
    if (const double works = share_of(busiest.own_work, summary.cycles); works < kBusy) {
        words =
            fmt::format("the processors wait for each other, and none works over {} of the time; for the busiest, {}",
                        at_most(works), words);
        found.bound = "latency";
    }
    find_resource(summary, found);
    if (found.resource_share >= kBusy) {
        words += fmt::format("; {} is {} busy", found.resource, percent(found.resource_share));
    } else if (!found.resource.empty()) {
        words += fmt::format("; no DRAM bank or NOC link is over {} busy", at_most(found.resource_share));
    }
    found.sentence = fmt::format("{}-bound: {}", found.bound, words);
    return found;
}

}  // namespace tensim
