// When a DRAM bank does its work. It serves one request at a time, in order of arrival.
#pragma once

#include <cstdint>

#include "sim/noc/link.hpp"

namespace tensim::noc {

class DramBank {
public:
    // Returns when the last byte has been fetched, less the fixed latency.
    [[nodiscard]] Cycles read(Cycles ready, uint64_t address, uint32_t bytes);

    // Returns when the bank's buffer has had room for the last byte.
    [[nodiscard]] Cycles write(Cycles ready, uint64_t address, uint32_t bytes);

    [[nodiscard]] Cycles busy() const { return channel_.busy(); }

private:
    Cycles time_for(uint64_t address, uint32_t bytes);
    Cycles turn_to(bool writing, Cycles time);

    Link channel_;
    uint64_t last_address_ = ~uint64_t{0};
    bool writing_ = false;
};

}  // namespace tensim::noc
