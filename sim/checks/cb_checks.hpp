// The protocol of the circular buffers: who may move each end, by how much, and which pages a processor may touch.
// A processor holds only what its own waits and reserves have given it, whatever happens to be there.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/machine/chip.hpp"

namespace tensim {

namespace kind {
inline constexpr std::string_view kCbStraddle = "cb-straddle";
inline constexpr std::string_view kCbTwoOwners = "cb-two-owners";
}  // namespace kind

// Bytes of a processor's own L1 that it reads or writes.
struct CbTouch {
    const Origin& origin;
    std::optional<abi::Call> call;  // Empty for a load or a store.
    uint32_t address;
    uint32_t bytes;
    bool writes;
    bool brings_data = false;  // A read from another node, or a pack that does not add to what is there.
};

// One processor's use of one end of a CB.
struct alignas(64) CbGrip {
    // An access to pages that were not held. It is a fault only if the processor turns out to use the protocol.
    struct Doubt {
        Origin origin;
        std::string message;
        bool brings_data;
    };

    uint32_t pointer = 0;  // Where the protocol has put the processor's pointer.
    uint32_t held = 0;     // Pages.
    uint64_t moved = 0;
    uint64_t asked = 0;    // The sum of all waits or reserves.
    bool steered = false;  // The kernel moves the pointer itself, so its pages cannot be told.
    bool touched = false;
    bool signalled = false;            // Since its last CB call here, the thread has waited on a Tensix semaphore.
    std::optional<Origin> taken_at{};  // The last wait or reserve.
    std::optional<Origin> moved_at{};
    std::optional<Doubt> doubt{};
};

constexpr uint8_t bit_of(Risc risc) { return static_cast<uint8_t>(1U << static_cast<unsigned>(risc)); }

struct CbRing {
    uint32_t index;
    CbPlacement place;
    std::array<uint8_t, 2> movers{};  // Of the front and the back, a bit for each processor that has moved it.
    uint8_t producers = 0;            // A bit for each that has reserved or pushed.
    bool doubted = false;             // Some `Doubt` has arisen. Like the two above, it spares a look at the grips.
    std::array<CbGrip, p150::kRiscsPerCore> fronts{};
    std::array<CbGrip, p150::kRiscsPerCore> backs{};

    // The first pop with no wait that may have come before its push. That does no harm if the producer catches up.
    std::optional<CbGrip::Doubt> early_pop{};

    CbGrip& grip(bool back, Risc risc) { return (back ? backs : fronts)[static_cast<size_t>(risc)]; }
    [[nodiscard]] uint32_t end() const { return place.base.offset + place.bytes; }
    [[nodiscard]] bool has(uint32_t address) const { return address - place.base.offset < place.bytes; }
};

class CbChecks {
public:
    CbChecks(Findings& findings, const Chip& chip);

    void on(const OrderingEdge& event);
    void on(const TileOpIssued& event);
    void on(const TransferIssued& event);
    void on_many(const LocalReads& run);
    void on(const L1Accessed& event);
    void on(const KernelEnded& event);

private:
    struct Rings {
        std::vector<CbRing> rings;
        std::vector<L1Range> places;  // Of the rings, side by side for a quick search.
        uint32_t lowest = p150::kL1Bytes;
        std::array<uint8_t, p150::kCbCount> by_index{};
        // Bytes that need no second look until the processor's next CB call.
        std::array<std::array<L1Range, 2>, p150::kRiscsPerCore> cleared{};  // For reading, and for writing.

        L1Range& cleared_for(const CbTouch& touch) {
            return cleared[static_cast<size_t>(touch.origin.processor.risc)][touch.writes ? 1 : 0];
        }
    };

    // In cb_checks.cpp.
    static bool is_steered(CbRing& ring, bool back, Risc risc, const abi::CbInterface& fifo);
    bool is_steered(CbRing& ring, bool back, ProcessorId id) const;
    void move(CbRing& ring, bool back, const OrderingEdge& event);
    [[gnu::noinline]] void check_owner(CbRing& ring, bool back, const OrderingEdge& event);
    [[gnu::noinline]] void check_early_pop(CbRing& ring);
    void check_never_popped(CbRing& ring);
    [[gnu::noinline]] void check_count(CbRing& ring, bool back, const OrderingEdge& event);
    [[gnu::noinline]] void report_straddle(const CbRing& ring, const CbGrip& grip, bool back, uint32_t pages,
                                           const Origin& origin, const std::string& what);
    [[gnu::noinline]] void report_not_held(const CbRing& ring, const CbGrip& grip, bool back, const Origin& origin,
                                           std::string message);

    // In cb_accesses.cpp.
    void check(const CbTouch& touch) {
        if (!cores_[touch.origin.processor.core].cleared_for(touch).holds(range_at({touch.address}, touch.bytes))) {
            look_up(touch);
        }
    }
    [[gnu::noinline]] void look_up(const CbTouch& touch);
    bool is_held(CbRing& ring, const CbTouch& touch);
    bool is_held_anywhere(const CbTouch& touch);
    [[gnu::noinline]] bool straddles(CbRing& ring, bool back, const CbTouch& touch);
    [[gnu::noinline]] void judge_read(CbRing& ring, const CbTouch& touch);
    [[gnu::noinline]] void judge_write(CbRing& ring, const CbTouch& touch);

    Findings& findings_;
    const Chip& chip_;
    std::vector<Rings> cores_;
};

// Such as "1 page" or "no page".
std::string pages_text(uint64_t pages);

}  // namespace tensim
