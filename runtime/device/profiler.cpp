#include "runtime/device/profiler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/device/locate.hpp"
#include "sim/machine/waits.hpp"

namespace tensim {
namespace {

std::vector<const Processor*> busy_processors(const Chip& chip) {
    std::vector<const Processor*> busy;
    for (const Core& core : chip.cores) {
        for (const Processor& processor : core.processors) {
            if (processor.state != Processor::State::Unused) {
                busy.push_back(&processor);
            }
        }
    }
    return busy;
}

// By what it did, since either processor can read or write. One that does both or neither goes by the custom.
std::string_view role_in_run(const Processor& processor) {
    if (is_compute(processor.id.risc)) {
        return role_of(processor.id.risc);
    }
    const auto issued = [&](NocCounter counter) {
        return std::ranges::any_of(processor.nocs, [&](const NocClient& client) {
            return client.counts[static_cast<size_t>(counter)].issued != 0;
        });
    };
    const bool reads = issued(NocCounter::Reads);
    const bool writes = issued(NocCounter::WritesSent) || issued(NocCounter::PostedWritesSent);
    return (reads != writes ? reads : processor.id.risc == Risc::Ncrisc) ? "reader" : "writer";
}

// A compute thread and its unit work side by side, and a wait for the unit may really be one for the next thread.
Cycles own_work_of(const Recording::Track& track) {
    const Cycles running = track.cycles.of(Activity::Running);
    return is_compute(track.id.risc)
               ? std::max(running, track.unit_busy)
               : running + track.cycles.of(Activity::Barrier) + track.cycles.of(Activity::NocIssue);
}

std::vector<LinkLoad> loads_of(const Chip& chip) {
    std::vector<LinkLoad> loads;
    for (uint32_t noc = 0; noc < p150::kNocCount; ++noc) {
        for (uint32_t link = 0; link < noc::kLinks; ++link) {
            const RouterCoord router{link % p150::kTorusWidth, link % noc::kRouters / p150::kTorusWidth};
            const auto port = static_cast<noc::Port>(link / noc::kRouters);
            if (const Cycles busy = chip.fabrics[noc].busy(router, port); busy.count != 0) {
                loads.push_back({noc, router, port, busy});
            }
        }
    }
    return loads;
}

// Numbers the source lines of a recording.
class Places {
public:
    Places(Locator& locator, std::vector<Location>& places) : locator_(locator), places_(places) {}

    uint32_t of(const Origin& origin) {
        const auto [known, is_new] = by_address_.try_emplace({origin.pc, origin.stack});
        if (is_new) {
            const Location place = locator_.lines_of(origin).front();
            known->second =
                by_line_.try_emplace({place.file, place.line}, static_cast<uint32_t>(places_.size())).first->second;
            if (known->second == places_.size()) {
                places_.push_back({place.file, place.line});
            }
        }
        return known->second;
    }

private:
    Locator& locator_;
    std::vector<Location>& places_;
    std::map<std::pair<uint32_t, StackId>, uint32_t> by_address_;
    std::map<std::pair<std::filesystem::path, uint32_t>, uint32_t> by_line_;
};

// Also fills in the sites that the processor has been at.
std::vector<Recording::Line> lines_of(ProcessorId id, const TimeAccount& account, Places& places,
                                      std::vector<Recording::Site>& sites) {
    const std::vector<Cycles>& by_site = account.track(id).by_site;
    std::map<uint32_t, Recording::Line> by_place;
    for (size_t index = 0; index < by_site.size(); ++index) {
        if (const TimeSite& site = account.sites()[index]; by_site[index].count != 0) {
            const uint32_t place = places.of({{}, site.pc, site.stack, id});
            sites[index] = {site.activity, place, site.call};
            Recording::Line& line = by_place.try_emplace(place, Recording::Line{place}).first->second;
            (site.unit_works ? line.unit_busy : line.cycles.of(site.activity)) += by_site[index];
        }
    }
    std::vector<Recording::Line> lines;
    std::ranges::transform(by_place, std::back_inserter(lines), [](const auto& entry) { return entry.second; });
    return lines;
}

}  // namespace

std::string short_name(const Location& place) {
    const std::string file = place.file.filename().string();
    return place.line == 0 ? file : fmt::format("{}:{}", file, place.line);
}

Profiler::Profiler(Machine& machine, const RecordOptions& options) : machine_(machine), account_(machine) {
    if (options.events) {
        account_.add(log_.emplace(machine.chip(), *options.events));
        machine.observers().add(*log_);
    }
    if (options.lines) {
        account_.add(sampler_.emplace(machine.chip().cores.size(), busy_processors(machine.chip()).size()));
        account_.count_instructions();
    }
    if (options.markers) {
        machine.observers().add(stamps_.emplace(machine.findings()));
    }
}

Recording Profiler::summary(const RunResult& result) const {
    const Chip& chip = machine_.chip();
    Recording recording{.grid = chip.memories.grid, .cycles = result.cycles, .links = loads_of(chip)};
    std::ranges::transform(chip.banks, recording.banks.begin(), &noc::DramBank::busy);
    for (const Processor* processor : busy_processors(chip)) {
        Recording::Track& track = recording.tracks.emplace_back();
        track.id = processor->id;
        track.role = role_in_run(*processor);
        track.cycles = account_.totals(track.id);
        track.unit_busy = account_.track(track.id).unit_busy;
        track.own_work = own_work_of(track);
    }
    return recording;
}

void Profiler::add_details(Locator& locator, const RunResult& result, Recording& recording) {
    Places places(locator, recording.places);
    recording.sites.resize(account_.sites().size());
    if (sampler_) {
        for (const Recording::Track& track : recording.tracks) {
            sampler_->cover(track.cycles.total());
        }
        recording.sample_step = sampler_->step();
    }
    auto zone = result.zones.begin();
    for (Recording::Track& track : recording.tracks) {
        track.kernel = locator.source_of(track.id);
        if (log_ || sampler_) {
            track.lines = lines_of(track.id, account_, places, recording.sites);
        }
        if (sampler_) {
            track.samples = sampler_->runs(track.id, track.cycles.total());
        }
        for (; zone != result.zones.end() && zone->origin.processor == track.id; ++zone) {
            track.markers.push_back(
                {zone->name, places.of(zone->origin), zone->origin.cycle, zone->origin.cycle + zone->cycles});
        }
        if (stamps_) {
            for (const auto& [origin, name, data] : stamps_->stamps[track.id]) {
                track.markers.push_back({name, places.of(origin), origin.cycle, origin.cycle, data});
            }
            std::ranges::stable_sort(track.markers, {}, &Recording::Marker::begin);
        }
    }
    if (log_) {
        recording.events = std::move(log_->events);
        recording.events_end_at = log_->full_at;
    }
}

void Profiler::finish(Locator& locator, RunResult& result) {
    account_.finish();
    Recording recording = summary(result);
    if (result.finished) {
        result.bottleneck = recording.bottleneck = find_bottleneck(recording, account_, locator);
    }
    if (log_ || sampler_ || stamps_) {
        add_details(locator, result, recording);
        result.recording = std::make_shared<const Recording>(std::move(recording));
    }
}

}  // namespace tensim
