// What a processor can spend a cycle on, and the records of when it did.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/machine/observer.hpp"

namespace tensim {

enum class Activity : uint8_t { Running, Barrier, NocIssue, Unit, CbPages, CbSpace, Signal, Sources, Dest, Thread };

struct ActivityWords {
    std::string_view name;
    std::string_view meaning;
};

inline constexpr std::array<ActivityWords, 10> kActivities{{
    {"running", "executes instructions and API calls"},
    {"barrier", "waits for its own transfers to leave or land"},
    {"NOC issue", "waits for the NOC to take another request"},
    {"unit", "waits for its unpacker, math unit or packer to catch up"},
    {"CB empty", "waits for pages in a CB"},
    {"CB full", "waits for room in a CB"},
    {"semaphore", "waits on a semaphore, or polls a word of L1"},
    {"sources", "unpack and math wait for each other at the source registers"},
    {"DEST", "math and pack wait for each other at DEST"},
    {"thread", "waits on a mailbox or a Tensix semaphore"},
}};

constexpr std::string_view name_of(Activity activity) { return kActivities[static_cast<size_t>(activity)].name; }

struct CyclesByActivity : std::array<Cycles, kActivities.size()> {
    Cycles& of(Activity activity) { return (*this)[static_cast<size_t>(activity)]; }
    [[nodiscard]] Cycles of(Activity activity) const { return (*this)[static_cast<size_t>(activity)]; }

    [[nodiscard]] Cycles total() const {
        Cycles sum;
        for (const Cycles cycles : *this) {
            sum += cycles;
        }
        return sum;
    }
};

// Something that a trace shows. A change of a CB, and a read within one L1, have no length.
struct TimedEvent {
    enum class Kind : uint8_t { Stall, UnitWork, Transfer, LocalRead, CbLevel };
    Cycles begin{};
    Cycles end{};
    Kind kind = Kind::Stall;
    ProcessorId processor{};
    uint32_t site = 0;    // Of a stall or a unit's work.
    uint32_t amount = 0;  // Bytes, or pages.
    uint8_t object = 0;   // The CB, or the core or bank at a transfer's other end.
    bool dram = false;
    uint8_t noc = 0;
    TransferKind transfer = TransferKind::Read;
};

// Samples in a row that found a processor stalled at one site, or running.
struct SampleRun {
    static constexpr uint32_t kRunning = ~0U;
    uint32_t site = kRunning;
    uint32_t samples = 0;
};

}  // namespace tensim
