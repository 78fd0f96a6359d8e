#include "sim/checks/memory_checks.hpp"

namespace tensim {

MemoryChecks::MemoryChecks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host)
    : findings_(machine.findings()),
      buffers_(std::move(host.tensors), host.scratchpads, launch, memories.grid),
      data_(machine, launch, buffers_, host.shadow),
      bounds_(machine, buffers_, data_, host.written_by_address),
      races_(findings_, memories, launch, buffers_, data_) {}

// The later two may mark some of the bytes that the first has moved.
void MemoryChecks::on(const TransferIssued& event) {
    data_.on(event);
    bounds_.on(event);
    races_.on(event);
}

// The first read shows the bounds check which buffers they use.
void MemoryChecks::on_many(const LocalReads& run) {
    const bool may_race = !races_.take_if_quiet(run);
    for (size_t done = 0; done < run.reads.size(); ++done) {
        if (done == 1 && !may_race && bounds_.admits_all(run) && data_.copy_if_defined(run)) {
            return;
        }
        const TransferIssued event = run.event_of(run.reads[done]);
        data_.on(event);
        bounds_.on(event);
        if (may_race) {
            races_.on(event);
        }
    }
}

void MemoryChecks::on_pages(const OrderingEdge& event) {
    bounds_.note_cb(event.origin.processor, event.index);
    races_.on_pages(event);
}

void MemoryChecks::on(const OrderingEdge& event) {
    races_.on(event);
    data_.on(event);
}

void MemoryChecks::on(const L1Accessed& event) {
    bounds_.on(event);
    races_.on(event);
}

void MemoryChecks::on(const TileOpRun& event) {
    if (const auto* pack = std::get_if<tensix::Pack>(&event.issued.op)) {
        bounds_.on_pack(event.issued);
        races_.on(event.issued, pack->to, order::Touch::How::Pack);
    } else if (const auto* unpack = std::get_if<tensix::Unpack>(&event.issued.op)) {
        races_.on(event.issued, unpack->from, order::Touch::How::Unpack);
    }
    data_.on(event);
}

void MemoryChecks::finish() {
    data_.finish(!findings_.has_error());
    if (!findings_.has_error()) {
        bounds_.finish();
        races_.finish();
    }
}

}  // namespace tensim
