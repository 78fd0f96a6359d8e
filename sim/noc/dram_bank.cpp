#include "sim/noc/dram_bank.hpp"

#include <utility>

#include "sim/arch/timing/movement.hpp"

namespace tensim::noc {

// The full rate needs accesses that move on through the chips' bank groups, which repeats of one short range do not.
Cycles DramBank::time_for(uint64_t address, uint32_t bytes) {
    constexpr uint64_t kUnit = 64 << 10;
    const bool repeats = std::exchange(last_address_, address) == address && bytes <= timing::kDramShortRange.value;
    const Cycles rate = (repeats ? timing::kDramRepeatPer64KiB : timing::kDramPer64KiB).cycles;
    return (rate * round_up(bytes, p150::kDramAlignment) + Cycles{kUnit / 2}) / kUnit;
}

// The bus is idle while it turns round. A controller gathers short accesses, so none loses more than its own time.
Cycles DramBank::turn_to(bool writing, Cycles time) {
    return std::exchange(writing_, writing) == writing ? Cycles{} : std::min(time, timing::kDramTurnRound.cycles);
}

Cycles DramBank::read(Cycles ready, uint64_t address, uint32_t bytes) {
    Cycles time = time_for(address, bytes);
    time += turn_to(false, time);
    return channel_.take(ready, std::max(time, timing::kDramShortestRead.cycles)) + time;
}

Cycles DramBank::write(Cycles ready, uint64_t address, uint32_t bytes) {
    Cycles time = time_for(address, bytes);
    time += turn_to(true, time);
    const Cycles buffered = timing::kDramWriteBuffer.cycles;
    return std::max(channel_.take(ready, time) + time, ready + buffered) - buffered;
}

}  // namespace tensim::noc
