#include "sim/checks/data/skipped.hpp"

#include "sim/machine/chip.hpp"

namespace tensim::undefined {
namespace {

struct Ends {
    Node from;
    uint64_t source;
    Node to;
    uint64_t target;
};

Ends ends_of(const TransferIssued& event) {
    const Node own = l1_of(event.origin.processor.core);
    switch (event.kind) {
        case TransferKind::Read: return {event.remote, event.remote_offset, own, event.local.offset};
        case TransferKind::Write: return {own, event.local.offset, event.remote, event.remote_offset};
        default: return {event.remote, event.remote_offset, event.remote, event.remote_offset};
    }
}

// Calls `visit(address, bytes)` for each run of bytes. Those between the rows of a band belong to other tiles.
template <typename Visit>
void for_each_run(const tensix::Stored& stored, Visit visit) {
    if (stored.extent() == stored.bytes_moved()) {
        visit(stored.address.offset, stored.bytes_moved());
        return;
    }
    visit(stored.address.offset, stored.exponent_bytes);
    stored.layout.for_each_row([&](uint32_t /*lane*/, uint32_t value) {
        visit(stored.address.offset + stored.offset_of(value), stored.layout.columns * stored.value_bits() / 8);
    });
}

bool sets_word(const OrderingEdge& event) {
    return event.channel == OrderingEdge::Channel::Word && event.side == OrderingEdge::Side::Release;
}

}  // namespace

SkippedData::SkippedData(Machine& machine, const ProgramLaunch& launch, const Grid& grid, Shadow& skipped)
    : skipped_(skipped), buffers_({}, {}, launch, grid), histories_(machine.findings(), buffers_, Subject::Skipped) {
    for (uint32_t core = 0; core < launch.cores.size(); ++core) {
        for (size_t slot = 0; slot < p150::kRiscsPerCore; ++slot) {
            if (launch.cores[core].kernels[slot]) {
                const ProcessorId id{static_cast<uint8_t>(core), static_cast<Risc>(slot)};
                followers_.emplace_back(machine, id, skipped.l1(core), histories_);
            }
        }
    }
}

void SkippedData::on(const TransferIssued& event) {
    const Ends ends = ends_of(event);
    if (event.bytes > kMostBytesCopiedForTiming) {
        skipped_.fill(ends.to, ends.target, event.bytes, histories_.skip({event.origin, event.call}));
    } else if (skipped_.is_defined(ends.from, ends.source, event.bytes)) {
        skipped_.fill(ends.to, ends.target, event.bytes, kDefined);
    } else {
        moved_.resize(event.bytes);
        skipped_.read(ends.from, ends.source, moved_);
        skipped_.write(ends.to, ends.target, moved_);
    }
}

// Most such reads are small, and go from one wholly skipped line to another, or from one real line to another.
void SkippedData::on_many(const LocalReads& run) {
    constexpr unsigned kShift = riscv::Follower::kLineShift;
    const uint8_t* lines = skipped_.l1(run.first.origin.processor.core).lines();
    const auto tag_at = [&](uint32_t address) {
        return address >> kShift == (address + run.first.bytes - 1) >> kShift ? lines[address >> kShift] : kLastTag + 1;
    };
    for (const LocalReads::Read& read : run.reads) {
        const int from = tag_at(read.from);
        const int to = tag_at(read.to);
        if (std::max(from, to) > kLastTag || (from == kDefined) != (to == kDefined)) {
            on(run.event_of(read));
        }
    }
}

void SkippedData::on(const TileOpIssued& event) {
    if (const auto* pack = std::get_if<tensix::Pack>(&event.op)) {
        ShadowBlock& l1 = skipped_.l1(event.origin.processor.core);
        const Tag tag = histories_.skip({event.origin, event.call});
        for_each_run(pack->to, [&](uint32_t address, uint32_t bytes) { l1.fill(address, bytes, tag); });
    }
}

void SkippedData::on(const OrderingEdge& event) {
    if (sets_word(event)) {
        skipped_.l1(event.core).define(event.index, 4);
    }
}

// What an earlier program left in a CB is no input.
SkippedInputs::SkippedInputs(Findings& findings, const ProgramLaunch& launch, Shadow& skipped)
    : findings_(findings), skipped_(skipped) {
    for (uint32_t core = 0; core < launch.cores.size(); ++core) {
        for (const CbPlacement& cb : launch.cores[core].cbs) {
            skipped.fill(l1_of(core), cb.base.offset, cb.over_tensor ? 0 : cb.bytes, kDefined);
        }
    }
}

void SkippedInputs::read(const Node& node, uint64_t offset, uint64_t bytes, const Origin& origin) {
    if (!skipped_.is_defined(node, offset, bytes)) {
        findings_.add_fatal({kind::kUnsupported, "this reads data that an earlier timing-only launch did not compute",
                             "write the tensor again, or run the launch that makes it without timing-only"},
                            origin);
    }
}

void SkippedInputs::on(const TransferIssued& event) {
    const Ends ends = ends_of(event);
    read(ends.from, ends.source, event.bytes, event.origin);
    skipped_.fill(ends.to, ends.target, event.bytes, kDefined);
}

void SkippedInputs::on(const TileOpIssued& event) {
    const Node l1 = l1_of(event.origin.processor.core);
    if (const auto* unpack = std::get_if<tensix::Unpack>(&event.op)) {
        for_each_run(unpack->from, [&](uint32_t address, uint32_t bytes) { read(l1, address, bytes, event.origin); });
    } else if (const auto* pack = std::get_if<tensix::Pack>(&event.op)) {
        for_each_run(pack->to, [&](uint32_t address, uint32_t bytes) {
            read(l1, address, pack->accumulate ? bytes : 0, event.origin);
            skipped_.fill(l1, address, bytes, kDefined);
        });
    }
}

void SkippedInputs::on(const OrderingEdge& event) {
    if (sets_word(event)) {
        skipped_.l1(event.core).define(event.index, 4);
    }
}

void SkippedInputs::on(const L1Accessed& event) {
    for (const riscv::L1Access& access : event.accesses) {
        if (access.is_store) {
            skipped_.l1(event.processor.core).define(access.address, access.bytes);
        } else {
            read(l1_of(event.processor.core), access.address, access.bytes, event.origin_of(access));
        }
    }
}

}  // namespace tensim::undefined
