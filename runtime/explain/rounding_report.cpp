#include "runtime/explain/rounding_report.hpp"

#include <fmt/format.h>

#include "runtime/base/table.hpp"
#include "sim/numerics/packing.hpp"

namespace tensim::explain {
namespace {

std::string phase_lines(const Arithmetic& operation) {
    std::string text;
    size_t number = 0;
    for (const Phase& phase : phases_of(operation)) {
        text += fmt::format("    phase {} {}\n", ++number, to_string(phase));
    }
    Arithmetic swapped = operation;
    std::swap(swapped.a, swapped.b);
    if (const Number other = fpu_result(swapped); number != 0 && other.bits != fpu_result(operation).bits) {
        text += fmt::format("  The order matters: b * a is {}.\n", to_string(other));
    }
    return text;
}

std::string reasons_text(Route route, const Arithmetic& operation) {
    const Number result = result_by(route, operation);
    const std::string call = call_of(route, operation.op);
    std::string text;
    if (const Reasons reasons = reasons_by(route, operation); !reasons.empty()) {
        text = fmt::format("\n{} differs from IEEE:\n", call);
        for (const std::string& reason : reasons) {
            text += fmt::format("  {}\n", reason);
        }
        text += route == Route::Fpu ? phase_lines(operation) : "";
    }
    if (const Number packed{result.encoding, numerics::pack_fp32(result.bits, operation.width)};
        packed.bits != result.bits) {
        text += fmt::format("\nThe packer would make the result of {} into {}.\n", call, to_string(packed));
    }
    return text;
}

}  // namespace

std::string call_of(Route route, BinaryOp op) {
    switch (route) {
        case Route::Fpu: return fmt::format("{}_tiles", name_of(op));
        case Route::Sfpu: return fmt::format("{}_binary_tile", name_of(op));
        case Route::SfpuNearestEven: return fmt::format("{}_binary_tile<NearestEven>", name_of(op));
        case Route::SfpuDirect: return fmt::format("{}_binary_tile, unpacked to DEST", name_of(op));
        case Route::Ieee: break;
    }
    return "nearest-even";
}

std::string_view unit_of(Route route) {
    if (route == Route::Ieee) {
        return "IEEE";
    }
    return route == Route::Fpu ? "FPU" : "SFPU";
}

std::string heading_of(const Arithmetic& operation, Encoding operands) {
    return fmt::format("a {} b with {} operands and {}-bit DEST{}", symbol_of(operation.op), name_of(operands),
                       operation.width == DestWidth::Bits16 ? 16 : 32,
                       operation.op == BinaryOp::Multiply ? fmt::format(", at {}", name_of(operation.fidelity)) : "");
}

std::string share_text(const Disagreement& counts) {
    const double percent = 100.0 * static_cast<double>(counts.total()) / static_cast<double>(counts.pairs);
    return counts.total() != 0 && percent < 0.05 ? "<0.1%" : fmt::format("{:.1f}%", percent);
}

std::string render(const Arithmetic& operation, Encoding operands) {
    const Number a{operands, operation.a};
    const Number b{operands, operation.b};
    const Real exact = exact_result(operation);
    std::vector<Row> rows{{"a", "", hex_text(a), value_text(a), ""},
                          {"b", "", hex_text(b), value_text(b), ""},
                          {"exact", "", "", value_text(exact), ""},
                          {}};
    std::string reasons;
    for (const Route route : routes_for(operation, operands)) {
        const Number result = result_by(route, operation);
        rows.push_back({std::string(unit_of(route)), call_of(route, operation.op), hex_text(result), value_text(result),
                        error_text(exact, result)});
        reasons += route == Route::Ieee ? "" : reasons_text(route, operation);
    }
    return fmt::format("{}\n\n{}{}", heading_of(operation, operands), table(rows, "  "),
                       reasons.empty() ? "\nAll agree.\n" : reasons);
}

std::string render(const Sweep& sweep, Encoding operands) {
    std::vector<Row> rows{{"", "against", "differ", "share", "larger", "smaller", "other", "widest gap"}};
    for (const Sweep::Panel& panel : sweep.panels) {
        const auto named = [&](Route route) {
            return fmt::format("{} {}", unit_of(route), call_of(route, sweep.operation.op));
        };
        const Disagreement& counts = panel.whole;
        rows.push_back({named(panel.first), panel.second == Route::Ieee ? "IEEE" : named(panel.second),
                        std::to_string(counts.total()), share_text(counts), std::to_string(counts.larger),
                        std::to_string(counts.smaller), std::to_string(counts.other),
                        panel.widest_gap == 0
                            ? ""
                            : fmt::format("{} at {} {} {}", counted(panel.widest_gap, "ulp"),
                                          hex_text({operands, panel.widest_at[0]}), symbol_of(sweep.operation.op),
                                          hex_text({operands, panel.widest_at[1]}))});
    }
    return table(rows, "  ", 0b111'1100);
}

}  // namespace tensim::explain
