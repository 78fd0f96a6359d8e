// What a debugger wants to stop at.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "sim/machine/observer.hpp"

namespace tensim::debug {

struct Focus {
    std::optional<uint8_t> core{};
    std::optional<Risc> risc{};

    [[nodiscard]] bool has_core(uint32_t index) const { return !core || *core == index; }
    [[nodiscard]] bool has(ProcessorId id) const { return has_core(id.core) && (!risc || *risc == id.risc); }
};

// Bytes of a core's L1, of a DRAM bank, or of one processor's local memory.
struct Watch {
    uint32_t id = 0;
    Node node{};
    std::optional<Risc> local_to{};
    uint64_t address = 0;
    uint32_t bytes = 0;
    std::string name{};
    bool from_client = false;  // The client then shows the old value and the new.
};

enum class CbEvent : uint8_t { Reserve, Push, Wait, Pop };
inline constexpr std::array<std::string_view, 4> kCbEventNames{"reserve", "push", "wait", "pop"};

struct CbCondition {
    uint32_t cb = 0;
    std::optional<CbEvent> event{};
};

// All but the watches hold only within the focus.
struct Conditions {
    Focus focus{};
    std::unordered_set<uint32_t> breakpoints{};
    std::vector<Watch> watches{};
    uint32_t last_watch = 0;  // The id that was given out last.
    std::vector<abi::Call> calls{};
    std::vector<CbCondition> cbs{};
    std::optional<Cycles> cycle{};
    bool nan = false;
    bool end = false;
};

}  // namespace tensim::debug
