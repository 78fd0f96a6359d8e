#include "sim/noc/routes.hpp"

#include <bitset>
#include <cstring>
#include <utility>

namespace tensim::noc {

using p150::kTorusHeight;
using p150::kTorusWidth;

namespace {

// The steps of two laps round each ring, in a NOC's own direction from the router after which it has wrapped. Any
// stretch of a route is a piece of one.
template <uint32_t kSize, uint32_t kRings>
struct Laps {
    constexpr Laps(uint32_t noc, Port port) {
        for (uint32_t ring = 0; ring < kRings; ++ring) {
            for (uint32_t step = 0; step < 2 * kSize; ++step) {
                const uint32_t at = place(noc, step % kSize);
                const RouterCoord router = port == Port::AlongX ? RouterCoord{at, ring} : RouterCoord{ring, at};
                steps[ring][step] = static_cast<uint16_t>(link_at(router, port) + (step >= kSize - 1 ? kWrapped : 0));
            }
        }
    }

    static constexpr uint32_t place(uint32_t noc, uint32_t position) {
        return noc == 0 ? position : kSize - 1 - position;
    }

    // It writes a whole lap, which needs no branch, and returns where the stretch ends.
    uint16_t* travel(uint32_t noc, uint32_t ring, uint32_t from, uint32_t to, uint16_t* route) const {
        const uint32_t first = place(noc, from);
        const uint32_t last = place(noc, to);
        std::memcpy(route, &steps[ring][first], (kSize - 1) * sizeof(uint16_t));
        return route + (last + (last < first ? kSize : 0) - first);
    }

    std::array<std::array<uint16_t, size_t{2} * kSize>, kRings> steps{};
};

using RowLaps = Laps<kTorusWidth, kTorusHeight>;
using ColumnLaps = Laps<kTorusHeight, kTorusWidth>;
constexpr std::array kRowLaps{RowLaps(0, Port::AlongX), RowLaps(1, Port::AlongX)};
constexpr std::array kColumnLaps{ColumnLaps(0, Port::AlongY), ColumnLaps(1, Port::AlongY)};

}  // namespace

void find_route(uint32_t noc, RouterCoord from, RouterCoord to, Route& route) {
    uint16_t* step = route.steps.data();
    *step++ = static_cast<uint16_t>(link_at(from, Port::Enter));
    if (noc == 0) {
        step = kColumnLaps[0].travel(0, to.x, from.y, to.y, kRowLaps[0].travel(0, from.y, from.x, to.x, step));
    } else {
        step = kRowLaps[1].travel(1, to.y, from.x, to.x, kColumnLaps[1].travel(1, from.x, from.y, to.y, step));
    }
    *step++ = static_cast<uint16_t>(link_at(to, Port::Leave));
    route.length = static_cast<uint8_t>(step - route.steps.data());
}

uint32_t hops(uint32_t noc, RouterCoord from, RouterCoord to) {
    if (noc != 0) {
        std::swap(from, to);
    }
    return to.x - from.x + (to.x < from.x ? kTorusWidth : 0) + to.y - from.y + (to.y < from.y ? kTorusHeight : 0);
}

std::vector<uint16_t> tree_of(uint32_t noc, RouterCoord from, std::span<const RouterCoord> receivers) {
    std::bitset<kLinks> seen;
    std::vector<uint16_t> links;
    Route route{};
    for (const RouterCoord to : receivers) {
        find_route(noc, from, to, route);
        for (uint32_t step = route.length; step != 0 && !seen[link_of(route.steps[step - 1])]; --step) {
            links.push_back(static_cast<uint16_t>(link_of(route.steps[step - 1])));
            seen.set(links.back());
        }
    }
    return links;
}

}  // namespace tensim::noc
