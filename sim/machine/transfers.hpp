// The life of a packet, from its issue to its acknowledgement.
#pragma once

#include <span>

#include "sim/machine/chip.hpp"

namespace tensim {

// Each takes a packet whose addresses have been checked, and returns when it starts to leave the core.
// A read from the core's own L1 is not a packet, but a deferred write.
Cycles issue_read(Chip& chip, const Packet& packet);
Cycles issue_write(Chip& chip, const Packet& packet);
Cycles issue_multicast(Chip& chip, const Packet& packet, std::span<const Node> receivers);
Cycles issue_increment(Chip& chip, const Packet& packet);

// The two kinds of event that those schedule.
void send_payload(Chip& chip, uint32_t index);
void step_packet(Chip& chip, uint32_t index);

}  // namespace tensim
