// uninit-data: follows undefined bytes until they reach a result, a branch or an address.
//
// A transfer moves tags when it is issued. Only a kernel that races could tell, and other checks name those.
// A timing-only run starts with all data defined, and nothing here changes that.
#pragma once

#include <deque>

#include "sim/checks/data/scalar.hpp"
#include "sim/checks/data/tiles.hpp"
#include "sim/machine/chip.hpp"

namespace tensim::undefined {

class DataCheck {
public:
    DataCheck(Machine& machine, const ProgramLaunch& launch, const BufferMap& buffers, Shadow& shadow);

    void on(const TransferIssued& event) {
        const uint32_t core = event.origin.processor.core;
        ShadowBlock& l1 = *cores_[core].l1;
        if (event.kind == TransferKind::Read && event.remote.kind == Node::Kind::Worker && event.remote.index == core &&
            l1.is_defined(static_cast<uint32_t>(event.remote_offset), event.bytes)) {
            l1.define(event.local.offset, event.bytes);
        } else {
            transfer(event);
        }
    }

    // Returns false, having done nothing, if a source may be undefined.
    bool copy_if_defined(const LocalReads& run);

    void on(const TileOpRun& event) {
        if (!chip_.timing_only) {
            Core& core = cores_[event.issued.origin.processor.core];
            follow(event, core.engine, *core.l1, histories_);
        }
    }

    void on(const OrderingEdge& event);

    // Marks bytes that another fault has left in doubt. That fault is reported if they are ever used.
    void doubt(const Node& node, uint64_t offset, uint64_t bytes, const Origin& origin,
               const std::function<Finding()>& fault);

    [[nodiscard]] const riscv::Follower& follower_of(ProcessorId id) const { return *chip_.processor(id).follower; }

    // `complete` says whether the program has run to its end.
    void finish(bool complete);

private:
    struct Core {
        ShadowBlock* l1 = nullptr;  // Only where there is a kernel.
        EngineTags engine;
    };

    void transfer(const TransferIssued& event);

    const Chip& chip_;
    const BufferMap& buffers_;
    Shadow& shadow_;
    Histories histories_;
    std::deque<ScalarFollower> followers_;
    std::vector<Core> cores_;
    std::vector<Tag> moved_;
};

}  // namespace tensim::undefined
