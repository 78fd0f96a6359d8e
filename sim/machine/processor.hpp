// One of a core's five processors: its hart, what it waits for, and its side of the NOCs.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "sim/machine/launch.hpp"
#include "sim/machine/local_layout.hpp"
#include "sim/machine/origin.hpp"
#include "sim/noc/address.hpp"
#include "sim/noc/link.hpp"

namespace tensim {

namespace sfpu::custom {
class Recorder;
}

// The condition on which an `ecall` is tried again.
struct Wait {
    enum class Kind : uint8_t {
        CbPages,
        CbSpace,
        WordEquals,
        WordAtLeast,
        Poll,  // A loop of the kernel's own.
        Barrier,
        Transaction,
        NocQueue,
        MailboxFull,
        MailboxEmpty,
        SourcesFree,
        SourcesFull,
        DestFree,
        DestCommitted,
        TensixPost,  // For a Tensix semaphore to leave zero, or its maximum.
        TensixGet,
    };
    static constexpr size_t kKinds = static_cast<size_t>(Kind::TensixGet) + 1;

    Kind kind = Kind::Barrier;
    uint32_t object = 0;  // The CB, the L1 address, the NOC, or the processor at the other end of a mailbox.
    uint32_t wanted = 0;  // Pages, the word's value, a set of NOC counters, or a transaction id.
    uint32_t available = 0;

    [[nodiscard]] bool is_on_word() const { return kind == Kind::WordEquals || kind == Kind::WordAtLeast; }
    [[nodiscard]] bool watches_l1() const { return is_on_word() || kind == Kind::Poll; }
};

enum class NocCounter : uint8_t { Reads, WritesSent, WritesAcked, PostedWritesSent, Atomics };
inline constexpr size_t kNocCounters = 5;

constexpr uint32_t bit_of(NocCounter counter) { return 1U << static_cast<unsigned>(counter); }

// What a command buffer remembers of its last use, and a `with_state` call inherits.
struct CommandState {
    enum class Use : uint8_t { None, Read, Write };
    Use use = Use::None;
    bool posted = false;
    uint8_t transaction = 0;  // It stays until the kernel sets another.
    uint8_t channel = 0;      // As the flags of a call give it.
    NocCoord node{};
    uint32_t bytes = 0;
    Cycles busy_until{};

    // What the last `set_state` put there, and the last call that changed any of it.
    struct Saved {
        Origin origin;
        Use use;
        NocCoord node;
        std::optional<uint32_t> bytes;
    };
    std::optional<Saved> saved{};
    Origin changed_by{};
};

// As on the card, a multicast counts as one request and is answered by each receiver.
struct Transaction {
    uint32_t unanswered = 0;
    uint32_t unsent = 0;
    Cycles local_reads_landed;
};

struct NocClient {
    // A processor waits once it has this many packets in flight, where a write counts once for each 2 KiB.
    // That is far more than a link holds, and bounds the host memory of a kernel that never waits.
    static constexpr uint32_t kMaxLoad = 255;
    static constexpr uint32_t kBytesPerLoad = 2048;
    struct Count {
        uint32_t issued = 0;
        uint32_t done = 0;
    };

    Count& count(NocCounter counter) { return counts[static_cast<size_t>(counter)]; }

    [[nodiscard]] bool has_room() const { return unstarted == 0 && load_in_flight < kMaxLoad; }

    // As on the card, a barrier waits for equality, so too many answers hang it as surely as too few.
    [[nodiscard]] bool settled(uint32_t counters) const {
        for (uint32_t rest = counters % (1U << kNocCounters); rest != 0; rest &= rest - 1) {
            if (const Count& count = counts[static_cast<size_t>(std::countr_zero(rest))]; count.issued != count.done) {
                return false;
            }
        }
        return true;
    }

    std::array<Count, kNocCounters> counts{};
    uint32_t load_in_flight = 0;
    uint32_t unstarted = 0;  // Packets that have not begun to leave. A command waits until there is none.
    uint32_t to_itself = 0;  // Packets in flight to its own core.
    noc::Link loopback;
    Cycles loopback_delay;      // From the seed. It is one for all transfers, so that they stay in order.
    Cycles local_reads_landed;  // They are counted as done at once, and a barrier waits for this cycle instead.
    std::array<CommandState, 4> buffers{};
    std::array<Transaction, 16> transactions{};
};

// Words on their way from one processor of a core to another, the oldest first.
struct Mailbox {
    std::array<uint32_t, 4> words{};
    uint32_t count = 0;
};

struct alignas(64) Processor {
    enum class State : uint8_t { Unused, Running, Blocked, Finished };

    [[nodiscard]] bool unfinished() const { return state == State::Running || state == State::Blocked; }

    template <typename T>
    [[nodiscard]] T load_local(uint32_t address) const {
        T value{};
        std::memcpy(&value, &local[address - p150::kLocalMemoryBase], sizeof value);
        return value;
    }

    template <typename T>
    void store_local(uint32_t address, const T& value) {
        std::memcpy(&local[address - p150::kLocalMemoryBase], &value, sizeof value);
    }

    [[nodiscard]] uint32_t cb_interface_address(uint32_t cb) const {
        return layout.cb_interface + cb * uint32_t{sizeof(abi::CbInterface)};
    }

    // In place, as all else reaches those bytes by copying.
    [[nodiscard]] const abi::CbInterface& fifo(uint32_t cb) const {
        return reinterpret_cast<const abi::CbInterface&>(local[cb_interface_address(cb) - p150::kLocalMemoryBase]);
    }
    abi::CbInterface& fifo(uint32_t cb) {
        return reinterpret_cast<abi::CbInterface&>(local[cb_interface_address(cb) - p150::kLocalMemoryBase]);
    }

    // Hundreds of processors take turns, so the next one has usually left the host's nearest caches.
    void prefetch() const {
        constexpr size_t kHostLine = 64;
        constexpr size_t kHotBytes = 7 * kHostLine;
        for (size_t offset = 0; offset < kHotBytes; offset += kHostLine) {
            __builtin_prefetch(reinterpret_cast<const char*>(this) + offset);
        }
    }

    // What every turn uses comes first.
    ProcessorId id;
    State state = State::Unused;
    bool at_call = false;  // Its last turn ended at an `ecall` that had to wait.
    Wait wait;
    StackId stack_id;  // Of `interned_stack`, which is nearly always the current one.
    uint32_t stack_changes = 0;
    Cycles spin;                                          // If it rests in a polling loop, what a turn of that takes.
    Cycles slowness;                                      // The most that the seed adds to each call.
    std::shared_ptr<sfpu::custom::Recorder> vector_code;  // Only if it has run any.
    std::vector<uint8_t> local;
    LocalLayout layout;
    KernelLaunch kernel;
    riscv::Bus bus;  // For when nobody waits on a word of its L1.
    riscv::Hart hart;
    std::array<NocClient, p150::kNocCount> nocs;
    riscv::CallStack interned_stack;
    std::array<Mailbox, p150::kRiscsPerCore> mailboxes{};  // By sender.
    Cycles print_began;
    riscv::Follower* follower = nullptr;  // A check's.
};

}  // namespace tensim
