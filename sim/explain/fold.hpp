// Gathers a long accumulation into one step: a matmul, a reduction, or a line that a loop runs again and again.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/explain/arithmetic.hpp"
#include "sim/explain/trace.hpp"

namespace tensim::explain {

struct Fold {
    std::vector<ValueId> members;   // Sources first. The last is the result.
    std::vector<ValueId> operands;  // What the members take from outside.
    ValueId start = kNoValue;       // The operand that the accumulation goes on from, if it has a story of its own.
};

class Folder {
public:
    // `line_of` gives equal numbers to the values that one line of a kernel made.
    Folder(const Trace& trace, std::function<size_t(ValueId)> line_of);

    // The fold that ends in a value, if there is one.
    [[nodiscard]] std::optional<Fold> fold_at(ValueId last) const;

private:
    [[nodiscard]] ValueId before(ValueId id) const;
    [[nodiscard]] std::vector<ValueId> chain_to(ValueId last) const;
    [[nodiscard]] std::vector<ValueId> past_copies(ValueId id) const;

    const Trace& trace_;
    std::function<size_t(ValueId)> line_of_;
    std::vector<uint32_t> heights_;  // The longest way down to an input.
};

// What the fold's operands come to with no rounding, and with each product added by SFPMAD in float32.
// They are empty if a member is not a sum or a maximum.
std::optional<Real> exact_result(const Trace& trace, const Fold& fold);
std::optional<Number> sfpu_result(const Trace& trace, const Fold& fold);

// Why the fold's result is not the nearest to `exact`.
Reasons reasons_for(const Trace& trace, const Fold& fold, const Real& exact);

}  // namespace tensim::explain
