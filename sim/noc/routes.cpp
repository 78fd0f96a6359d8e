#include "sim/noc/routes.hpp"

#include <bitset>
#include <utility>

namespace tensim::noc {

using p150::kTorusHeight;
using p150::kTorusWidth;

void find_route(uint32_t noc, RouterCoord from, RouterCoord to, Route& route) {
    uint16_t* step = route.steps.data();
    const auto add = [&step](uint32_t link, uint32_t wrapped) { *step++ = static_cast<uint16_t>(2 * link + wrapped); };
    const auto travel = [&](uint32_t& position, uint32_t goal, uint32_t size, Port port) {
        const uint32_t edge = noc == 0 ? size - 1 : 0;
        for (uint32_t wrapped = 0; position != goal;) {
            const bool wraps = position == edge;
            wrapped |= wraps ? 1 : 0;
            add(link_at(from, port), wrapped);
            position = wraps ? size - 1 - edge : position + 1 - 2 * noc;
        }
    };
    add(link_at(from, Port::Enter), 0);
    if (noc == 0) {
        travel(from.x, to.x, kTorusWidth, Port::AlongX);
    }
    travel(from.y, to.y, kTorusHeight, Port::AlongY);
    travel(from.x, to.x, kTorusWidth, Port::AlongX);
    add(link_at(to, Port::Leave), 0);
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
        for (uint32_t step = route.length; step != 0 && !seen[route.steps[step - 1] / 2U]; --step) {
            links.push_back(route.steps[step - 1] / 2);
            seen.set(links.back());
        }
    }
    return links;
}

}  // namespace tensim::noc
