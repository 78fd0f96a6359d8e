// Handlers for the circular buffers.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

void reserve_back(CallContext& context);
void push_back(CallContext& context);
void wait_front(CallContext& context);
void pop_front(CallContext& context);
void query(CallContext& context);

// What the hart lacks, if it stands at a query that would return false. It may be a copy of the processor's.
std::optional<Wait> unmet_query(const Core& core, const Processor& processor, const riscv::Hart& hart);

// Whether the unpack thread has so many pages of a CB, or the pack thread so much space, that nobody can take away.
inline bool has_pages(const Core& core, const Processor& unpack, uint32_t index, uint32_t pages = 1) {
    if (index >= p150::kCbCount) {
        return false;
    }
    const abi::CbInterface& fifo = unpack.fifo(index);
    const auto filled = static_cast<uint16_t>(core.cbs[index].back.counter() - fifo.tiles_acked);
    return pages <= filled && filled <= fifo.fifo_num_pages;
}

inline bool has_space(const Core& core, const Processor& pack, uint32_t index, uint32_t pages = 1) {
    if (index >= p150::kCbCount) {
        return false;
    }
    const abi::CbInterface& fifo = pack.fifo(index);
    const auto filled = static_cast<uint16_t>(fifo.tiles_received - core.cbs[index].front.counter());
    return filled + uint64_t{pages} <= fifo.fifo_num_pages;
}

// Faults unless the caller's core has this CB.
CbState& cb_at(const CallContext& context, uint32_t index);

// Makes a push or a pop visible to the other end.
void publish_counter(Chip& chip, Event event);

}  // namespace tensim::calls
