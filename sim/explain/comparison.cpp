#include "sim/explain/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "sim/numerics/fpu.hpp"
#include "sim/numerics/lane_ops.hpp"
#include "sim/numerics/packing.hpp"

namespace tensim::explain {
namespace {

using namespace numerics;

constexpr size_t kMostCells = 128;  // Along each side.
constexpr size_t kRoutes = 5;

Arithmetic copied_to_dest(Arithmetic operation) {
    for (uint32_t* operand : {&operation.a, &operation.b}) {
        const uint32_t source = (*operand & ~kBf16Mask) == 0 ? *operand : unpack_fp32(*operand, operation.width);
        *operand = fpu_move(source, operation.width, true);
    }
    return operation;
}

Arithmetic as_the_sfpu_gets(Route route, const Arithmetic& operation) {
    return route == Route::SfpuDirect ? operation : copied_to_dest(operation);
}

StoreRounding rounding_of(Route route) {
    return route == Route::SfpuNearestEven ? StoreRounding::NearestEven : StoreRounding::Truncate;
}

void count(Disagreement& counts, uint32_t first, uint32_t second) {
    ++counts.pairs;
    if (same_result(first, second)) {
        return;
    }
    if (is_nan(first) || is_nan(second) || magnitude_of(first) == magnitude_of(second)) {
        ++counts.other;
    } else {
        ++(magnitude_of(first) > magnitude_of(second) ? counts.larger : counts.smaller);
    }
}

void note_gap(Sweep::Panel& panel, const Arithmetic& operation, uint32_t first, uint32_t second) {
    if (exponent_of(first) == kMaxExponent || exponent_of(second) == kMaxExponent) {
        return;
    }
    const auto place = [&](uint32_t bits) {
        const int64_t steps = magnitude_of(bits) >> (operation.width == DestWidth::Bits16 ? 16 : 0);
        return is_negative(bits) ? -steps : steps;
    };
    if (const auto gap = static_cast<uint32_t>(std::abs(place(first) - place(second))); gap > panel.widest_gap) {
        panel.widest_gap = gap;
        panel.widest_at = {operation.a, operation.b};
    }
}

}  // namespace

std::vector<Route> routes_for(const Arithmetic& operation, Encoding operands) {
    std::vector<Route> routes{Route::Fpu, Route::Sfpu};
    if (operation.width == DestWidth::Bits16 && operation.op != BinaryOp::Multiply) {
        routes.push_back(Route::SfpuNearestEven);
    }
    if (operation.width == DestWidth::Bits32 && operands == Encoding::Float32) {
        routes.push_back(Route::SfpuDirect);
    }
    routes.push_back(Route::Ieee);
    return routes;
}

Number result_by(Route route, const Arithmetic& operation) {
    switch (route) {
        case Route::Fpu: return fpu_result(operation);
        case Route::Ieee: return ieee_result(operation);
        default: return sfpu_result(as_the_sfpu_gets(route, operation), rounding_of(route));
    }
}

Reasons reasons_by(Route route, const Arithmetic& operation) {
    if (same_result(result_by(route, operation).bits, ieee_result(operation).bits)) {
        return {};
    }
    if (route == Route::Fpu) {
        return fpu_reasons(operation);
    }
    const Arithmetic used = as_the_sfpu_gets(route, operation);
    Reasons reasons;
    for (const auto& [name, given, held] : {std::tuple{'a', operation.a, used.a}, {'b', operation.b, used.b}}) {
        if (given != held) {
            reasons.push_back(fmt::format("copy_tile goes through SrcA, and {} reaches DEST as {}.", name,
                                          value_text(value_of(held))));
        }
    }
    const Reasons own = sfpu_reasons(used, rounding_of(route));
    reasons.insert(reasons.end(), own.begin(), own.end());
    return reasons;
}

Sweep sweep(const Arithmetic& operation, Encoding operands, std::vector<uint32_t> a, std::vector<uint32_t> b) {
    Sweep done{operation, std::move(a), std::move(b)};
    done.columns = std::min(done.a.size(), kMostCells);
    done.rows = std::min(done.b.size(), kMostCells);
    const std::vector<Route> routes = routes_for(operation, operands);
    for (size_t index = 0; index + 1 < routes.size(); ++index) {
        done.panels.push_back({routes[index], Route::Ieee});
    }
    done.panels.push_back({Route::Fpu, routes[routes.size() - 2]});
    for (Sweep::Panel& panel : done.panels) {
        panel.cells.resize(done.columns * done.rows);
    }
    Arithmetic pair = operation;
    std::array<uint32_t, kRoutes> results{};
    for (size_t j = 0; j < done.b.size(); ++j) {
        for (size_t i = 0; i < done.a.size(); ++i) {
            pair.a = done.a[i];
            pair.b = done.b[j];
            for (const Route route : routes) {
                results[static_cast<size_t>(route)] = result_by(route, pair).bits;
            }
            const size_t cell = j * done.rows / done.b.size() * done.columns + i * done.columns / done.a.size();
            for (Sweep::Panel& panel : done.panels) {
                const uint32_t first = results[static_cast<size_t>(panel.first)];
                const uint32_t second = results[static_cast<size_t>(panel.second)];
                count(panel.whole, first, second);
                count(panel.cells[cell], first, second);
                note_gap(panel, pair, first, second);
            }
        }
    }
    return done;
}

}  // namespace tensim::explain
