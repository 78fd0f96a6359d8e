#include "sim/machine/transfers.hpp"

#include <algorithm>

#include "sim/arch/timing/movement.hpp"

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

noc::Flight route(Chip& chip, const Packet& packet, uint32_t payload_bytes) {
    if (is_local(packet)) {
        NocClient& client = chip.processor(packet.origin.processor).nocs[packet.noc];
        return noc::loop_back(client.loopback, payload_bytes, chip.now, client.loopback_delay);
    }
    return chip.fabrics[packet.noc].send(issuer_of(chip, packet).router, packet.remote.router, payload_bytes, chip.now);
}

// A request is served once it is through the bank's queue, or after L1's fixed delay.
Step served_step(const Packet& packet) { return packet.kind == TransferKind::Read ? Step::Respond : Step::Land; }

void launch(Chip& chip, const Packet& packet, Cycles arrival, bool counts = true) {
    const uint32_t index = chip.packets.take();
    chip.packets[index] = packet;
    const uint64_t load = packet.kind == TransferKind::Write ? divide_up(packet.bytes, NocClient::kBytesPerLoad) : 1;
    chip.packets[index].load = counts ? static_cast<uint8_t>(load) : 0;
    NocClient& client = chip.processor(packet.origin.processor).nocs[packet.noc];
    client.load_in_flight += chip.packets[index].load;
    client.transactions[packet.transaction].unanswered += counts && !packet.posted ? 1 : 0;
    if (is_local(packet)) {
        schedule(chip, index, Step::Land, arrival);
    } else if (packet.remote.kind == Node::Kind::Dram) {
        schedule(chip, index, Step::ReachBank, arrival);
    } else {
        schedule(chip, index, served_step(packet), arrival + timing::kL1Service.cycles);
    }
}

// The source is read when the last flit leaves, so changing it before a flush changes what arrives.
uint32_t schedule_payload(Chip& chip, const Packet& packet, uint32_t receivers, Cycles sent) {
    const uint32_t index = chip.payloads.take();
    Payload& payload = chip.payloads[index];
    payload.sender = packet.origin.processor;
    payload.noc = packet.noc;
    payload.posted = packet.posted;
    payload.transaction = packet.transaction;
    ++chip.processor(payload.sender).nocs[packet.noc].transactions[packet.transaction].unsent;
    payload.source = packet.local;
    payload.size = packet.bytes;
    payload.receivers = receivers;
    chip.queue.push(sent, {.kind = Event::Kind::PayloadSent, .value = index});
    return index;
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
    uint32_t& load = processor.nocs[packet.noc].load_in_flight;
    const bool was_full = load >= NocClient::kMaxLoad;
    load -= packet.load;
    if (was_full && load < NocClient::kMaxLoad) {
        chip.wake(processor.id.core, Wait::Kind::NocQueue, packet.noc);
    }
    chip.packets.give_back(index);
}

// The source is read only now. No ordering lets a kernel tell, and it saves a copy.
void land_read(Chip& chip, const Packet& packet) {
    const uint32_t core = packet.origin.processor.core;
    chip.settle(core, chip.now);
    chip.memories.read(packet.remote, packet.remote_offset, chip.memories.l1[core].span(packet.local, packet.bytes));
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
            chip.memories.write(packet.remote, packet.remote_offset, payload.bytes);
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

Cycles issue_read(Chip& chip, const Packet& packet) {
    const noc::Flight flight = route(chip, packet, 0);
    launch(chip, packet, flight.arrived);
    return flight.started;
}

Cycles issue_increment(Chip& chip, const Packet& packet) {
    const noc::Flight flight = route(chip, packet, packet.bytes);
    launch(chip, packet, flight.arrived);
    return flight.started;
}

Cycles issue_write(Chip& chip, const Packet& packet) {
    const noc::Flight flight = route(chip, packet, packet.bytes);
    Packet loaded = packet;
    loaded.value = schedule_payload(chip, packet, 1, flight.sent);
    launch(chip, loaded, flight.arrived);
    return flight.started;
}

Cycles issue_multicast(Chip& chip, const Packet& packet, std::span<const Node> receivers) {
    std::vector<RouterCoord> routers;
    std::transform(receivers.begin(), receivers.end(), std::back_inserter(routers),
                   [](const Node& node) { return node.router; });
    const auto flights =
        chip.fabrics[packet.noc].multicast(issuer_of(chip, packet).router, routers, packet.bytes, chip.now);
    const Cycles sent = flights.empty() ? chip.now : flights.front().sent;
    Packet copy = packet;
    if (packet.kind == TransferKind::Write) {
        copy.value = schedule_payload(chip, packet, static_cast<uint32_t>(receivers.size()), sent);
    }
    // The copies share one payload, so only the last to arrive counts.
    const auto last = std::max_element(flights.begin(), flights.end(),
                                       [](const auto& a, const auto& b) { return a.arrived < b.arrived; });
    for (size_t i = 0; i < receivers.size(); ++i) {
        copy.remote = receivers[i];
        launch(chip, copy, flights[i].arrived, &flights[i] == &*last);
    }
    return flights.empty() ? chip.now : flights.front().started;
}

void send_payload(Chip& chip, uint32_t index) {
    Payload& payload = chip.payloads[index];
    chip.settle(payload.sender.core, chip.now);
    const auto source = chip.memories.l1[payload.sender.core].span(payload.source, payload.size);
    payload.bytes.assign(source.begin(), source.end());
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

void step_packet(Chip& chip, uint32_t index) {
    const Packet& packet = chip.packets[index];
    noc::Fabric& fabric = chip.fabrics[packet.noc];
    switch (packet.step) {
        case Step::ReachBank:
            schedule(chip, index, served_step(packet),
                     chip.banks[packet.remote.index].access(
                         chip.now + chip.jitter.now_and_then(timing::kDramRefresh.cycles), packet.bytes));
            break;
        case Step::Respond:
            schedule(chip, index, Step::Land,
                     fabric.send(packet.remote.router, issuer_of(chip, packet).router, packet.bytes, chip.now).arrived);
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
                         chip.now + fabric.latency(packet.remote.router, issuer_of(chip, packet).router));
            }
            break;
        case Step::Acknowledge: retire(chip, index); break;
    }
}

}  // namespace tensim
