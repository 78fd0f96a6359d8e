#include "sim/noc/link.hpp"

#include "sim/arch/timing/movement.hpp"

namespace tensim::noc {

Flight loop_back(Link& port, uint32_t payload_bytes, Cycles now, Cycles delay) {
    const Cycles flits = flit_cycles(payload_bytes);
    const Cycles started = port.take(now, flits);
    return {started, started + flits + delay + timing::kLocalTransfer.cycles};
}

}  // namespace tensim::noc
