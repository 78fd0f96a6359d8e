#include "runtime/profile/perfetto.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "runtime/base/files.hpp"
#include "runtime/device/recording.hpp"

namespace tensim {
namespace {

using Kind = TimedEvent::Kind;

constexpr uint32_t kIdsPerCore = 10;
constexpr uint32_t kIdsPerCase = 10'000;

std::string json_text(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Perfetto keeps whole nanoseconds. Both ends of a slice are rounded alike, so slices still nest.
uint64_t nanoseconds(Cycles time) { return (time.count * 1000 + p150::kClockMHz / 2) / p150::kClockMHz; }
std::string microseconds(uint64_t ns) { return fmt::format("{}.{:03}", ns / 1000, ns % 1000); }

// A core is a process, and its processors and units are threads. Perfetto wants thread ids that are unique in all.
class CaseWriter {
public:
    CaseWriter(std::string& text, uint64_t& transfers, uint32_t number, std::string prefix)
        : text_(text), transfers_(transfers), first_id_(number * kIdsPerCase + 1), prefix_(std::move(prefix)) {}

    void add(const Recording& program, size_t index) {
        name("process", first_id_, first_id_, prefix_ + "chip");
        name("thread", first_id_, first_id_, "programs");
        slice(first_id_, first_id_, "program", json_text(fmt::format("program {}", index)), {}, program.cycles,
              R"(,"bottleneck":)" + json_text(program.bottleneck ? program.bottleneck->sentence : "it did not end"));
        places_.clear();
        for (const Location& place : program.places) {
            places_.push_back(R"(,"at":)" + json_text(short_name(place)));
        }
        for (const Recording::Track& track : program.tracks) {
            add_track(program.grid, track);
        }
        for (const TimedEvent& event : program.events) {
            add_event(program, event);
        }
        if (program.events_end_at && !cut_at) {
            cut_at = start_ + *program.events_end_at;
            instant(first_id_, first_id_, "program", R"("the limit of events is reached")", *program.events_end_at, "");
        }
        start_ += program.cycles;
    }

    std::optional<Cycles> cut_at;

private:
    [[nodiscard]] uint32_t process_of(ProcessorId id) const { return first_id_ + (id.core + 1U) * kIdsPerCore; }
    [[nodiscard]] uint32_t thread_of(ProcessorId id) const {
        return process_of(id) + 1 + static_cast<uint32_t>(id.risc);
    }
    [[nodiscard]] uint32_t unit_of(ProcessorId id) const { return thread_of(id) + 3; }
    [[nodiscard]] std::string time_of(Cycles time) const { return microseconds(nanoseconds(start_ + time)); }

    void put(const std::string& event) { (text_ += text_.empty() ? "\n" : ",\n") += event; }

    void name(std::string_view of, uint32_t process, uint32_t thread, std::string_view text) {
        if (named_.emplace(of, thread).second) {
            put(fmt::format(R"({{"ph":"M","pid":{},"tid":{},"name":"{}_name","args":{{"name":{}}}}})", process, thread,
                            of, json_text(text)));
        }
    }

    // `label` is JSON, and `more` is empty or starts with a comma.
    void slice(uint32_t process, uint32_t thread, std::string_view category, std::string_view label, Cycles begin,
               Cycles end, std::string_view more) {
        put(fmt::format(
            R"({{"ph":"X","pid":{},"tid":{},"cat":"{}","name":{},"ts":{},"dur":{},"args":{{"cycles":{}{}}}}})", process,
            thread, category, label, time_of(begin),
            microseconds(nanoseconds(start_ + end) - nanoseconds(start_ + begin)), (end - begin).count, more));
    }

    void instant(uint32_t process, uint32_t thread, std::string_view category, std::string_view label, Cycles time,
                 std::string_view arguments) {
        put(fmt::format(R"({{"ph":"i","s":"t","pid":{},"tid":{},"cat":"{}","name":{},"ts":{},"args":{{{}}}}})", process,
                        thread, category, label, time_of(time), arguments));
    }

    void add_track(const Grid& grid, const Recording::Track& track) {
        constexpr std::array<std::string_view, 5> kUnits{"", "", "unpacker", "math unit", "packer"};
        const uint32_t process = process_of(track.id);
        const uint32_t thread = thread_of(track.id);
        name("process", process, process, fmt::format("{}core {}", prefix_, to_string(grid.core_at(track.id.core))));
        name("thread", process, thread, fmt::format("{} {}", name_of(track.id.risc), track.role));
        if (track.unit_busy.count != 0) {
            name("thread", process, unit_of(track.id), kUnits[static_cast<size_t>(track.id.risc)]);
        }
        slice(process, thread, "kernel", json_text(track.kernel.filename().string()), {}, track.cycles.total(),
              fmt::format(R"(,"running":{})", track.cycles.of(Activity::Running).count));
        for (const Recording::Marker& marker : track.markers) {
            if (marker.data) {
                instant(process, thread, "stamp", json_text(marker.name.empty() ? "event" : marker.name), marker.begin,
                        fmt::format(R"("data":{}{})", *marker.data, places_[marker.place]));
            } else {
                slice(process, thread, "zone", json_text(marker.name), marker.begin, marker.end, places_[marker.place]);
            }
        }
    }

    // Transfers overlap, so each is a pair of asynchronous events. Those of one name share a group of tracks.
    void add_transfer(const Grid& grid, const TimedEvent& event) {
        constexpr std::array<std::string_view, 3> kKinds{"read", "write", "increment"};
        const std::string common =
            fmt::format(R"("pid":{},"tid":{},"cat":"transfer","name":"{} {}","id2":{{"local":"{:x}"}})",
                        process_of(event.processor), thread_of(event.processor), name_of(event.processor.risc),
                        kKinds[static_cast<size_t>(event.transfer)], ++transfers_);
        put(fmt::format(
            R"({{"ph":"b",{},"ts":{},"args":{{"cycles":{},"bytes":{},"noc":{},"remote":"{}"}}}})", common,
            time_of(event.begin), (event.end - event.begin).count, event.amount, event.noc,
            event.dram ? fmt::format("DRAM bank {}", event.object) : "core " + to_string(grid.core_at(event.object))));
        put(fmt::format(R"({{"ph":"e",{},"ts":{}}})", common, time_of(event.end)));
    }

    void add_event(const Recording& program, const TimedEvent& event) {
        const uint32_t process = process_of(event.processor);
        if (event.kind == Kind::Transfer) {
            add_transfer(program.grid, event);
        } else if (event.kind == Kind::LocalRead) {
            instant(process, thread_of(event.processor), "transfer", R"("read within L1")", event.begin,
                    fmt::format(R"("bytes":{})", event.amount));
        } else if (event.kind == Kind::CbLevel) {
            put(fmt::format(R"({{"ph":"C","pid":{},"name":"CB {}","ts":{},"args":{{"pages":{}}}}})", process,
                            event.object, time_of(event.begin), event.amount));
        } else if (const Recording::Site& site = program.sites[event.site]; event.kind == Kind::Stall) {
            slice(process, thread_of(event.processor), "stall", fmt::format("\"{}\"", name_of(site.activity)),
                  event.begin, event.end, places_[site.place]);
        } else {
            slice(process, unit_of(event.processor), "unit", fmt::format("\"{}\"", site.call), event.begin, event.end,
                  places_[site.place]);
        }
    }

    std::string& text_;
    uint64_t& transfers_;
    uint32_t first_id_;
    std::string prefix_;
    Cycles start_;
    std::vector<std::string> places_;
    std::set<std::pair<std::string_view, uint32_t>> named_;
};

}  // namespace

std::optional<Cycles> PerfettoTrace::add(const CaseResult& result) {
    CaseWriter writer(events_, transfers_, added_++, cases_ > 1 ? result.path.stem().string() + ": " : "");
    for (size_t index = 0; index < result.recordings.size(); ++index) {
        writer.add(*result.recordings[index], index);
    }
    return writer.cut_at;
}

void PerfettoTrace::write(const fs::path& path) const { write_file(path, {kStart, events_, "\n]}\n"}); }

}  // namespace tensim
