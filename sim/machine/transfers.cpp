#include "sim/machine/transfers.hpp"

#include <algorithm>

#include "sim/arch/timing/movement.hpp"
#include "sim/tensix/backlog.hpp"

namespace tensim {
namespace {

using Cause = BytesWritten::Cause;
using Step = Packet::Step;

const Node& issuer_of(const Chip& chip, const Packet& packet) { return chip.cores[packet.origin.processor.core].node; }

bool is_local(const Packet& packet) {
    return packet.remote.kind == Node::Kind::Worker && packet.remote.index == packet.origin.processor.core;
}

void schedule(Chip& chip, uint32_t index, Step step, Cycles time) {
    chip.packets[index].step = step;
    chip.queue.push(time, {.kind = Event::Kind::PacketStep, .value = index});
}

NocClient& client_of(Chip& chip, const Packet& packet) {
    return chip.processor(packet.origin.processor).nocs[packet.noc];
}

uint32_t launch(Chip& chip, const Packet& packet, bool counts = true) {
    const uint32_t index = chip.packets.take();
    Packet& launched = chip.packets[index] = packet;
    const uint64_t load = packet.kind == TransferKind::Write ? divide_up(packet.bytes, NocClient::kBytesPerLoad) : 1;
    launched.load = counts ? static_cast<uint8_t>(load) : 0;
    launched.step = Step::Travel;
    NocClient& client = client_of(chip, packet);
    client.load_in_flight += launched.load;
    client.unstarted += counts ? 1 : 0;
    client.to_itself += is_local(packet) ? 1U : 0U;
    client.transactions[packet.transaction].unanswered += counts && !packet.posted ? 1 : 0;
    return index;
}

// The source is read when the last flit leaves, so changing it before a flush changes what arrives.
uint32_t make_payload(Chip& chip, const Packet& packet, uint32_t receivers) {
    const uint32_t index = chip.payloads.take();
    Payload& payload = chip.payloads[index];
    payload.sender = packet.origin.processor;
    payload.noc = packet.noc;
    payload.posted = packet.posted;
    payload.transaction = packet.transaction;
    ++client_of(chip, packet).transactions[packet.transaction].unsent;
    payload.source = packet.local;
    payload.size = packet.bytes;
    payload.receivers = receivers;
    return index;
}

// A read's request and an increment fit in the header flit.
uint32_t payload_bytes(const Packet& packet) { return packet.kind == TransferKind::Write ? packet.bytes : 0; }

// A multicast fetches its payload while it reserves its path.
Cycles fetch_time(const Packet& packet) { return packet.multicast ? Cycles{} : timing::kFetchPayload.cycles; }

void wake_if_queued(Chip& chip, const Packet& packet) {
    Processor& processor = chip.processor(packet.origin.processor);
    if (processor.state == Processor::State::Blocked && processor.wait.kind == Wait::Kind::NocQueue &&
        processor.nocs[processor.wait.object].has_room()) {
        chip.wake(processor);
    }
}

// The host fetches a page in two parts while the packet travels, so that landing does not wait for its memory.
void prefetch(const Chip& chip, const Packet& packet, uint32_t part) {
    const size_t skipped = part * Dram::kPrefetchBytes;
    if (packet.remote.kind == Node::Kind::Dram && skipped < packet.bytes && !chip.skips_copy_of(packet.bytes)) {
        chip.memories.dram.prefetch({packet.remote.index, packet.remote_offset + skipped}, packet.bytes - skipped);
    }
}

void respond(Chip& chip, uint32_t index) {
    Packet& packet = chip.packets[index];
    packet.step = Step::Land;
    prefetch(chip, packet, 0);
    chip.fabrics[packet.noc].respond(index, packet.remote.router, issuer_of(chip, packet).router, packet.bytes,
                                     chip.now);
}

Cycles bank_ready(Chip& chip) { return chip.now + chip.jitter.now_and_then(timing::kDramRefresh.cycles); }

// A bank's response streams out as it is fetched.
void serve_read(Chip& chip, uint32_t index) {
    const Packet& packet = chip.packets[index];
    chip.fabrics[packet.noc].owe_response(packet.remote.router, packet.lane);
    if (packet.remote.kind == Node::Kind::Dram) {
        const Cycles fetched =
            chip.banks[packet.remote.index].read(bank_ready(chip), packet.remote_offset, packet.bytes);
        if (const Cycles flits = noc::flit_cycles(packet.bytes); fetched > chip.now + flits) {
            schedule(chip, index, Step::Respond, fetched - flits);
            return;
        }
    } else {
        chip.fabrics[packet.noc].refuse_until(packet.remote.router, packet.lane,
                                              chip.now + timing::kL1ShortestRead.cycles);
    }
    respond(chip, index);
}

// The fabric leaves out every fixed latency, so a read has them all at its end.
void finish_read(Chip& chip, uint32_t index, Cycles time) {
    const Packet& packet = chip.packets[index];
    prefetch(chip, packet, 1);
    const noc::Fabric& fabric = chip.fabrics[packet.noc];
    const RouterCoord issuer = issuer_of(chip, packet).router;
    const timing::Param& service = packet.remote.kind == Node::Kind::Dram ? timing::kDramReadLatency : timing::kL1Read;
    schedule(chip, index, Step::Land,
             time + fabric.latency(issuer, packet.remote.router) + service.cycles +
                 fabric.latency(packet.remote.router, issuer));
}

void deliver(Chip& chip, uint32_t index, Cycles time) {
    const Packet& packet = chip.packets[index];
    noc::Fabric& fabric = chip.fabrics[packet.noc];
    Cycles service = timing::kL1Write.cycles;
    if (packet.remote.kind == Node::Kind::Dram) {
        time =
            std::max(time, chip.banks[packet.remote.index].write(bank_ready(chip), packet.remote_offset, packet.bytes));
        fabric.refuse_until(packet.remote.router, packet.lane, time);
        service = timing::kDramWriteLatency.cycles;
    }
    schedule(
        chip, index, Step::Land,
        time + fetch_time(packet) + fabric.latency(issuer_of(chip, packet).router, packet.remote.router) + service);
}

[[gnu::noinline]] void deliver_to_many(Chip& chip, uint32_t first, Cycles time) {
    uint32_t copies = 0;
    for (uint32_t index = first; index != Packet::kNone; index = chip.packets[index].sibling) {
        ++copies;
    }
    const Packet& packet = chip.packets[first];
    Cycles waits = chip.fabrics[packet.noc].take_acknowledgements(issuer_of(chip, packet).router,
                                                                  packet.posted ? 0 : copies, time) -
                   time;
    for (uint32_t index = first; index != Packet::kNone; index = chip.packets[index].sibling) {
        chip.packets[index].answer_waits = waits;
        waits += Cycles{packet.posted ? 0U : 1U};
        deliver(chip, index, time);
    }
}

[[gnu::noinline, gnu::flatten]] void arrive(Chip& chip, uint32_t index, Cycles time) {
    const Packet& packet = chip.packets[index];
    if (packet.step == Step::Land) {
        finish_read(chip, index, time);
    } else if (packet.kind == TransferKind::Read) {
        serve_read(chip, index);
    } else if (!packet.multicast) {
        deliver(chip, index, time);
    } else {
        deliver_to_many(chip, index, time);
    }
}

[[gnu::always_inline]] inline void act_on_notices(Chip& chip, uint32_t noc) {
    std::vector<noc::Notice>& notices = chip.fabrics[noc].notices;
    for (size_t done = 0; done != notices.size(); ++done) {  // NOLINT(modernize-loop-convert): acting adds more.
        const auto [kind, id, time] = notices[done];
        switch (kind) {
            case noc::Notice::Kind::Wake:
                chip.queue.push(time, {Event::Kind::FabricWake, 0, static_cast<uint8_t>(noc), id});
                break;
            case noc::Notice::Kind::Started:
                --client_of(chip, chip.packets[id]).unstarted;
                wake_if_queued(chip, chip.packets[id]);
                break;
            case noc::Notice::Kind::Sent:
                if (const Packet& packet = chip.packets[id]; packet.kind == TransferKind::Write) {
                    chip.queue.push(time + fetch_time(packet),
                                    {.kind = Event::Kind::PayloadSent, .value = packet.value});
                }
                break;
            case noc::Notice::Kind::Arrived: arrive(chip, id, time); break;
        }
    }
    notices.clear();
}

void count_done(Chip& chip, Processor& processor, uint32_t noc, NocCounter counter) {
    NocClient& client = processor.nocs[noc];
    ++client.count(counter).done;
    const Wait& wait = processor.wait;
    if (processor.state == Processor::State::Blocked && wait.kind == Wait::Kind::Barrier && wait.object == noc &&
        client.settled(wait.wanted)) {
        chip.wake(processor);
    }
}

void count_down(Chip& chip, Processor& processor, uint32_t& count) {
    if (--count == 0 && processor.state == Processor::State::Blocked &&
        processor.wait.kind == Wait::Kind::Transaction) {
        chip.wake(processor);
    }
}

void retire(Chip& chip, uint32_t index) {
    const Packet& packet = chip.packets[index];
    Processor& processor = chip.processor(packet.origin.processor);
    if (!packet.posted) {
        const NocCounter answered =
            packet.kind == TransferKind::Increment ? NocCounter::Atomics : NocCounter::WritesAcked;
        count_done(chip, processor, packet.noc, packet.kind == TransferKind::Read ? NocCounter::Reads : answered);
        count_down(chip, processor, processor.nocs[packet.noc].transactions[packet.transaction].unanswered);
    }
    processor.nocs[packet.noc].load_in_flight -= packet.load;
    processor.nocs[packet.noc].to_itself -= is_local(packet) ? 1U : 0U;
    wake_if_queued(chip, packet);
    chip.observers.notify(PacketRetired{packet, chip.now});
    chip.packets.give_back(index);
}

// The source is read only now. No ordering lets a kernel tell, and it saves a copy.
void land_read(Chip& chip, const Packet& packet) {
    const uint32_t core = packet.origin.processor.core;
    chip.settle(core, chip.now);
    const tensix::Engine* engine = chip.cores[core].engine.get();
    const bool put_off =
        packet.remote.kind == Node::Kind::Dram && engine != nullptr && engine->backlog != nullptr &&
        engine->backlog->takes_landing({packet.remote.index, packet.remote_offset}, packet.local, packet.bytes);
    if (!put_off && !chip.skips_copy_of(packet.bytes)) {
        chip.memories.read(packet.remote, packet.remote_offset, core, packet.local, packet.bytes);
    }
    chip.observers.notify(BytesWritten{packet.origin, Cause::Read,
                                       address_in(issuer_of(chip, packet), packet.local.offset), packet.bytes,
                                       address_in(packet.remote, packet.remote_offset)});
    chip.l1_changed(core, packet.local, packet.bytes);
}

void land_in_remote(Chip& chip, const Packet& packet) {
    const L1Addr address{static_cast<uint32_t>(packet.remote_offset)};
    if (packet.kind == TransferKind::Increment) {
        L1& l1 = chip.memories.l1[packet.remote.index];
        l1.set_word(address, l1.word(address) + packet.value);
    } else {
        Payload& payload = chip.payloads[packet.value];
        try {
            if (!chip.skips_copy_of(payload.size)) {
                chip.memories.write(packet.remote, packet.remote_offset, payload.bytes);
            }
        } catch (const DramBudgetExceeded& error) {
            chip.findings.add({kind::kUnsupported, error.what()}, packet.origin);
        }
        if (--payload.receivers == 0) {
            chip.payloads.give_back(packet.value);
        }
    }
    chip.observers.notify(BytesWritten{packet.origin,
                                       packet.kind == TransferKind::Write ? Cause::Landed : Cause::Word,
                                       address_in(packet.remote, packet.remote_offset),
                                       packet.bytes,
                                       {ByteAddress::Space::Payload, packet.value}});
    if (packet.remote.kind == Node::Kind::Worker) {
        chip.l1_changed(packet.remote.index, address, packet.bytes);
    }
}

}  // namespace

void issue(Chip& chip, const Packet& packet) {
    const uint32_t index = launch(chip, packet);
    if (packet.kind == TransferKind::Write) {
        chip.packets[index].value = make_payload(chip, packet, 1);
    }
    chip.fabrics[packet.noc].request(index, issuer_of(chip, packet).router, packet.remote.router, payload_bytes(packet),
                                     packet.lane, chip.now);
    act_on_notices(chip, packet.noc);
}

void issue_multicast(Chip& chip, const Packet& packet, std::span<const Node> receivers, bool linked) {
    Packet copy = packet;
    copy.multicast = true;
    if (packet.kind == TransferKind::Write) {
        copy.value = make_payload(chip, packet, static_cast<uint32_t>(receivers.size()));
        if (receivers.empty()) {
            chip.queue.push(chip.now, {.kind = Event::Kind::PayloadSent, .value = copy.value});
        }
    }
    std::vector<RouterCoord> routers;
    routers.reserve(receivers.size());
    // The copies share one payload, so only one of them counts.
    for (auto receiver = receivers.rbegin(); receiver != receivers.rend(); ++receiver) {
        copy.remote = *receiver;
        copy.sibling = launch(chip, copy, routers.empty());
        routers.push_back(receiver->router);
    }
    if (!receivers.empty()) {
        chip.fabrics[packet.noc].multicast(copy.sibling, issuer_of(chip, packet).router, routers, payload_bytes(packet),
                                           linked, chip.now);
        act_on_notices(chip, packet.noc);
    }
}

void wake_fabric(Chip& chip, uint32_t noc, uint32_t id) {
    chip.fabrics[noc].wake(id, chip.now);
    act_on_notices(chip, noc);
}

void send_payload(Chip& chip, uint32_t index) {
    Payload& payload = chip.payloads[index];
    chip.settle(payload.sender.core, chip.now);
    const uint32_t size = chip.skips_copy_of(payload.size) ? 0 : payload.size;
    const uint8_t* source = chip.memories.l1[payload.sender.core].view(payload.source, size);
    payload.bytes.assign(source, source + size);
    chip.observers.notify(BytesWritten{{.cycle = chip.now, .processor = payload.sender},
                                       payload.receivers > 1 ? Cause::SentToMany : Cause::Sent,
                                       {ByteAddress::Space::Payload, index},
                                       payload.size,
                                       address_in(chip.cores[payload.sender.core].node, payload.source.offset)});
    Processor& sender = chip.processor(payload.sender);
    count_done(chip, sender, payload.noc, payload.posted ? NocCounter::PostedWritesSent : NocCounter::WritesSent);
    count_down(chip, sender, sender.nocs[payload.noc].transactions[payload.transaction].unsent);
    if (payload.receivers == 0) {
        chip.payloads.give_back(index);
    }
}

[[gnu::flatten]] void step_packet(Chip& chip, uint32_t index) {
    const Packet& packet = chip.packets[index];
    const noc::Fabric& fabric = chip.fabrics[packet.noc];
    switch (packet.step) {
        case Step::Travel: break;  // The fabric has it.
        case Step::Respond:
            respond(chip, index);
            act_on_notices(chip, packet.noc);
            break;
        case Step::Land:
            if (packet.remote.kind == Node::Kind::Worker) {
                chip.settle(packet.remote.index, chip.now);
            }
            if (packet.kind == TransferKind::Read) {
                land_read(chip, packet);
                retire(chip, index);
            } else {
                land_in_remote(chip, packet);
                schedule(chip, index, Step::Acknowledge,
                         chip.now + fabric.latency(packet.remote.router, issuer_of(chip, packet).router) +
                             packet.answer_waits);
            }
            break;
        case Step::Acknowledge: retire(chip, index); break;
    }
}

}  // namespace tensim
