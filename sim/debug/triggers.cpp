#include "sim/debug/triggers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/debug/memory_view.hpp"
#include "sim/machine/api.hpp"

namespace tensim::debug {
namespace {

std::optional<CbEvent> cb_event_of(const OrderingEdge& edge) {
    const bool acquires = edge.side == OrderingEdge::Side::Acquire;
    switch (edge.channel) {
        case OrderingEdge::Channel::CbFilled: return acquires ? CbEvent::Wait : CbEvent::Push;
        case OrderingEdge::Channel::CbFreed: return acquires ? CbEvent::Reserve : CbEvent::Pop;
        default: return std::nullopt;
    }
}

std::string_view transfer_of(BytesWritten::Cause cause) {
    switch (cause) {
        case BytesWritten::Cause::Read: return "a NOC read";
        case BytesWritten::Cause::Word: return "a NOC increment or inline write";
        default: return "a NOC write";
    }
}

}  // namespace

bool holds_integers(const tensix::Engine& engine) {
    const std::optional<TileFormat>& tile = engine.math.formats[0].tile;
    return tile && tile->format >= DataFormat::Int32;
}

void Triggers::prepare() {
    hits_.clear();
    std::map<uint32_t, std::vector<uint8_t>> values;
    for (const Watch& watch : conditions_.watches) {
        values[watch.id] = values_.contains(watch.id) ? values_[watch.id] : value_of(watch);
    }
    values_ = std::move(values);
    if (conditions_.cycle && *conditions_.cycle < chip_.now) {
        cycle_reached_ = conditions_.cycle;
    }
}

void Triggers::accept_values() {
    for (const Watch& watch : conditions_.watches) {
        has_changed(watch);
    }
}

std::vector<uint8_t> Triggers::value_of(const Watch& watch) const {
    std::vector<uint8_t> bytes(watch.bytes);
    if (!watch.local_to) {
        read_node(chip_, watch.node, watch.address, bytes, Queued::Stores);
    } else if (const ProcessorId owner{static_cast<uint8_t>(watch.node.index), *watch.local_to};
               chip_.processor(owner).kernel.image) {
        read_as(chip_, owner, static_cast<uint32_t>(watch.address), bytes);
    }
    return bytes;
}

bool Triggers::has_changed(const Watch& watch) {
    const std::vector<uint8_t> value = value_of(watch);
    return std::exchange(values_[watch.id], value) != value;
}

void Triggers::at_point(Processor* arrived) {
    const bool in_focus = arrived != nullptr && conditions_.focus.has(arrived->id);
    if (conditions_.cycle && conditions_.cycle != cycle_reached_ &&
        (in_focus ? arrived->hart.time : chip_.now) >= *conditions_.cycle) {
        cycle_reached_ = conditions_.cycle;
        hits_.push_back({fmt::format("cycle {} is reached", conditions_.cycle->count), false,
                         in_focus ? std::optional(chip_.origin_of(*arrived)) : std::nullopt});
    }
    if (conditions_.calls.empty() || !in_focus ||
        arrived->kernel.image->text.at(arrived->hart.pc)->op != riscv::Op::Ecall) {
        return;
    }
    const abi::Call call = call_number_of(arrived->hart);
    if (std::ranges::count(conditions_.calls, call) != 0 && find_call(call)->shares.of(arrived->id.risc) != nullptr) {
        hits_.push_back({fmt::format("{} is about to be called", name_of(call)), false, chip_.origin_of(*arrived)});
    }
}

void Triggers::after_write(const Origin& origin, Position position, std::optional<abi::Call> call) {
    for (const Watch& watch : conditions_.watches) {
        if (watch.node.kind == Node::Kind::Worker && watch.node.index == origin.processor.core && has_changed(watch)) {
            const ApiCall* row = call ? find_call(*call) : nullptr;
            hits_.push_back({fmt::format("{} is changed by {}", watch.name, row != nullptr ? row->name : "a store"),
                             true, origin, position, watch});
        }
    }
}

void Triggers::on(const BytesWritten& event) {
    if (event.cause == BytesWritten::Cause::Store) {  // It was seen when its instruction ran.
        return;
    }
    for (const Watch& watch : conditions_.watches) {
        const ByteAddress start = address_in(watch.node, watch.address);
        if (!watch.local_to && start.space == event.to.space && start.unit == event.to.unit &&
            start.offset < event.to.offset + event.bytes && event.to.offset < start.offset + watch.bytes &&
            has_changed(watch)) {
            hits_.push_back({fmt::format("{} is changed by {}", watch.name, transfer_of(event.cause)), true,
                             event.origin, std::nullopt, watch});
        }
    }
}

void Triggers::on(const OrderingEdge& edge) {
    const std::optional<CbEvent> event = cb_event_of(edge);
    const auto matches = [&](const CbCondition& cb) { return cb.cb == edge.index && (!cb.event || cb.event == event); };
    if (event && conditions_.focus.has(edge.origin.processor) && std::ranges::any_of(conditions_.cbs, matches)) {
        hits_.push_back(
            {fmt::format("CB {} has a {} of {} page{}", edge.index, kCbEventNames[static_cast<size_t>(*event)],
                         edge.amount, edge.amount == 1 ? "" : "s"),
             true, edge.origin});
    }
}

void Triggers::on(const TileOpRun& event) {
    const Origin& origin = event.issued.origin;
    if (!conditions_.nan || !conditions_.focus.has_core(origin.processor.core) ||
        holds_integers(*chip_.cores[origin.processor.core].engine)) {
        return;
    }
    for (uint32_t slot = 0; slot < p150::kDestTiles; ++slot) {
        const auto count =
            static_cast<size_t>(std::ranges::count_if(event.registers.dest.tile({slot}).lanes, numerics::is_nan));
        if (const size_t before = std::exchange(nans_[slot], count); event.done && count > before) {
            hits_.push_back(
                {fmt::format("{} puts a NaN in {} of the elements of DEST slot {}", name_of(event.issued.call),
                             count - before, slot % dest_capacity(event.issued.config)),
                 true, origin});
        }
    }
}

}  // namespace tensim::debug
