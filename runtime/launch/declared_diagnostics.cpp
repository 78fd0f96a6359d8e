#include "runtime/launch/declared_diagnostics.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"

namespace tensim {
namespace {

constexpr std::string_view kFullyChecked =
    "assert-failed cycle-limit deadlock dest-index illegal-instruction noc-misaligned print-dropped wild-address "
    "zones-dropped";

// Some of these are found in part; docs/diagnostics.md says which.
constexpr std::string_view kOthers =
    "arg-range cb-not-held cb-straddle cb-two-owners dest-handshake exit-in-flight format-mismatch mcast-mismatch "
    "noc-bad-target noc-command out-of-buffer "
    "precision-dropped read-not-landed rounding sem-race signal-before-data source-reused special-value stale-poll "
    "too-big uninit-data wrong-init";

}  // namespace

std::span<const std::string_view> declarable_kinds() {
    static const std::vector<std::string_view> kinds = [] {
        std::vector<std::string_view> all = split(kFullyChecked, " ");
        const std::vector<std::string_view> others = split(kOthers, " ");
        all.insert(all.end(), others.begin(), others.end());
        return all;
    }();
    return kinds;
}

bool is_fully_checked(std::string_view kind) {
    const std::vector<std::string_view> kinds = split(kFullyChecked, " ");
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool matches(const DeclaredDiagnostic& declared, const Diagnostic& diagnostic) {
    const std::string tail = (std::filesystem::path("/") / declared.file).lexically_normal().string();
    const auto is_named = [&](const Location& location) {
        return (declared.file.empty() || location.file.lexically_normal().native().ends_with(tail)) &&
               (declared.lines.empty() ||
                std::find(declared.lines.begin(), declared.lines.end(), location.line) != declared.lines.end());
    };
    return diagnostic.kind == declared.kind && diagnostic.severity == declared.severity &&
           std::any_of(diagnostic.locations.begin(), diagnostic.locations.end(), is_named);
}

}  // namespace tensim
