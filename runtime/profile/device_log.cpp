#include "runtime/profile/device_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "runtime/base/files.hpp"
#include "runtime/device/recording.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {
namespace {

using Marker = Recording::Marker;
using Track = Recording::Track;

fs::path log_path() {
    const fs::path home = platform::environment("TT_METAL_HOME").value_or(".");
    const fs::path folder = platform::environment("TT_METAL_PROFILER_DIR").value_or(home / "generated" / "profiler");
    return fs::absolute(folder / ".logs" / "profile_log_device.csv");
}

// FNV-1a over signed characters, folded to 16 bits.
uint32_t timer_id_of(std::string_view name, const Location& place) {
    uint32_t hash = 2166136261;
    for (const char c : fmt::format("{},{},{},KERNEL_PROFILER", name, place.file.string(), place.line)) {
        hash = (hash ^ static_cast<uint32_t>(int32_t{static_cast<int8_t>(c)})) * 16777619;
    }
    return (hash ^ hash >> 16) & 0xFFFF;
}

std::string field(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string quoted = "\"";
    for (const char c : text) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

struct Rows {
    void add(ProcessorId id, std::string_view name, const Location& place, std::string_view type, Cycles time,
             uint64_t data = 0, std::optional<uint64_t> timer = std::nullopt) {
        constexpr std::array<std::string_view, 5> kRiscs{"BRISC", "NCRISC", "TRISC_0", "TRISC_1", "TRISC_2"};
        const RouterCoord router = recording.grid.worker(recording.grid.core_at(id.core)).router;
        text +=
            fmt::format("0,{},{},{},{},{},{},{},,,{},{},{},{},\n", router.x, router.y,
                        kRiscs[static_cast<size_t>(id.risc)], timer.value_or(timer_id_of(name, place)),
                        (start + time).count, data, run_id, field(name), type, place.line, field(place.file.string()));
    }

    void add_markers(const Track& track) {
        std::vector<const Marker*> open;
        const auto close_until = [&](Cycles time) {
            for (; !open.empty() && open.back()->end <= time; open.pop_back()) {
                add(track.id, open.back()->name, recording.places[open.back()->place], "ZONE_END", open.back()->end);
            }
        };
        for (const Marker& marker : track.markers) {
            close_until(marker.begin);
            if (!marker.data) {
                add(track.id, marker.name, recording.places[marker.place], "ZONE_START", marker.begin);
                open.push_back(&marker);
            } else if (marker.name.empty()) {
                add(track.id, "", {}, "TS_EVENT", marker.begin, 0, *marker.data & 0xFFFF);
            } else {
                add(track.id, marker.name, recording.places[marker.place], "TS_DATA", marker.begin, *marker.data);
            }
        }
        close_until(kNever);
    }

    // `kernel` is null for a BRISC that only runs the firmware.
    void add_processor(ProcessorId id, const Track* kernel, Cycles firmware_end) {
        const std::string prefix(is_compute(id.risc) ? "TRISC" : name_of(id.risc));
        add(id, prefix + "-FW", {}, "ZONE_START", {});
        if (kernel != nullptr) {
            add(id, prefix + "-KERNEL", {kernel->kernel}, "ZONE_START", {});
            add_markers(*kernel);
            add(id, prefix + "-KERNEL", {kernel->kernel}, "ZONE_END", kernel->cycles.total());
        }
        add(id, prefix + "-FW", {}, "ZONE_END", firmware_end);
    }

    // BRISC's firmware starts a core's other processors and waits for them, and tt-metal's scripts rely on that zone.
    void add_core(std::span<const Track> tracks) {
        Cycles end;
        for (const Track& track : tracks) {
            end = std::max(end, track.cycles.total());
        }
        if (tracks.front().id.risc != Risc::Brisc) {
            add_processor({tracks.front().id.core, Risc::Brisc}, nullptr, end);
        }
        for (const Track& track : tracks) {
            add_processor(track.id, &track, track.id.risc == Risc::Brisc ? end : track.cycles.total());
        }
    }

    const Recording& recording;
    Cycles start;
    uint64_t run_id;
    std::string text{};
};

void append(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    const uintmax_t size = fs::file_size(path, ignored);
    std::ofstream stream(path, std::ios::binary | std::ios::app);
    stream << text;
    stream.close();
    if (stream.fail()) {
        fs::resize_file(path, size, ignored);
        throw BadInput("", fmt::format("cannot add to {}", shown(path)));
    }
}

}  // namespace

bool device_log_is_on() { return platform::environment("TT_METAL_DEVICE_PROFILER").value_or("").starts_with('1'); }

void add_to_device_log(const Recording& recording) {
    constexpr unsigned kDeviceIdBits = 10;  // They lie below a run's number.
    static std::mutex mutex;
    static std::vector<fs::path> started;
    static Cycles clock;
    static uint64_t runs = 0;
    if (!recording.bottleneck) {
        return;
    }
    const std::lock_guard lock(mutex);
    Rows rows{recording, clock, ++runs << kDeviceIdBits};
    clock += recording.cycles + Cycles{1};
    for (auto first = recording.tracks.begin(); first != recording.tracks.end();) {
        const auto last = std::find_if(first, recording.tracks.end(),
                                       [&](const Track& track) { return track.id.core != first->id.core; });
        rows.add_core({first, last});
        first = last;
    }
    at_key("TT_METAL_DEVICE_PROFILER", [&] {
        const fs::path path = log_path();
        if (std::error_code ignored; std::ranges::count(started, path) != 0 && fs::exists(path, ignored)) {
            append(path, rows.text);
            return;
        }
        write_file(path,
                   {fmt::format("ARCH: blackhole, CHIP_FREQ[MHz]: {}, Max Compute Cores: {}\n", p150::kClockMHz,
                                recording.grid.cores()),
                    "PCIe slot, core_x, core_y, RISC processor type, timer_id, time[cycles since reset], data, run "
                    "host ID, trace id, trace id counter, zone name, type, source line, source file, meta data\n",
                    rows.text});
        started.push_back(path);
    });
}

}  // namespace tensim
