// All that went into one element: a graph of values, each with what put it where it was.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/explain/recipe.hpp"

namespace tensim::explain {

using ValueId = uint32_t;
inline constexpr ValueId kNoValue = ~0U;

// One element of a tile operation, with what the machine really held before and after.
struct Stage {
    Recipe recipe;
    std::vector<Number> operands{};  // A routine's constants may follow those that the recipe lists.
    std::vector<bool> blank{};
    Number kept{};
    std::vector<Number> primitives{};  // Of a routine: each one's result.
    std::vector<bool> primitive_matters{};
    std::array<uint32_t, 7> arguments{};  // The first words of the call.

    // The operands as `evaluate` takes them.
    [[nodiscard]] std::vector<std::optional<Exact>> exact_operands() const;
    [[nodiscard]] std::optional<Real> exact() const;
};

struct Value {
    enum class Kind : uint8_t {
        Initial,   // In memory before the first program.
        Argument,  // Among a program's arguments and semaphores when it started.
        Fresh,     // In a register that its program had not written.
        Written,   // By a processor's store, or a word sent over the NOC.
        Moved,
        Joined,  // Its bits came from several values, or from part of one.
        Computed,
        TooDeep,      // Computed, but not followed.
        TooMany,      // The same, since the trace was full.
        Unexplained,  // An operation that has no recipe, or whose recipe failed its check.
        Changed,      // It differs from what was last seen written there.
    };

    Cell cell;
    Kind kind = Kind::Initial;
    // Twice the wide sums that lie between it and the element, or one less while it is in a register on its way to one.
    uint32_t level = 0;
    uint32_t program = 0;
    uint64_t record = 0;
    std::optional<uint32_t> bits{};
    std::vector<ValueId> sources{};  // For a stage, one for each operand, or `kNoValue`.
    Origin origin{};
    BytesWritten::Cause cause = BytesWritten::Cause::Store;
    std::shared_ptr<const TileOpIssued> issued{};
    std::unique_ptr<Stage> stage{};
};

// The element is the first value.
using Trace = std::vector<Value>;

// Each value comes after its sources. A chain may be far too long for recursion.
template <typename Sources>
std::vector<ValueId> sources_first(const Trace& trace, const std::vector<ValueId>& roots, Sources sources_of) {
    std::vector<ValueId> order;
    std::vector<bool> seen(trace.size());
    std::vector<std::pair<ValueId, bool>> stack;
    const auto push = [&stack](const std::vector<ValueId>& ids) {
        std::for_each(ids.rbegin(), ids.rend(), [&stack](ValueId id) { stack.emplace_back(id, false); });
    };
    push(roots);
    while (!stack.empty()) {
        const auto [id, expanded] = stack.back();
        stack.pop_back();
        if (expanded) {
            order.push_back(id);
        } else if (id != kNoValue && !seen[id]) {
            seen[id] = true;
            stack.emplace_back(id, true);
            push(sources_of(id));
        }
    }
    return order;
}

inline std::vector<ValueId> sources_first(const Trace& trace) {
    return sources_first(
        trace, {0}, [&](ValueId id) -> const auto& { return trace[id].sources; });
}

}  // namespace tensim::explain
