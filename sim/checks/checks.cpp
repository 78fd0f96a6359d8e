#include "sim/checks/checks.hpp"

#include "sim/checks/argument_check.hpp"
#include "sim/checks/cb_checks.hpp"
#include "sim/checks/compute_checks.hpp"
#include "sim/checks/dest_checks.hpp"
#include "sim/checks/memory_checks.hpp"
#include "sim/checks/noc_checks.hpp"
#include "sim/checks/reduce_checks.hpp"
#include "sim/checks/sfpu_init_check.hpp"

namespace tensim {

// The machine sees one observer, so an event costs one indirect call. Of two errors in one cycle the first is kept, so
// the rules for single calls come before those that follow data.
// NOLINTNEXTLINE(misc-multiple-inheritance): each base is one event.
class Checks::All final : public Observer<CallMade>,
                          public Observer<TransferIssued>,
                          public Observer<MulticastIssued>,
                          public Observer<StateLost>,
                          public Observer<OrderingEdge>,
                          public Observer<L1Accessed>,
                          public Observer<UnitProgrammed>,
                          public Observer<ProgramStarted>,
                          public Observer<RoutineStarted>,
                          public Observer<TileOpIssued>,
                          public Observer<KernelEnded> {
public:
    All(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host)
        : chip_(machine.chip()),
          noc_(machine.findings(), memories.grid, launch),
          compute_(machine.findings(), chip_),
          sfpu_(machine.findings(), chip_),
          dest_(machine.findings(), chip_),
          cbs_(machine.findings(), chip_),
          arguments_(machine.findings(), launch),
          reductions_(machine.findings(), memories.grid),
          memory_(machine, memories, launch, std::move(host)) {}

    [[nodiscard]] bool cares_about(abi::Call call, Risc risc) const override {
        return ComputeChecks::cares_about(call, risc) || SfpuInitCheck::cares_about(call, risc);
    }

    void on(const CallMade& event) override { tell(event, compute_, sfpu_); }
    [[gnu::flatten]] void on(const TransferIssued& event) override { tell(event, noc_, cbs_, memory_); }
    void on(const MulticastIssued& event) override { tell(event, noc_, memory_); }
    void on(const StateLost& event) override { tell(event, noc_); }
    [[gnu::flatten]] void on(const L1Accessed& event) override { tell(event, cbs_, arguments_, memory_); }
    void on(const UnitProgrammed& event) override { tell(event, compute_, reductions_); }
    void on(const ProgramStarted& event) override { tell(event, compute_); }
    void on(const RoutineStarted& event) override { tell(event, sfpu_); }
    void on(const KernelEnded& event) override { tell(event, dest_, cbs_, memory_); }

    void on_many(const LocalReads& run) override {
        noc_.on_many(run);
        cbs_.on_many(run);
        memory_.on_many(run);
    }

    [[gnu::flatten]] void on(const OrderingEdge& event) override {
        using Channel = OrderingEdge::Channel;
        switch (event.channel) {
            case Channel::CbFilled:
            case Channel::CbFreed:
                cbs_.on(event);
                memory_.on_pages(event);
                break;
            case Channel::DestFilled:
            case Channel::DestFreed: tell(event, dest_); break;
            case Channel::TensixSemaphore: tell(event, dest_, cbs_); break;
            default: tell(event, memory_); break;
        }
    }

    // The operation has not changed any data yet.
    [[gnu::flatten]] void on(const TileOpIssued& event) override {
        const tensix::Engine& engine = *chip_.cores[event.origin.processor.core].engine;
        tell(event, compute_, dest_, cbs_);
        tell(TileOpRun{event, engine.registers, false, engine}, reductions_, memory_);
    }

    void finish() { memory_.finish(); }

private:
    template <typename Event, typename... Check>
    static void tell(const Event& event, Check&... checks) {
        (checks.on(event), ...);
    }

    const Chip& chip_;
    NocChecks noc_;
    ComputeChecks compute_;
    SfpuInitCheck sfpu_;
    DestChecks dest_;
    CbChecks cbs_;
    ArgumentCheck arguments_;
    ReduceChecks reductions_;
    MemoryChecks memory_;
};

Checks::Checks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host)
    : all_(std::make_unique<All>(machine, memories, launch, std::move(host))) {
    machine.observers().add(*all_);
}

Checks::~Checks() = default;

void Checks::finish() { all_->finish(); }

}  // namespace tensim
