// The page is fixed HTML, CSS and JavaScript around one piece of JSON, which holds all of the user's text.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "runtime/base/files.hpp"
#include "runtime/base/host_files.hpp"
#include "runtime/device/recording.hpp"
#include "runtime/profile/views.hpp"

namespace tensim {
namespace {

using Json = nlohmann::ordered_json;

Json counts(std::span<const Cycles> cycles) {
    Json list = Json::array();
    for (const Cycles each : cycles) {
        list.push_back(each.count);
    }
    return list;
}

// Null if the file is gone, or too large to show.
Json text_of(const fs::path& file) {
    constexpr uint64_t kMostBytes = uint64_t{1} << 20;
    try {
        return read_file(file, kMostBytes);
    } catch (const BadInput&) {
        return nullptr;
    }
}

Json track_json(const Grid& grid, const Recording::Track& track) {
    Json lines = Json::array();
    for (const Recording::Line& line : track.lines) {
        lines.push_back({{"place", line.place}, {"cycles", counts(line.cycles)}, {"unit", line.unit_busy.count}});
    }
    std::vector<int64_t> samples;
    for (const SampleRun& run : track.samples) {
        samples.insert(samples.end(), {run.site == SampleRun::kRunning ? -1 : int64_t{run.site}, run.samples});
    }
    Json zones = Json::array();
    for (const Recording::Marker& zone : track.markers) {
        if (!zone.data) {
            zones.push_back(Json::array({zone.name, zone.begin.count, zone.end.count}));
        }
    }
    return {{"core", to_string(grid.core_at(track.id.core))},
            {"processor", name_of(track.id.risc)},
            {"role", track.role},
            {"kernel", track.kernel.filename().string()},
            {"source", shown(track.kernel)},
            {"cycles", counts(track.cycles)},
            {"unit", track.unit_busy.count},
            {"works", track.own_work.count},
            {"lines", std::move(lines)},
            {"samples", samples},
            {"zones", std::move(zones)}};
}

Json nodes_json(const Recording& program) {
    const Grid& grid = program.grid;
    Json nodes = Json::array();
    for (uint32_t index = 0; index < grid.cores(); ++index) {
        const RouterCoord router = grid.worker(grid.core_at(index)).router;
        nodes.push_back({{"x", router.x}, {"y", router.y}, {"core", to_string(grid.core_at(index))}});
    }
    for (uint32_t port = 0; port < p150::kDramBanks * p150::kNocCount; ++port) {
        const uint32_t bank = port / p150::kNocCount;
        const RouterCoord router = grid.node_at(dram_port(bank, port % p150::kNocCount)).value_or(Node{}).router;
        nodes.push_back({{"x", router.x}, {"y", router.y}, {"bank", bank}, {"busy", program.banks[bank].count}});
    }
    return nodes;
}

class CaseJson {
public:
    Json of(const CaseResult& result) {
        Json programs = Json::array();
        for (const size_t index : shown_programs(result)) {
            programs.push_back(of(*result.recordings[index], index));
        }
        return {{"path", result.path.string()},    {"status", name_of(result.status)},
                {"cycles", result.cycles.count},   {"programCount", result.recordings.size()},
                {"programs", std::move(programs)}, {"files", std::move(files_)}};
    }

private:
    Json of(const Recording& program, size_t index) {
        Json places = Json::array();
        for (const Location& place : program.places) {
            const auto [known, is_new] = numbers_.try_emplace(place.file, files_.size());
            if (is_new) {
                files_.push_back({{"name", place.file.filename().string()},
                                  {"path", shown(place.file)},
                                  {"text", text_of(place.file)}});
            }
            places.push_back({known->second, place.line});
        }
        Json sites = Json::array();
        for (const Recording::Site& site : program.sites) {
            sites.push_back({static_cast<int>(site.activity), site.place});
        }
        Json links = Json::array();
        for (const LinkLoad& link : program.links) {
            links.push_back({link.noc, link.router.x, link.router.y, static_cast<int>(link.port), link.busy.count});
        }
        Json tracks = Json::array();
        for (const Recording::Track& track : program.tracks) {
            tracks.push_back(track_json(program.grid, track));
        }
        return {{"index", index},
                {"cycles", program.cycles.count},
                {"bottleneck", program.bottleneck ? program.bottleneck->sentence : "The program did not end."},
                {"busiest", program.bottleneck ? Json(to_string(program.bottleneck->core)) : Json()},
                {"step", program.sample_step.count},
                {"nodes", nodes_json(program)},
                {"links", std::move(links)},
                {"places", std::move(places)},
                {"sites", std::move(sites)},
                {"tracks", std::move(tracks)}};
    }

    Json files_ = Json::array();
    std::map<fs::path, size_t> numbers_;
};

// With no `<` in it, nothing can end the script element or start a comment.
std::string for_script(const Json& json) {
    std::string text;
    for (const char c : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
        c == '<' ? text += "\\u003c" : text += c;
    }
    return text;
}

}  // namespace

std::string profile_page(std::span<const CaseResult> results, std::optional<CoreCoord> core) {
    Json data{{"megahertz", p150::kClockMHz},
              {"torus", {p150::kTorusWidth, p150::kTorusHeight}},
              {"core", core ? Json(to_string(*core)) : Json()}};
    for (const auto& [name, meaning] : kActivities) {
        data["activities"].push_back({{"name", name}, {"meaning", meaning}});
    }
    for (const CaseResult& result : results) {
        data["cases"].push_back(CaseJson().of(result));
    }
    std::string page;
    std::string_view rest = host_file("profile/page/page.html");
    for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
        const size_t close = rest.find("}}", open);
        const std::string name(rest.substr(open + 2, close - open - 2));
        page += rest.substr(0, open);
        page += name == "data" ? for_script(data) : std::string(host_file("profile/page/" + name));
        rest.remove_prefix(close + 2);
    }
    return page.append(rest);
}

}  // namespace tensim
