#include "sim/machine/cb_calls.hpp"

#include <fmt/format.h>

#include "sim/arch/timing/movement.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/costs.hpp"
#include "sim/machine/compute/handshakes.hpp"
#include "sim/machine/spinning.hpp"

namespace tensim::calls {
namespace {

using Side = OrderingEdge::Side;
using Channel = OrderingEdge::Channel;

bool is_declared(const Core& core, uint32_t index) {
    return index < p150::kCbCount && core.cbs[index].placement.page_bytes != 0;
}

[[noreturn, gnu::noinline]] void throw_undeclared(const CallContext& context, uint32_t index) {
    throw KernelFault(kind::kCbNotHeld,
                      fmt::format("{} uses CB {}, which is not declared on this core", context.call.name, index),
                      "declare the CB on every core on which the kernel uses it");
}

// The one user of an end can only gain pages or room by waiting, so it need not wait for the clock to look. That
// fails while more has been popped than pushed, or more pushed than fits.
template <bool kBack>
bool can_only_gain(const Core& core, const Processor& processor) {
    const uint32_t index = processor.hart.x[riscv::kA0];
    if (index >= p150::kCbCount || (kBack ? core.cbs[index].back : core.cbs[index].front).owner != processor.id.risc) {
        return false;
    }
    const abi::CbInterface& fifo = processor.fifo(index);
    const bool compute = is_compute(processor.id.risc);
    const uint16_t pushed = compute && kBack ? fifo.tiles_received : core.cbs[index].back.counter();
    const uint16_t popped = compute && !kBack ? fifo.tiles_acked : core.cbs[index].front.counter();
    return static_cast<uint16_t>(pushed - popped) <= fifo.fifo_num_pages;
}

// A compute thread's push or pop takes effect by an event of its own. One that overdraws the CB keeps to the clock.
template <bool kBack>
bool moves_held_pages(const Core& core, const Processor& processor) {
    const uint32_t index = processor.hart.x[riscv::kA0];
    const uint32_t pages = processor.hart.x[riscv::kA0 + 1];
    return is_compute(processor.id.risc) && within_engine(core, processor) &&
           (kBack ? has_space(core, processor, index, pages) : has_pages(core, processor, index, pages));
}

// A call's CB, as its processor sees it. Compute threads run ahead of their units, so they count pages privately.
struct CbView {
    explicit CbView(CallContext& call_context)
        : context(call_context),
          index(context.argument(0)),
          pages(context.argument(1)),
          shared(cb_at(context, index)),
          compute(is_compute(context.processor.id.risc)),
          fifo(context.processor.fifo(index)) {}

    [[nodiscard]] uint16_t pushed() const { return compute ? fifo.tiles_received : shared.back.counter(); }
    [[nodiscard]] uint16_t popped() const { return compute ? fifo.tiles_acked : shared.front.counter(); }
    [[nodiscard]] uint16_t space() const {
        return static_cast<uint16_t>(fifo.fifo_num_pages - pushed() + shared.front.counter());
    }
    [[nodiscard]] uint16_t filled() const { return static_cast<uint16_t>(shared.back.counter() - popped()); }

    // Data movement wraps only a pointer that lands exactly on the end.
    void advance(uint32_t& pointer) const {
        pointer += pages * fifo.fifo_page_size;
        if (compute ? pointer >= fifo.fifo_limit : pointer == fifo.fifo_limit) {
            pointer -= fifo.fifo_size;
        }
    }

    void acquire(Channel channel) const {
        context.chip.observers.notify(
            OrderingEdge{context.origin, Side::Acquire, channel, context.processor.id.core, index, pages, {}, &fifo});
    }

    // Hands over the pages at a pointer, and moves it past them.
    void release(Channel channel, uint32_t& pointer) const {
        const unsigned shift = cb_address_shift(context.processor.id.risc);
        const L1Range range = range_at({pointer << shift}, pages * fifo.fifo_page_size << shift);
        context.chip.observers.notify(OrderingEdge{context.origin, Side::Release, channel, context.processor.id.core,
                                                   index, pages, range, &fifo});
        advance(pointer);
    }

    void publish(Event::Kind kind, uint16_t counter, Cycles time) const {
        const Event event{kind, context.processor.id.core, static_cast<uint8_t>(index), counter};
        if (compute) {
            context.chip.queue.push(std::max(time, context.chip.now), event);
        } else {
            publish_counter(context.chip, event);
        }
    }

    CallContext& context;
    uint32_t index;
    uint32_t pages;
    CbState& shared;
    bool compute;
    abi::CbInterface& fifo;
};

}  // namespace

CbState& cb_at(const CallContext& context, uint32_t index) {
    if (!is_declared(context.core(), index)) {
        throw_undeclared(context, index);
    }
    return context.core().cbs[index];
}

void publish_counter(Chip& chip, Event event) {
    const bool pushed = event.kind == Event::Kind::PagesReceived;
    CbState& cb = chip.cores[event.core].cbs[event.unit];
    CbEnd& end = pushed ? cb.back : cb.front;
    end.pages += static_cast<uint16_t>(event.value - end.counter());
    chip.observers.notify(
        CbLevelChanged{chip.now, event.core, event.unit, static_cast<uint16_t>(cb.back.pages - cb.front.pages)});
    chip.wake(event.core, pushed ? Wait::Kind::CbPages : Wait::Kind::CbSpace, event.unit);
}

void reserve_back(CallContext& context) {
    const CbView cb(context);
    cb.shared.back.owner = context.processor.id.risc;
    if (cb.space() < cb.pages) {
        context.block({Wait::Kind::CbSpace, cb.index, cb.pages, cb.space()});
        return;
    }
    cb.acquire(Channel::CbFreed);
}

void push_back(CallContext& context) {
    const CbView cb(context);
    cb.shared.back.owner = context.processor.id.risc;
    const auto counter = static_cast<uint16_t>(cb.pushed() + cb.pages);
    cb.release(Channel::CbFilled, cb.fifo.fifo_wr_ptr);
    if (cb.compute) {
        cb.fifo.tiles_received = counter;
        cb.fifo.fifo_wr_tile_ptr = 0;
    }
    cb.publish(
        Event::Kind::PagesReceived, counter,
        cb.compute ? context.core().engine->pipeline.drain_packer(spend(context, timing::kHandOverPages)) : Cycles{});
}

void wait_front(CallContext& context) {
    const CbView cb(context);
    cb.shared.front.owner = context.processor.id.risc;
    if (cb.filled() < cb.pages) {
        context.block({Wait::Kind::CbPages, cb.index, cb.pages, cb.filled()});
        return;
    }
    cb.acquire(Channel::CbFilled);
}

void pop_front(CallContext& context) {
    const CbView cb(context);
    cb.shared.front.owner = context.processor.id.risc;
    if (cb.compute && !sources_are_free(context)) {
        return;
    }
    const auto counter = static_cast<uint16_t>(cb.popped() + cb.pages);
    cb.release(Channel::CbFreed, cb.fifo.fifo_rd_ptr);
    if (cb.compute) {
        cb.fifo.tiles_acked = counter;
    }
    cb.publish(Event::Kind::PagesAcked, counter,
               cb.compute
                   ? std::max(spend(context, timing::kHandOverPages), context.core().engine->pipeline.unpacker_idle())
                   : Cycles{});
}

std::optional<Wait> unmet_query(const Core& core, const Processor& processor, const riscv::Hart& hart) {
    const auto call = call_number_of(hart);
    const bool wants_space = call == "cb_pages_reservable_at_back"_call;
    const uint32_t index = hart.x[riscv::kA0];
    if ((!wants_space && call != "cb_pages_available_at_front"_call) || is_compute(processor.id.risc) ||
        !is_declared(core, index)) {
        return std::nullopt;
    }
    const CbState& cb = core.cbs[index];
    const auto filled = static_cast<uint16_t>(cb.back.counter() - cb.front.counter());
    const auto space = static_cast<uint16_t>(processor.fifo(index).fifo_num_pages - filled);
    const Wait wait{wants_space ? Wait::Kind::CbSpace : Wait::Kind::CbPages, index, hart.x[riscv::kA0 + 1],
                    wants_space ? space : filled};
    return wait.available < wait.wanted ? std::optional(wait) : std::nullopt;
}

void query(CallContext& context) {
    const CbView cb(context);
    const std::optional<Wait> unmet = unmet_query(context.core(), context.processor, context.processor.hart);
    const bool enough = !unmet;
    if (unmet && rest_at_call(context, *unmet)) {
        return;
    }
    if (enough) {
        const Channel channel =
            context.call.id == "cb_pages_reservable_at_back"_call ? Channel::CbFreed : Channel::CbFilled;
        cb.acquire(channel);
    }
    context.set_result(enough ? 1 : 0);
}

std::span<const ApiCall> cb_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"cb_reserve_back", &timing::kCbCall, {.data_movement = reserve_back, .pack = reserve_back}, can_only_gain<true>},
        {"cb_push_back", &timing::kCbCall, {.data_movement = push_back, .pack = push_back}, moves_held_pages<true>},
        {"cb_wait_front", &timing::kCbCall, {.data_movement = wait_front, .unpack = wait_front}, can_only_gain<false>},
        {"cb_pop_front", &timing::kCbCall, {.data_movement = pop_front, .unpack = pop_front}, moves_held_pages<false>},
        {"cb_pages_reservable_at_back", &timing::kCbCall, {query}},
        {"cb_pages_available_at_front", &timing::kCbCall, {query}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
