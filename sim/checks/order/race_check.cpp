#include "sim/checks/order/race_check.hpp"

#include <utility>

#include "sim/machine/processor.hpp"

namespace tensim::order {
namespace {

using Channel = OrderingEdge::Channel;
using How = Touch::How;

Touch remote_touch(const TransferIssued& event) {
    return {event.origin, range_at({static_cast<uint32_t>(event.remote_offset)}, event.bytes), event.call,
            event.kind == TransferKind::Read ? How::Source : How::Target};
}

bool is_own_l1(const TransferIssued& event) {
    return event.remote.kind == Node::Kind::Worker && event.remote.index == event.origin.processor.core;
}

constexpr size_t kMostKept = 4;

bool adjoin(L1Range a, L1Range b) { return a.first <= b.end && b.first <= a.end; }

// Reads that one loop has made side by side count as one. The last that is kept takes in an unrolled loop too.
void keep_reads(SharedL1& l1, std::span<const OpenRead> reads, const Cover& cover, Epoch signalled, Epoch now) {
    for (size_t end = reads.size(), kept = 0; end != 0 && kept < kMostKept;) {
        const OpenRead& last = reads[--end];
        if (last.issued > signalled || !cover.includes(last.noc, last.transaction)) {
            continue;
        }
        L1Range range = last.to;
        const auto joins = [&](const OpenRead& read) {
            return (read.origin.pc == last.origin.pc || kept + 1 == kMostKept) && read.issued == last.issued &&
                   cover.includes(read.noc, read.transaction) && adjoin(read.to, range);
        };
        while (end != 0 && joins(reads[end - 1])) {
            range = range.hull(reads[--end].to);
        }
        l1.claim_closed(std::make_shared<Transfer>(Transfer{call_of(last), last.issued, now, now}), range, true);
        ++kept;
    }
}

// So do writes, if they go to DRAM. Any other receiver may have answered only some.
void keep_writes(SharedL1& l1, std::span<const TransferPtr> writes, const Cover& cover, Epoch signalled) {
    for (size_t end = writes.size(), looked_at = 0; end != 0 && looked_at < kMostKept; ++looked_at) {
        const TransferPtr& last = writes[--end];
        if (last->issued >= signalled || !cover.flushes(last->call)) {
            continue;
        }
        L1Range range = last->local();
        const auto joins = [&](const Transfer& write) {
            return (write.call.origin.pc == last->call.origin.pc || looked_at + 1 == kMostKept) &&
                   write.call.remote.kind == Node::Kind::Dram && cover.flushes(write.call) &&
                   adjoin(write.local(), range);
        };
        while (end != 0 && joins(*writes[end - 1])) {
            range = range.hull(writes[--end]->local());
        }
        l1.claim_closed(last, range, false);
    }
}

}  // namespace

RaceCheck::RaceCheck(Findings& findings, Memories& memories, const ProgramLaunch& launch, const BufferMap& buffers,
                     undefined::DataCheck& data)
    : findings_(findings),
      memories_(memories),
      buffers_(buffers),
      data_(data),
      order_(launch),
      reports_(findings, buffers, order_),
      dram_(buffers, order_, reports_) {
    for (uint32_t core = 0; core < launch.cores.size(); ++core) {
        cores_.push_back(std::make_unique<Core>(static_cast<uint8_t>(core), order_, reports_, findings));
        const auto& kernels = launch.cores[core].kernels;
        if (std::ranges::any_of(kernels, [](const auto& kernel) { return kernel.has_value(); })) {
            cores_.back()->words.declare_semaphores(launch.semaphores, memories.l1[core]);
        }
    }
}

// Of two reads into the same bytes either may land last, which matters only if the bytes are used.
void RaceCheck::check_landing(uint32_t core, OpenTransfers& open, const Touch& touch, const OpenRead* by) {
    for (auto read = open.reads().rbegin(); read != open.reads().rend(); ++read) {
        const L1Range shared = read->to.common(touch.range);
        if (shared.empty()) {
            continue;
        }
        if (by == nullptr) {
            reports_.read_not_landed(call_of(*read), touch, l1_of(core), shared);
        } else if (by->node != read->node || by->noc != read->noc) {
            data_.doubt(l1_of(core), shared.first, shared.size(), touch.origin,
                        [&] { return reports_.not_landed(call_of(*read), touch, l1_of(core), shared); });
        }
        return;
    }
}

void RaceCheck::check_sources(uint32_t core, OpenTransfers& open, const Touch& touch, std::optional<uint32_t> word) {
    for (const OpenRead& read : open.reads()) {
        if (const L1Range shared = read.local_source().common(touch.range); !shared.empty()) {
            reports_.source_reused(call_of(read), touch, l1_of(core), shared);
            return;
        }
    }
    for (const TransferPtr& write : open.unsent()) {
        const L1Range shared = write->local().common(touch.range);
        if (!shared.empty() && !(word && word == write->word) &&
            !open.has_arrived(*write, order_.clock(touch.agent()))) {
            reports_.source_reused(write->call, touch, l1_of(core), shared);
            return;
        }
    }
}

void RaceCheck::touch(uint32_t core, const Touch& touch, const Detail& detail) {
    Core& state = *cores_[core];
    for (OpenTransfers& open : state.open) {
        if (touch.how != How::Pop && open.may_land_in(touch.range)) {
            check_landing(core, open, touch, detail.read);
        }
        if (touch.writes() && open.may_read_from(touch.range)) {
            check_sources(core, open, touch, detail.word);
        }
    }
    if (touch.how == How::Pop || detail.is_signal) {
        return;
    }
    state.l1.check(touch);
    if (touch.writes() && touch.how != How::Store && state.words.may_be_in(touch.range)) {
        state.words.forget(touch.range);
    }
}

void RaceCheck::read_remote(const TransferIssued& event) {
    const Touch source = remote_touch(event);
    if (event.remote.kind == Node::Kind::Dram) {
        dram_.read(source, event.remote);
        return;
    }
    const Agent agent = agent_of(event.origin);
    Core& core = *cores_[event.remote.index];
    const auto transfer = std::make_shared<Transfer>(Transfer{event, order_.now(agent)});
    cores_[agent.core]->open[agent.slot].add(transfer);
    transfer->is_flag = event.bytes <= kFlagBytes && core.words.has(source.range.first);
    cores_[agent.core]->reads_words[agent.slot] |= transfer->is_flag;
    touch(event.remote.index, source, {.is_signal = transfer->is_flag});
    core.l1.claim(transfer, source, false);
}

void RaceCheck::start_read(const TransferIssued& event) {
    const Agent agent = agent_of(event.origin);
    Core& core = *cores_[agent.core];
    const OpenRead read = open_read_of(event, order_.now(agent));
    if (read.node != OpenRead::kOwnL1) {
        read_remote(event);
    } else if (core.may_conflict(agent, read.local_source(), false)) {
        touch(agent.core, remote_touch(event), {});
    }
    if (core.may_conflict(agent, read.to, true)) {
        touch(agent.core, {event.origin, read.to, event.call, How::Target}, {.read = &read});
    }
    core.open[agent.slot].add(read);
}

bool RaceCheck::take_if_quiet(const LocalReads& run) {
    const Agent agent = agent_of(run.first.origin);
    Core& core = *cores_[agent.core];
    OpenTransfers& open = core.open[agent.slot];
    if (run.to.overlaps(run.from) || core.may_conflict(agent, run.from, false) || !open.can_take(run) ||
        core.open[1 - agent.slot].may_land_in(run.to) || core.may_be_in_use(agent, run.to, true)) {
        return false;
    }
    open.add(run, order_.now(agent));
    return true;
}

TransferPtr RaceCheck::start_write(const TransferIssued& event) {
    const Agent agent = agent_of(event.origin);
    Core& core = *cores_[agent.core];
    auto transfer = std::make_shared<Transfer>(Transfer{event, order_.now(agent)});
    if (event.kind == TransferKind::Write) {
        const Touch source{event.origin, transfer->local(), event.call, How::Source};
        if (core.may_conflict(agent, source.range, false)) {
            touch(agent.core, source, {});
        }
        core.l1.log(source, transfer->issued);
        transfer->word = event.bytes == 4 ? std::optional(memories_.l1[agent.core].word(event.local)) : std::nullopt;
    }
    const bool to_l1 = event.remote.kind == Node::Kind::Worker;
    const Clock clock = to_l1 && event.bytes <= kFlagBytes ? order_.signal(event.origin, true) : order_.release(agent);
    transfer->clock = to_l1 ? clock : Clock{};
    core.open[agent.slot].add(transfer);
    return transfer;
}

void RaceCheck::write_l1(const TransferIssued& event, const TransferPtr& transfer) {
    Core& core = *cores_[event.remote.index];
    const Touch target = remote_touch(event);
    if (event.kind == TransferKind::Increment) {
        core.words.update(target.range.first, {event.origin, true, event.increment, transfer->clock, transfer}, true);
        return;
    }
    if (is_own_l1(event) && event.local.offset == target.range.first) {
        return;  // A multicast that includes its sender puts the same bytes back.
    }
    const bool counted = event.bytes <= p150::kSemaphoreStride && core.words.has(target.range.first);
    if (counted) {
        const uint32_t word =
            memories_.l1[event.origin.processor.core].word({std::min(event.local.offset, p150::kL1Bytes - 4)});
        const std::optional<uint32_t> value = event.bytes >= 4 ? std::optional(word) : std::nullopt;
        core.words.update(target.range.first, {event.origin, false, value, transfer->clock, transfer}, false);
        if (event.bytes > 4) {
            core.words.forget({target.range.first + 4, target.range.end});
        }
    }
    touch(event.remote.index, target, {.word = transfer->word, .is_signal = counted});
    core.l1.claim(transfer, target, counted && event.bytes <= 4);
}

void RaceCheck::on(const TransferIssued& event) {
    if (event.kind == TransferKind::Read) {
        start_read(event);
        return;
    }
    const TransferPtr transfer = event.multicast && multicast_ ? multicast_ : start_write(event);
    multicast_ = event.multicast ? transfer : nullptr;
    if (event.remote.kind == Node::Kind::Dram) {
        dram_.write(remote_touch(event), event.remote, transfer);
    } else {
        write_l1(event, transfer);
    }
}

// A kernel may poll another core's semaphore by reading it.
void RaceCheck::take_remote_words(Agent agent) {
    for (const TransferPtr& read : cores_[agent.core]->open[agent.slot].unanswered()) {
        const auto address = static_cast<uint32_t>(read->call.remote_offset);
        if (read->call.kind == TransferKind::Read && cores_[read->call.remote.index]->words.has(address)) {
            cores_[read->call.remote.index]->words.show(address, order_.clock(agent));
        }
    }
}

// Whoever was signalled before a barrier does not come after it, so the last few such transfers are kept.
void RaceCheck::close(const OrderingEdge& event) {
    const Agent agent = agent_of(event.origin);
    const Cover cover(event);
    Core& core = *cores_[agent.core];
    OpenTransfers& open = core.open[agent.slot];
    const Epoch now = order_.now(agent);
    const Epoch signalled = order_.last_signal_of(agent);
    const bool covers_reads = (cover.counters & bit_of(NocCounter::Reads)) != 0;
    bool overtaken = false;
    open.visit_latest_reads(covers_reads ? kMostKept : 0, [&](const OpenRead& read) {
        if (cover.includes(read.noc, read.transaction)) {
            core.l1.log({read.origin, read.to, read.call, How::Target}, read.issued);
            overtaken = overtaken || read.issued <= signalled;
        }
    });
    if (overtaken) {
        keep_reads(core.l1, open.reads(), cover, signalled, now);
    }
    keep_writes(core.l1, open.unsent(), cover, signalled);
    if (covers_reads && std::exchange(core.reads_words[agent.slot], false)) {
        take_remote_words(agent);
    }
    open.close(cover, now);
}

// A pop matters only if another processor can then refill the pages. Otherwise the refill itself is checked.
void RaceCheck::hand_over(const OrderingEdge& event) {
    const Agent agent = agent_of(event.origin);
    const bool pops = event.channel == Channel::CbFreed;
    if (!cores_[event.core]->may_conflict(agent, event.pages, pops)) {
        return;
    }
    const Buffer* tensor = buffers_.tensor_at(Node::Kind::Worker, event.pages.first);
    if (!pops || (order_.producer_of(event.core, event.index) != agent && (tensor == nullptr || !tensor->live))) {
        touch(event.core, {event.origin, event.pages, {}, pops ? How::Pop : How::Push}, {});
    }
}

void RaceCheck::on_pages(const OrderingEdge& event) {
    if (event.side == OrderingEdge::Side::Release) {
        hand_over(event);
    }
    order_.on(event);
}

void RaceCheck::on(const OrderingEdge& event) {
    const bool releases = event.side == OrderingEdge::Side::Release;
    Words& words = cores_[event.core]->words;
    switch (event.channel) {
        case Channel::Mailbox: order_.on(event); break;
        case Channel::NocBarrier:
        case Channel::Transaction:
        case Channel::TransactionSent: close(event); break;
        case Channel::WordAwaited: words.await(event.index, event.origin, event.amount); break;
        case Channel::WordEquals: words.acquire(event.index, event.origin, {Wanted::How::Exactly, event.amount}); break;
        case Channel::Word:
            if (releases) {
                touch(event.core, {event.origin, range_at({event.index}, 4), {}, How::Store},
                      {.word = event.amount, .is_signal = true});
                words.update(event.index, {event.origin, false, event.amount, order_.signal(event.origin, true)}, true);
            } else {
                words.acquire(event.index, event.origin, {Wanted::How::AtLeast, event.amount});
            }
            break;
        default: break;  // The others order the compute threads, which are one agent.
    }
}

void RaceCheck::on(const TileOpIssued& event, const tensix::Stored& tile, How how) {
    const Agent agent = agent_of(event.origin);
    Core& core = *cores_[agent.core];
    Touch whole{event.origin, event.reach, event.call, how};
    const bool is_dense = whole.range.size() == tile.bytes_moved();
    const uint32_t row_bytes = tile.layout.columns * tile.value_bits() / 8;
    const auto row_at = [&](uint32_t value) { return range_at(tile.address + tile.offset_of(value), row_bytes); };
    if (core.may_conflict(agent, whole.range, whole.writes())) {
        if (is_dense) {
            touch(agent.core, whole, {});
        } else {
            tile.layout.for_each_row([&](uint32_t /*lane*/, uint32_t value) {
                touch(agent.core, {event.origin, row_at(value), event.call, how}, {});
            });
        }
    }
    whole.range = is_dense ? whole.range : row_at(0);
    core.l1.log(whole, order_.now(agent));
}

void RaceCheck::on(const KernelEnded& event) {
    const Agent agent = agent_of(event.origin);
    if (is_compute(event.origin.processor.risc)) {
        return;
    }
    if (std::optional<Finding> warning = reports_.in_flight(event.origin, cores_[agent.core]->open[agent.slot])) {
        warnings_.push_back(std::move(*warning));
    }
}

void RaceCheck::finish() {
    for (Finding& warning : warnings_) {
        findings_.add(std::move(warning));
    }
}

}  // namespace tensim::order
