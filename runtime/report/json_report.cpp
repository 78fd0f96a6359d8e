#include "runtime/report/json_report.hpp"

#include <nlohmann/json.hpp>

#include "runtime/base/files.hpp"

namespace tensim {
namespace {

using Json = nlohmann::ordered_json;

template <typename Range, typename Convert>
Json list_of(const Range& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

Json core_json(CoreCoord core) { return {core.x, core.y}; }

Json location_json(const Location& location) {
    Json json{{"file", shown(location.file)}, {"line", location.line}};
    if (!location.note.empty()) {
        json["note"] = location.note;
    }
    if (location.actor) {
        json["processor"] = name_of(location.actor->processor);
        json["cycle"] = location.actor->cycle.count;
        json["cores"] = list_of(location.actor->cores, core_json);
    }
    return json;
}

Json diagnostic_json(const Diagnostic& diagnostic) {
    return {{"kind", diagnostic.kind},       {"severity", name_of(diagnostic.severity)},
            {"message", diagnostic.message}, {"locations", list_of(diagnostic.locations, location_json)},
            {"help", diagnostic.help},       {"notes", diagnostic.notes}};
}

Json mismatch_json(const Mismatch& mismatch) {
    const auto difference_json = [&](const Difference& difference) {
        return Json{{"index", difference.index},
                    {"page", difference.place.page},
                    {"row", difference.place.row},
                    {"column", difference.place.column},
                    {"got", bits_text(mismatch.format, difference.got)},
                    {"expected", bits_text(mismatch.format, difference.expected)}};
    };
    return {{"tensor", mismatch.tensor},
            {"elements", mismatch.elements},
            {"different", mismatch.different},
            {"first", list_of(mismatch.first, difference_json)}};
}

Json zone_json(const Zone& zone) {
    return {{"name", zone.name},
            {"core", core_json(zone.core)},
            {"processor", name_of(zone.processor)},
            {"cycles", zone.cycles.count}};
}

Json rounding_json(const LineRounding& line) {
    const auto count = [&](explain::Outcome outcome) { return line.elements[static_cast<size_t>(outcome)]; };
    return {{"file", shown(line.place.file)},
            {"line", line.place.line},
            {"call", line.call},
            {"stage", line.stage},
            {"elements", line.total()},
            {"rounded", count(explain::Outcome::Rounded)},
            {"flushed", count(explain::Outcome::Flushed)},
            {"saturated", count(explain::Outcome::Saturated)},
            {"special", count(explain::Outcome::Special)}};
}

Json bottleneck_json(const Bottleneck& found) {
    return {{"sentence", found.sentence},    {"bound", found.bound},
            {"core", core_json(found.core)}, {"processor", name_of(found.processor)},
            {"activity", found.activity},    {"file", shown(found.place.file)},
            {"line", found.place.line},      {"share", found.share},
            {"resource", found.resource},    {"resource_share", found.resource_share}};
}

Json case_json(const CaseResult& result) {
    Json json{{"path", result.path.string()},
              {"status", name_of(result.status)},
              {"cycles", result.cycles.count},
              {"diagnostics", list_of(result.diagnostics, diagnostic_json)},
              {"mismatches", list_of(result.mismatches, mismatch_json)},
              {"zones", list_of(result.zones, zone_json)}};
    if (!result.backend.empty()) {
        json["backend"] = result.backend;
    } else {
        json["microseconds"] = p150::microseconds(result.cycles);
    }
    if (result.bottleneck) {
        json["bottleneck"] = bottleneck_json(*result.bottleneck);
    }
    if (result.timing_only) {
        json["timing_only"] = true;
    }
    if (result.rounding) {
        json["rounding"] = list_of(*result.rounding, rounding_json);
    }
    return json;
}

}  // namespace

std::string json_report(std::span<const CaseResult> results) {
    return Json{{"format", 1}, {"cases", list_of(results, case_json)}}.dump(2, ' ', false,
                                                                            Json::error_handler_t::replace) +
           "\n";
}

}  // namespace tensim
