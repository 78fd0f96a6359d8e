// The life of a packet, from its issue to its acknowledgement.
#pragma once

#include <span>

#include "sim/machine/chip.hpp"

namespace tensim {

// Each takes a packet whose addresses have been checked.
void issue(Chip& chip, const Packet& packet);
void issue_multicast(Chip& chip, const Packet& packet, std::span<const Node> receivers, bool linked);

// The kinds of event that those schedule.
void wake_fabric(Chip& chip, uint32_t noc, uint32_t id);
void send_payload(Chip& chip, uint32_t index);
void step_packet(Chip& chip, uint32_t index);

}  // namespace tensim
