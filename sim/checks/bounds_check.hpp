// out-of-buffer: transfers, packs, loads and stores that leave their tensor or CB, or touch a freed tensor.
#pragma once

#include <map>

#include "sim/checks/buffers.hpp"
#include "sim/checks/data/data_check.hpp"
#include "sim/machine/overrun.hpp"

namespace tensim {

class BoundsCheck {
public:
    // If the host has written memory by address, kernels may use what belongs to no buffer.
    BoundsCheck(Machine& machine, const BufferMap& buffers, undefined::DataCheck& data, bool host_uses_addresses);

    void on(const TransferIssued& event) {
        State& state = state_of(event.origin.processor);
        if (event.remote.kind != Node::Kind::Worker || event.remote.index != event.origin.processor.core ||
            !state.local.holds(event.local.offset, event.bytes) ||
            !state.remote.holds(event.remote_offset, event.bytes)) {
            check_transfer(event);
        }
        state.last_call = {event.origin.pc, event.origin.stack, event.local.offset + event.bytes, event.remote_offset};
    }

    // False if it cannot be told at once.
    bool admits_all(const LocalReads& run) {
        State& state = state_of(run.first.origin.processor);
        if (!state.local.holds(run.to.first, run.to.size()) || !state.remote.holds(run.from.first, run.from.size())) {
            return false;
        }
        const LocalReads::Read& last = run.reads.back();
        state.last_call = {last.pc, run.first.origin.stack, last.to + run.first.bytes, last.from};
        return true;
    }

    void on(const L1Accessed& event);
    void on_pack(const TileOpIssued& event);

    void note_cb(ProcessorId processor, uint32_t cb) { state_of(processor).named_cbs |= uint64_t{1} << cb; }

    // Warns of the reads whose surplus was never used.
    void finish();

private:
    using Access = MemoryAccess;

    // A processor's last load, or its last store.
    struct Stream {
        Region region;
        uint32_t end = 0;
        uint32_t pc = 0;
        StackId stack;
    };

    // A transfer between a tensor and the processor's own L1.
    struct Step {
        const Buffer* tensor = nullptr;
        uint64_t end = 0;
        uint64_t bytes = 0;
        bool operator==(const Step&) const = default;
    };

    // Where any transfer was issued, and where it ended in the processor's own L1.
    struct Call {
        uint32_t pc = 0;
        StackId stack;
        uint32_t end = 0;
        uint64_t remote = 0;
    };

    struct State {
        [[nodiscard]] bool has_named(const Region& cb) const {
            return cb.cb == kScratchpad || (named_cbs >> cb.cb & 1) != 0;
        }

        uint64_t named_cbs = 0;  // Those that it has reserved, pushed, waited on or popped.
        Region local;            // The CBs of its own core that its last transfers have used.
        Region remote;
        Call last_call;
        Step last_step;
        std::array<Stream, 2> streams;
    };

    State& state_of(ProcessorId id) { return states_[id.core * p150::kRiscsPerCore + static_cast<size_t>(id.risc)]; }

    // The buffer that an access belongs to, if that can be told.
    [[nodiscard, gnu::noinline]] std::optional<Region> owner_of(const Access& access) const;
    [[nodiscard]] const Buffer* meant_by_accessor(const Access& access) const;
    [[nodiscard]] std::optional<Region> just_before(const Node& node, uint64_t offset) const;

    [[nodiscard, gnu::cold, gnu::noinline]] Finding finding_for(const Access& access, const Region& owner) const;
    [[gnu::cold, gnu::noinline]] void report(const Access& access, const Region& owner);

    void check_overrun(const Access& access);
    void check_transfer(const TransferIssued& event);
    void check_side(const Access& side, const Access& target, std::optional<Region> owner, Region& last);
    [[gnu::noinline]] void check_pointer(const L1Accessed& event, const riscv::L1Access& access);

    const Machine& machine_;
    Findings& findings_;
    const BufferMap& buffers_;
    undefined::DataCheck& data_;
    bool host_uses_addresses_;
    std::vector<State> states_;
    std::map<ProcessorId, Finding> surplus_;
};

}  // namespace tensim
