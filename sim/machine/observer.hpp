// The events that checks, traces and explanations watch. An observer changes no bit and no cycle.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "kernels/include/tensim/abi.h"
#include "sim/arch/grid.hpp"
#include "sim/machine/origin.hpp"
#include "sim/tensix/tile_op.hpp"

namespace tensim {

struct CommandState;
struct Packet;
struct Wait;
namespace tensix {
struct Engine;
}

// Bytes of one L1.
struct L1Range {
    uint32_t first = 0;
    uint32_t end = 0;

    [[nodiscard]] constexpr bool empty() const { return end <= first; }
    [[nodiscard]] constexpr uint32_t size() const { return end - first; }
    [[nodiscard]] constexpr bool overlaps(L1Range other) const {
        return other.first < end && first < other.end && !empty() && !other.empty();
    }
    [[nodiscard]] constexpr bool holds(L1Range other) const { return first <= other.first && other.end <= end; }
    [[nodiscard]] constexpr L1Range common(L1Range other) const {
        return {std::max(first, other.first), std::min(end, other.end)};
    }
    [[nodiscard]] constexpr L1Range hull(L1Range other) const {
        return empty() ? other : L1Range{std::min(first, other.first), std::max(end, other.end)};
    }
};

constexpr L1Range range_at(L1Addr address, uint32_t bytes) { return {address.offset, address.offset + bytes}; }
constexpr L1Range range_of(const riscv::L1Access& access) { return range_at({access.address}, access.bytes); }

// A processor has done its share of an API call.
struct CallMade {
    Origin origin;
    abi::Call call;
    std::span<const uint32_t> arguments;  // The first seven registers, whether the call uses them or not.
    uint32_t runtime_arguments;           // One bit for each that was not a constant.
};

enum class TransferKind : uint8_t { Read, Write, Increment };

// One for each call, and for a multicast one for each receiver.
struct TransferIssued {
    Origin origin;
    abi::Call call;
    TransferKind kind;
    L1Addr local;
    Node remote;
    uint64_t remote_offset;
    uint32_t bytes;
    bool one_packet;
    uint8_t transaction = 0;
    uint8_t noc = 0;
    uint8_t channel = 0;  // The virtual channel of a write or an increment.
    bool posted = false;
    bool multicast = false;
    uint32_t increment = 0;
};

// Reads within one L1 that a processor has issued in a row, with one call and under one call stack.
struct LocalReads {
    struct Read {
        uint32_t delay;  // In cycles after the first.
        uint32_t pc;
        uint32_t to;
        uint32_t from;
    };

    [[nodiscard]] TransferIssued event_of(const Read& read) const {
        TransferIssued event = first;
        event.origin.cycle += Cycles{read.delay};
        event.origin.pc = read.pc;
        event.local = {read.to};
        event.remote_offset = read.from;
        return event;
    }

    TransferIssued first;
    std::span<const Read> reads;  // The first is among them.
    L1Range to;                   // These hold all the targets, and all the sources.
    L1Range from;
    uint32_t skew = 0;  // The bits in which any read's two addresses differ.
};

// Loads and stores that one processor has made to L1, in its own order and under one call stack. They come before any
// later event of that processor. Those of `noc_semaphore_set` and the waits are not among them.
struct L1Accessed {
    [[nodiscard]] Origin origin_of(const riscv::L1Access& access) const {
        return {access.time, access.pc, stack, processor};
    }

    ProcessorId processor;
    StackId stack;
    std::span<const riscv::L1Access> accesses;
    L1Range loaded;  // These hold all the loads, and all the stores. One that holds none is empty.
    L1Range stored;
    bool polls;  // Whether any of them does.
};

struct KernelEnded {
    Origin origin;
};

struct MulticastIssued {
    Origin origin;
    abi::Call call;
    uint32_t noc;
    NocCoord start;
    NocCoord end;
    uint32_t receivers;
    uint32_t declared_receivers;
    bool loopback = false;
};

// A `with_state` call is about to use something other than what a `set_state` saved.
struct StateLost {
    Origin origin;
    abi::Call call;
    const CommandState& state;
    bool needs_length;
};

// What came before a release on a channel comes before what follows an acquire that counts it.
struct OrderingEdge {
    enum class Side : uint8_t { Release, Acquire };
    enum class Channel : uint8_t {
        CbFilled,
        CbFreed,
        NocBarrier,
        Transaction,
        TransactionSent,
        Word,         // It is set, or a wait for at least a value ends.
        WordEquals,   // A wait for one value ends.
        WordAwaited,  // Such a wait goes on, and orders nothing yet.
        Mailbox,
        DestFilled,
        DestFreed,
        TensixSemaphore,
    };
    Origin origin;
    Side side;
    Channel channel;
    uint32_t core;
    uint32_t index;   // The CB, the NOC, the L1 address, a mailbox's sender, or the Tensix semaphore.
    uint32_t amount;  // Pages, the barrier's counters, the transaction id, a mailbox's receiver, or the value set or
                      // awaited.
    L1Range pages{};  // Those that are pushed or popped.
    const abi::CbInterface* fifo = nullptr;  // For a CB: the processor's view of it, before the call.
};

struct CbOperand {
    uint32_t index;
    TileFormat format;
    TileFormat configured;  // What the unpacker or packer was set up for, and uses.
};

struct TileOpIssued {
    Origin origin;
    abi::Call call;
    tensix::TileOp op;
    Cycles start;
    std::optional<CbOperand> cb;
    uint32_t highest_slot;  // As the kernel gave it.
    ComputeConfig config;
    L1Range reach{};  // Of an unpack or a pack: from its first byte to its last.
};

// What an init sets a thread's unit up for. A tile call works only under an equal one.
struct Operation {
    std::string_view family;
    uint32_t variant = 0;

    // The texts are nearly always one literal.
    bool operator==(const Operation& other) const {
        return variant == other.variant && family.size() == other.family.size() &&
               (family.data() == other.family.data() || family == other.family);
    }
};

struct UnitProgrammed {
    Origin origin;
    abi::Call call;
    Operation operation;
};

struct ProgramStarted {
    Origin origin;
    abi::Call call;
    Operation operation;
    std::string_view init;  // A call that programs it.
};

// A routine of the SFPU library, or an init of one.
struct RoutineStarted {
    Origin origin;
    abi::Call call;
    const sfpu::Program& program;
    const sfpu::Constants& constants;  // As the routine finds them.
    bool lacks_state;                  // It uses something that no init has loaded.
};

// It comes just before an operation changes any data, and again just after.
struct TileOpRun {
    const TileOpIssued& issued;
    const tensix::Registers& registers;  // Current only in a full run on one thread. A check asks `values_of`.
    bool done;
    const tensix::Engine& engine;
};

struct ByteAddress {
    enum class Space : uint8_t { L1, Dram, Payload };
    Space space = Space::L1;
    uint32_t unit = 0;  // The core, the bank or the payload.
    uint64_t offset = 0;
};

inline ByteAddress address_in(const Node& node, uint64_t offset) {
    return {node.kind == Node::Kind::Dram ? ByteAddress::Space::Dram : ByteAddress::Space::L1, node.index, offset};
}

// Every change to memory other than a tile operation's, in the order in which they take effect.
struct BytesWritten {
    // A NOC write is sent into a payload, and later lands from it. An increment or an inline write is a `Word`,
    // which like a processor's `Store` has no source.
    enum class Cause : uint8_t { Read, Sent, SentToMany, Landed, Word, Store };
    Origin origin;  // Only its processor, for what is sent.
    Cause cause;
    ByteAddress to;
    uint32_t bytes;
    ByteAddress from{};
};

struct ZoneEdge {
    Origin origin;
    bool begins;
    std::string_view name;  // Empty at the end.
};

// A `DeviceTimestampedData`, or with no name a `DeviceRecordEvent`.
struct TimeStamped {
    Origin origin;
    std::string_view name;
    uint64_t data;
};

// A processor has stood still from the origin's cycle. All the rest of its time counts as running.
struct Stalled {
    Origin origin;
    Cycles until;
    const Wait* wait;  // Null if it was not blocked, but held up by its own unit or by the NOC.
};

// A packet has landed, and any answer to it has come back.
struct PacketRetired {
    const Packet& packet;
    Cycles cycle;
};

// A push or a pop has become visible.
struct CbLevelChanged {
    Cycles cycle;
    uint32_t core;
    uint32_t cb;
    uint16_t pages;
};

struct PiecePrinted {
    Origin origin;
    abi::PrintPiece piece;
    uint64_t bits;
    std::string_view text;
};

template <typename Event>
class ObserverBase {
public:
    ObserverBase() = default;
    ObserverBase(const ObserverBase&) = delete;
    ObserverBase& operator=(const ObserverBase&) = delete;
    virtual ~ObserverBase() = default;

    virtual void on(const Event& event) = 0;
};

// A class derives from this once for each event that it watches, and the others cost it nothing.
template <typename Event>
class Observer : public ObserverBase<Event> {};

template <>
class Observer<CallMade> : public ObserverBase<CallMade> {
public:
    // A call that no observer cares about is not announced. The answer is remembered, and others may come all the same.
    [[nodiscard]] virtual bool cares_about(abi::Call /*call*/, Risc /*risc*/) const { return true; }
};

template <>
class Observer<TransferIssued> : public ObserverBase<TransferIssued> {
public:
    // An observer that can judge them all at once overrides this.
    virtual void on_many(const LocalReads& run) {
        for (const LocalReads::Read& read : run.reads) {
            on(run.event_of(read));
        }
    }
};

template <typename... Events>
class ObserverLists {
public:
    // It must outlive the run.
    template <typename Watcher>
    void add(Watcher& watcher) {
        (add_if_watching<Events>(watcher), ...);
    }

    template <typename Event>
    [[nodiscard]] bool watch() const {
        return !std::get<List<Event>>(lists_).empty();
    }

    template <typename Event>
    [[nodiscard]] std::span<Observer<Event>* const> of() const {
        return std::get<List<Event>>(lists_);
    }

    template <typename Event>
    void notify(const Event& event) const {
        const List<Event>& list = std::get<List<Event>>(lists_);
        if (list.empty()) {
            return;
        }
        // The first has a jump of its own, which a host predicts better than one that two share.
        list.front()->on(event);
        for (auto other = list.begin() + 1; other < list.end(); ++other) {
            (*other)->on(event);
        }
    }

private:
    template <typename Event>
    using List = std::vector<Observer<Event>*>;

    template <typename Event, typename Watcher>
    void add_if_watching(Watcher& watcher) {
        if constexpr (std::is_base_of_v<Observer<Event>, Watcher>) {
            std::get<List<Event>>(lists_).push_back(&watcher);
        }
    }

    std::tuple<List<Events>...> lists_;
};

// A processor's events come in its own order. One that runs ahead may report before an earlier event of another.
using Observers =
    ObserverLists<CallMade, TransferIssued, MulticastIssued, OrderingEdge, TileOpIssued, TileOpRun, BytesWritten,
                  UnitProgrammed, ProgramStarted, RoutineStarted, StateLost, ZoneEdge, PiecePrinted, L1Accessed,
                  KernelEnded, TimeStamped, Stalled, PacketRetired, CbLevelChanged>;

}  // namespace tensim
