// The state of a running program. It is plain data, linked by indices, with no threads or fibers behind it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/machine/deferred_writes.hpp"
#include "sim/machine/event_queue.hpp"
#include "sim/machine/finding.hpp"
#include "sim/machine/memories.hpp"
#include "sim/machine/observer.hpp"
#include "sim/machine/processor.hpp"
#include "sim/noc/dram_bank.hpp"
#include "sim/noc/fabric.hpp"
#include "sim/sfpu/program_cache.hpp"
#include "sim/tensix/engine.hpp"

namespace tensim {

namespace sfpu::custom {
class Translator;
}

// One end of a circular buffer, as all processors see it.
struct CbEnd {
    uint64_t pages = 0;  // The card's counter is the low 16 bits of this.
    std::optional<Risc> owner;

    [[nodiscard]] uint16_t counter() const { return static_cast<uint16_t>(pages); }
};

struct CbState {
    CbPlacement placement;
    CbEnd back;
    CbEnd front;
};

struct Core {
    Node node;
    NocCoord coord;
    uint32_t word_waiters = 0;
    bool keeps_to_clock = false;                  // Its compute threads never run ahead of it.
    std::array<uint8_t, Wait::kKinds> waiters{};  // For each kind of wait, a bit for each processor.
    std::unique_ptr<tensix::Engine> engine;       // Only where there is a compute kernel.
    DeferredWrites deferred;
    Origin uninit_owed_by;  // The init whose uninit the unpacker still lacks.
    std::array<Processor, p150::kRiscsPerCore> processors;
    std::array<CbState, p150::kCbCount> cbs;
};

// Up to 16 KiB on its way to or from one node.
struct Packet {
    enum class Step : uint8_t { Travel, Respond, Land, Acknowledge };
    static constexpr uint32_t kNone = ~0U;
    Origin origin;
    TransferKind kind = TransferKind::Read;
    Step step = Step::Land;
    uint8_t noc = 0;
    bool posted = false;
    uint8_t transaction = 0;
    uint8_t load = 0;  // What it counts for in its sender's limit.
    Node remote;
    uint64_t remote_offset = 0;
    L1Addr local;
    uint32_t bytes = 0;
    uint32_t value = 0;  // The payload of a write, or the increment.
    uint8_t lane = 0;
    bool multicast = false;
    uint32_t sibling = kNone;  // The copy of a multicast for its next receiver.
    Cycles answer_waits{};     // Behind the other receivers' acknowledgements.
};

// A write's bytes between leaving their source and landing.
struct Payload {
    ProcessorId sender;
    uint8_t noc = 0;
    bool posted = false;
    uint8_t transaction = 0;
    L1Addr source;
    uint32_t size = 0;
    uint32_t receivers = 0;
    std::vector<uint8_t> bytes;
};

// Items that keep their index while in use. A reused one keeps its old contents.
template <typename T>
class Pool {
public:
    uint32_t take() {
        if (free_.empty()) {
            items_.emplace_back();
            return static_cast<uint32_t>(items_.size() - 1);
        }
        const uint32_t index = free_.back();
        free_.pop_back();
        return index;
    }

    void give_back(uint32_t index) { free_.push_back(index); }
    T& operator[](uint32_t index) { return items_[index]; }

    [[nodiscard]] std::vector<T> in_use() const {
        std::vector<bool> is_free(items_.size());
        for (const uint32_t index : free_) {
            is_free[index] = true;
        }
        std::vector<T> items;
        for (size_t index = 0; index < items_.size(); ++index) {
            if (!is_free[index]) {
                items.push_back(items_[index]);
            }
        }
        return items;
    }

private:
    std::vector<T> items_;
    std::vector<uint32_t> free_;
};

struct Chip {
    explicit Chip(Memories& kept) : memories(kept) {}

    Processor& processor(ProcessorId id) { return cores[id.core].processors[static_cast<size_t>(id.risc)]; }
    [[nodiscard]] const Processor& processor(ProcessorId id) const {
        return cores[id.core].processors[static_cast<size_t>(id.risc)];
    }
    Origin origin_of(Processor& processor) {
        if (processor.hart.stack.changes != processor.stack_changes) {
            intern_stack(processor);
        }
        return {processor.hart.time, processor.hart.pc, processor.stack_id, processor.id};
    }

    // For when nobody waits on a word of its L1.
    [[nodiscard]] riscv::Bus bus_of(Processor& processor);

    void resume(ProcessorId id, Cycles time) {
        queue.push(time, {Event::Kind::Resume, id.core, static_cast<uint8_t>(id.risc)});
    }

    // Brings a core's L1 up to date. It must come before any access at that time.
    void settle(uint32_t core, Cycles time) {
        if (cores[core].deferred.earliest() <= time) {
            apply_deferred(core, time);
        }
    }

    // What a deferred write carries, so that observers can be told its origin when it is applied.
    uint32_t tag_of(const Origin& origin) { return observers.watch<BytesWritten>() ? stacks.intern(origin).index : 0; }

    // Schedules a look at each word that a processor waits on, for when a deferred write reaches it.
    void watch_deferred_writes(uint32_t core);

    [[nodiscard]] bool skips_copy_of(uint32_t bytes) const { return timing_only && bytes > kMostBytesCopiedForTiming; }

    void block(Processor& processor, Wait wait);
    void wake(Processor& processor) { wake(processor, now); }
    void wake(uint32_t core, Wait::Kind kind, uint32_t object) { wake(core, kind, object, now); }

    // A compute thread may do so ahead of the clock.
    void wake(uint32_t core, Wait::Kind kind, uint32_t object, Cycles time) {
        Core& all = cores[core];
        for (uint32_t rest = all.waiters[static_cast<size_t>(kind)]; rest != 0; rest &= rest - 1) {
            if (Processor& waiter = all.processors[static_cast<size_t>(std::countr_zero(rest))];
                waiter.wait.object == object) {
                wake(waiter, time);
            }
        }
    }

    void l1_changed(uint32_t core, L1Addr address, uint32_t bytes) {
        if (cores[core].word_waiters != 0) {
            wake_word_waiters(core, address, bytes);
        }
    }

    Memories& memories;
    std::vector<Core> cores;
    Cycles now;
    L1Addr semaphores;
    bool timing_only = false;
    EventQueue queue;
    std::array<noc::Fabric, p150::kNocCount> fabrics{noc::Fabric(0), noc::Fabric(1)};
    std::array<noc::DramBank, p150::kDramBanks> banks;
    Pool<Packet> packets;
    Pool<Payload> payloads;
    StackTable stacks;
    std::shared_ptr<sfpu::ProgramCache> sfpu_programs;
    Jitter jitter;
    Findings findings{now};
    std::shared_ptr<sfpu::custom::Translator> vector_programs;  // Only if a kernel has vector code of its own.
    Observers observers;
    riscv::AccessLog accesses;

private:
    [[gnu::noinline]] void wake(Processor& processor, Cycles time);
    [[gnu::noinline]] void intern_stack(Processor& processor);
    [[gnu::noinline]] void apply_deferred(uint32_t core, Cycles time);
    [[gnu::noinline]] void wake_word_waiters(uint32_t core, L1Addr address, uint32_t bytes);
};

}  // namespace tensim
