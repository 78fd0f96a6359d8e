#include "runtime/launch/declared_diagnostics.hpp"

#include <algorithm>

namespace tensim {

std::span<const std::string_view> declarable_kinds() {
    static const std::vector<std::string_view> kinds = [] {
        std::vector<std::string_view> all(kFaultKinds.begin(), kFaultKinds.end());
        all.insert(all.end(), {kind::kAssertFailed, kind::kCycleLimit, kind::kIllegalInstruction, kind::kPrintDropped,
                               kind::kWildAddress, "zones-dropped", "precision-dropped", "rounding", "special-value"});
        return all;
    }();
    return kinds;
}

bool is_ever_reported(std::string_view kind) {
    return kind != "precision-dropped" && kind != "rounding" && kind != "special-value";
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
