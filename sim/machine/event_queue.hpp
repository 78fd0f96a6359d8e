// The one clock. Events come out in order of time, and within a cycle in the order in which they went in.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "sim/arch/units.hpp"

namespace tensim {

struct alignas(8) Event {
    enum class Kind : uint8_t {
        Resume,
        RunAhead,
        PayloadSent,
        PacketStep,
        FabricWake,
        PagesReceived,
        PagesAcked,
        WordDue,
        Tick
    };
    Kind kind = Kind::Tick;
    uint8_t core = 0;
    uint8_t unit = 0;    // The processor, the CB or the NOC.
    uint32_t value = 0;  // The packet, the payload or the counter's new value.
};

// A timing wheel: nearly every event is due soon, and costs a few instructions. The rest wait in a heap.
class EventQueue {
public:
    [[nodiscard]] size_t size() const { return urgent_.size() + near_ + distant_.size(); }
    [[nodiscard]] Cycles now() const { return now_; }
    [[nodiscard]] Cycles next_time() const { return urgent_.empty() ? next_ : now_; }

    void push(Cycles time, Event event) {
        assert(time >= now_);
        next_ = earlier(time, next_);
        if (time.count - now_.count < kSlots) {
            append(time, event);
        } else {
            push_distant(time, event);
        }
    }

    // It comes before all that `push` has queued, in the current cycle. Of several, the latest comes first.
    void push_urgent(Event event) { urgent_.push_back(event); }

    // The next event if it is near, and otherwise any.
    [[nodiscard]] Event peek() const { return nodes_[nodes_[last_[next_.count % kSlots]].next].event; }

    // The queue must not be empty.
    Event pop() {
        if (!urgent_.empty()) {
            const Event event = urgent_.back();
            urgent_.pop_back();
            return event;
        }
        now_ = next_;
        if (next_distant_.count - now_.count < kSlots) {
            draw_near();
        }
        const auto slot = static_cast<uint32_t>(now_.count % kSlots);
        Link* const nodes = nodes_.data();
        const uint32_t last = last_[slot];
        const uint32_t node = nodes[last].next;
        nodes[last].next = nodes[node].next;
        nodes[node].next = free_;
        free_ = node;
        --near_;
        if (node == last) {
            last_[slot] = kNone;
            occupied_[slot / 64] ^= uint64_t{1} << slot % 64;
            next_ = near_ != 0 ? find_next(slot) : next_distant_;
        }
        return nodes[node].event;
    }

private:
    static constexpr uint32_t kSlots = 2048;
    static constexpr uint32_t kNone = 0;

    struct Link {
        Event event;
        uint32_t next = kNone;
    };

    struct Distant {
        Cycles time;
        uint64_t order;
        Event event;
        bool operator>(const Distant& other) const {
            return time != other.time ? time > other.time : order > other.order;
        }
    };

    [[gnu::noinline]] void push_distant(Cycles time, Event event) {
        distant_.push({time, distant_order_++, event});
        next_distant_ = distant_.top().time;
    }

    [[gnu::noinline]] void draw_near() {
        for (; !distant_.empty() && distant_.top().time.count - now_.count < kSlots; distant_.pop()) {
            append(distant_.top().time, distant_.top().event);
        }
        next_distant_ = distant_.empty() ? kNever : distant_.top().time;
    }

    [[gnu::noinline]] void grow() {
        free_ = static_cast<uint32_t>(nodes_.size());
        nodes_.emplace_back();
    }

    void append(Cycles time, Event event) {
        if (free_ == kNone) {
            grow();
        }
        const uint32_t node = free_;
        const size_t slot = time.count % kSlots;
        Link* const nodes = nodes_.data();
        const uint32_t last = std::exchange(last_[slot], node);
        free_ = nodes[node].next;
        nodes[node].event = event;
        if (last == kNone) {
            nodes[node].next = node;
            occupied_[slot / 64] |= uint64_t{1} << slot % 64;
        } else {
            nodes[node].next = std::exchange(nodes[last].next, node);
        }
        ++near_;
    }

    [[nodiscard]] Cycles find_next(size_t from) const {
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
    Cycles next_distant_ = kNever;
    uint32_t near_ = 0;
    uint32_t free_ = kNone;
    std::vector<Event> urgent_;
    std::vector<Link> nodes_{1};  // The first stands for none.
    std::array<uint64_t, kSlots / 64> occupied_{};
    std::array<uint32_t, kSlots> last_{};  // Each list is a ring, so its last node leads to its first.
    uint64_t distant_order_ = 0;
    std::priority_queue<Distant, std::vector<Distant>, std::greater<>> distant_;
};

}  // namespace tensim
