// The checks that follow memory and ordering. They build on each other, so one observer calls them in turn.
#pragma once

#include "sim/checks/bounds_check.hpp"
#include "sim/checks/host_memory.hpp"
#include "sim/checks/order/race_check.hpp"

namespace tensim {

class MemoryChecks : public Observer<TransferIssued>,
                     public Observer<MulticastIssued>,
                     public Observer<OrderingEdge>,
                     public Observer<L1Accessed>,
                     public Observer<TileOpRun>,
                     public Observer<KernelEnded> {
public:
    MemoryChecks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host);

    void on(const TransferIssued& event) override;
    void on_many(const LocalReads& run) override;
    void on(const MulticastIssued& event) override { races_.on(event); }
    void on(const OrderingEdge& event) override;
    void on(const L1Accessed& event) override;
    void on(const TileOpRun& event) override;
    void on(const KernelEnded& event) override { races_.on(event); }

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
