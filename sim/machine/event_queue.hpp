// The one clock. Events come out in order of time, and within a cycle in the order in which they went in.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

#include "sim/arch/units.hpp"

namespace tensim {

struct Event {
    enum class Kind : uint8_t { Resume, PayloadSent, PacketStep, FabricWake, PagesReceived, PagesAcked, WordDue, Tick };
    Kind kind = Kind::Tick;
    uint8_t core = 0;
    uint8_t unit = 0;    // The processor, the CB or the NOC.
    uint32_t value = 0;  // The packet, the payload or the counter's new value.
};

// A timing wheel: nearly every event is due soon, and costs a few instructions. The rest wait in a heap.
class EventQueue {
public:
    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] Cycles now() const { return now_; }
    [[nodiscard]] Cycles next_time() const { return next_; }

    void push(Cycles time, Event event) {
        assert(time >= now_);
        ++size_;
        next_ = time < next_ ? time : next_;
        if (time.count - now_.count < kSlots) {
            append(time, event);
        } else {
            push_distant(time, event);
        }
    }

    // The next event, if it is near.
    [[nodiscard]] const Event* peek() const {
        const uint32_t node = slots_[next_.count % kSlots].first;
        return node != kNone ? &nodes_[node].event : nullptr;
    }

    // The queue must not be empty.
    Event pop() {
        if (next_ != now_) {
            now_ = next_;
            for (; !distant_.empty() && distant_.top().time.count - now_.count < kSlots; distant_.pop()) {
                append(distant_.top().time, distant_.top().event);
            }
        }
        const size_t index = now_.count % kSlots;
        const uint32_t node = slots_[index].first;
        slots_[index].first = nodes_[node].next;
        nodes_[node].next = free_;
        free_ = node;
        --size_;
        if (slots_[index].first == kNone) {
            occupied_[index / 64] &= ~(uint64_t{1} << index % 64);
            next_ = find_next(index);
        }
        return nodes_[node].event;
    }

private:
    static constexpr size_t kSlots = 2048;
    static constexpr uint32_t kNone = ~0U;

    struct Link {
        Event event;
        uint32_t next = kNone;
    };

    struct Slot {
        uint32_t first = kNone;
        uint32_t last = kNone;
    };

    struct Distant {
        Cycles time;
        uint64_t order;
        Event event;
        bool operator>(const Distant& other) const {
            return time != other.time ? time > other.time : order > other.order;
        }
    };

    [[gnu::noinline]] void push_distant(Cycles time, Event event) { distant_.push({time, distant_order_++, event}); }

    void append(Cycles time, Event event) {
        if (free_ == kNone) {
            free_ = static_cast<uint32_t>(nodes_.size());
            nodes_.emplace_back();
        }
        const uint32_t node = free_;
        free_ = nodes_[node].next;
        nodes_[node] = {event, kNone};
        const size_t index = time.count % kSlots;
        Slot& slot = slots_[index];
        (slot.first == kNone ? slot.first : nodes_[slot.last].next) = node;
        slot.last = node;
        occupied_[index / 64] |= uint64_t{1} << index % 64;
    }

    [[nodiscard]] Cycles find_next(size_t from) const {
        if (size_ == distant_.size()) {
            return distant_.empty() ? kNever : distant_.top().time;
        }
        size_t word = from / 64;
        uint64_t bits = occupied_[word] >> from % 64 << from % 64;
        while (bits == 0) {
            word = (word + 1) % occupied_.size();
            bits = occupied_[word];
        }
        return now_ + Cycles{(word * 64 + static_cast<size_t>(std::countr_zero(bits)) - from) % kSlots};
    }

    Cycles now_;
    Cycles next_ = kNever;
    size_t size_ = 0;
    uint32_t free_ = kNone;
    std::vector<Link> nodes_;
    std::array<uint64_t, kSlots / 64> occupied_{};
    std::array<Slot, kSlots> slots_{};
    uint64_t distant_order_ = 0;
    std::priority_queue<Distant, std::vector<Distant>, std::greater<>> distant_;
};

}  // namespace tensim
