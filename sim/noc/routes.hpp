// The links of the torus, and which of them a packet takes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/arch/p150.hpp"

namespace tensim::noc {

// A link is named after the router that it starts from.
enum class Port : uint8_t { Enter, AlongX, AlongY, Leave };

inline constexpr uint32_t kRouters = p150::kTorusWidth * p150::kTorusHeight;
inline constexpr uint32_t kLinks = kRouters * 4;

constexpr uint32_t index_of(RouterCoord router) { return router.y * p150::kTorusWidth + router.x; }

// The links of one ring lie side by side.
constexpr uint32_t link_at(RouterCoord router, Port port) {
    const uint32_t place = port == Port::AlongY ? router.x * p150::kTorusHeight + router.y : index_of(router);
    return static_cast<uint32_t>(port) * kRouters + place;
}

// Each step is a link, plus `kWrapped` once the packet has wrapped round that ring. The two use different virtual
// channels, so that packets cannot wait for each other in a circle.
inline constexpr uint32_t kWrapped = std::bit_ceil(kLinks);
constexpr uint32_t link_of(uint32_t step) { return step % kWrapped; }

struct Route {
    uint8_t length = 0;
    std::array<uint16_t, p150::kTorusWidth + p150::kTorusHeight> steps;
};

// NOC 0 goes +x and then +y; NOC 1 goes -y and then -x. Both wrap, and neither ever goes backward.
void find_route(uint32_t noc, RouterCoord from, RouterCoord to, Route& route);
uint32_t hops(uint32_t noc, RouterCoord from, RouterCoord to);

// The links of the routes to all the receivers, each once.
std::vector<uint16_t> tree_of(uint32_t noc, RouterCoord from, std::span<const RouterCoord> receivers);

}  // namespace tensim::noc
