// The checks that follow memory and ordering. They build on each other, so one observer calls them in turn.
#pragma once

#include "sim/checks/bounds_check.hpp"
#include "sim/checks/host_memory.hpp"
#include "sim/checks/order/race_check.hpp"

namespace tensim {

class MemoryChecks {
public:
    MemoryChecks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host);

    void on(const TransferIssued& event);
    void on_many(const LocalReads& run);
    void on(const MulticastIssued& event) { races_.on(event); }
    void on(const OrderingEdge& event);  // Of a barrier, a word or a mailbox.
    void on_pages(const OrderingEdge& event);
    void on(const L1Accessed& event);
    void on(const TileOpRun& event);
    void on(const KernelEnded& event) { races_.on(event); }

    // Once the machine has stopped.
    void finish();

private:
    Findings& findings_;
    BufferMap buffers_;
    undefined::DataCheck data_;
    BoundsCheck bounds_;
    order::RaceCheck races_;
};

}  // namespace tensim
