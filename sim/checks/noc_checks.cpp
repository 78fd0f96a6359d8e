#include <fmt/format.h>

#include "sim/checks/call_checks.hpp"
#include "sim/machine/address_faults.hpp"
#include "sim/machine/api.hpp"

namespace tensim {

void NocChecks::on(const TransferIssued& event) {
    if (event.kind == TransferKind::Increment) {
        return;
    }
    if (event.bytes == 0) {
        findings_.add({kind::kNocCommand,
                       fmt::format("{} is given a length of zero, which the NOC does not define", name_of(event.call)),
                       "skip the call when there is nothing to move"},
                      event.origin);
    }
    if (event.one_packet && event.bytes > p150::kPacketBytes) {
        findings_.add({kind::kNocCommand,
                       fmt::format("{} moves {} bytes, and a packet holds {}", name_of(event.call), event.bytes,
                                   p150::kPacketBytes),
                       "use the form of the call that takes any length"},
                      event.origin);
    }
    const bool from_dram = event.kind == TransferKind::Read && event.remote.kind == Node::Kind::Dram;
    const uint32_t modulus = from_dram ? p150::kDramAlignment : p150::kL1Alignment;
    if (((event.local.offset ^ event.remote_offset) & (modulus - 1)) != 0) {
        findings_.add(
            {kind::kNocMisaligned,
             fmt::format("{} pairs L1 address {:#x} (remainder {}) with {:#x} (remainder {}) in {}; they must be equal "
                         "modulo {}",
                         name_of(event.call), event.local.offset, event.local.offset % modulus, event.remote_offset,
                         event.remote_offset % modulus, describe(event.remote, grid_), modulus),
             "a card would deliver shifted bytes; move one of the two addresses"},
            event.origin);
    }
}

void NocChecks::on(const MulticastIssued& event) {
    if (event.receivers == 0 || event.receivers != event.declared_receivers) {
        findings_.add(
            {kind::kMcastMismatch,
             fmt::format("{} declares {} receivers, and on NOC {} the rectangle from ({},{}) to ({},{}) has {}",
                         name_of(event.call), event.declared_receivers, event.noc, event.start.x, event.start.y,
                         event.end.x, event.end.y, event.receivers),
             "there must be at least one; the sender counts only with loopback, and on NOC 1 the corners are swapped"},
            event.origin);
    }
}

}  // namespace tensim
