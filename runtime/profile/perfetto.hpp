// A trace in the JSON format that Perfetto shares with Chrome.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/launch/run_case.hpp"

namespace tensim {

class PerfettoTrace {
public:
    static constexpr size_t kMaxEvents = 500'000;  // The cases share them equally.
    static constexpr std::string_view kStart =
        R"({"displayTimeUnit":"ns","otherData":{"producer":"tensim"},"traceEvents":[)";

    explicit PerfettoTrace(size_t cases) : cases_(cases) {}

    [[nodiscard]] size_t events_per_case() const { return kMaxEvents / cases_; }

    // Each case starts at time 0, with tracks of its own. Returns the cycle at which its events ran out, if they did.
    std::optional<Cycles> add(const CaseResult& result);

    void write(const std::filesystem::path& path) const;

private:
    size_t cases_;
    uint32_t added_ = 0;
    uint64_t transfers_ = 0;
    std::string events_;
};

}  // namespace tensim
