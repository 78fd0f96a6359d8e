#include "runtime/device/print_cores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {

std::optional<CoreSet> print_cores() {
    const std::optional<std::string> setting = platform::environment("TT_METAL_DPRINT_CORES");
    if (!setting || setting->empty()) {
        return std::nullopt;
    }
    if (*setting == "all" || *setting == "worker") {
        return CoreSet{{{0, 0}, {UINT32_MAX, UINT32_MAX}}};
    }
    std::vector<uint32_t> numbers;
    const std::vector<std::string_view> words = split(*setting, "(), -");
    for (const std::string_view word : words) {
        if (const std::optional<uint32_t> number = parse_number<uint32_t>(word)) {
            numbers.push_back(*number);
        }
    }
    const bool range = setting->find('-') != std::string::npos;
    if (words.empty() || numbers.size() != words.size() || numbers.size() % 2 != 0 || (range && numbers.size() != 4)) {
        throw Error(kind::kEnvironment,
                    fmt::format("TT_METAL_DPRINT_CORES is {}, which names no cores", in_quotes(*setting)),
                    "write `0,0`, `(0,0),(1,2)`, `(0,0)-(3,3)` or `all`");
    }
    CoreSet cores;
    for (size_t first = 0; first < numbers.size(); first += range ? 4U : 2U) {
        const size_t last = range ? first + 2 : first;
        cores.push_back({{numbers[first], numbers[first + 1]}, {numbers[last], numbers[last + 1]}});
    }
    return cores;
}

std::optional<PrintOptions> printing_from_environment() {
    const std::optional<CoreSet> cores = print_cores();
    if (!cores) {
        return std::nullopt;
    }
    const auto wants = [set = *cores](CoreCoord core) { return contains(set, core); };
    return PrintOptions{wants, [](std::string_view line) { fmt::print("{}\n", printable(line)); }};
}

}  // namespace tensim
