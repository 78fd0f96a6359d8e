// The names that an explanation gives to places, lines and values.
#pragma once

#include <map>
#include <string>

#include "runtime/base/table.hpp"
#include "runtime/explain/explain_case.hpp"
#include "runtime/explain/tensor_places.hpp"
#include "sim/explain/fold.hpp"
#include "sim/explain/working.hpp"

namespace tensim::explain {

class Scene {
public:
    explicit Scene(const Answer& answer) : answer_(answer), places_(answer.tensors) {}

    [[nodiscard]] const Trace& trace() const { return answer_.trace; }
    std::optional<TensorPlaces::Place> tensor_at(const Cell& cell) { return places_.find(cell); }

    // "NOC read", "input", "FPU add" and the like.
    std::string title(ValueId id);

    // "compute.cpp:40, called from line 99". It is empty for a value that no kernel made.
    const std::string& line(ValueId id);
    [[nodiscard]] std::string source_text(ValueId id) const;

    // "core (0,0), cycle 412".
    [[nodiscard]] std::string moment(ValueId id) const;

    // "CB 0 on core (0,0), at 0x1b480".
    std::string memory_text(const Cell& cell, uint32_t program);

    // For a value that has no sources: what it is, or why the trace ends there.
    Row leaf_row(ValueId id);

private:
    Row initial_row(ValueId id);

    const Answer& answer_;
    TensorPlaces places_;
    std::map<Answer::Site, std::string> lines_;
};

inline constexpr std::string_view kStepIndent = "      ";

Row row_of(const Line& line);

// A fold's members and operands, line by line and tensor by tensor, and then its result.
// The operands in `told` have steps of their own.
std::string fold_text(Scene& scene, const Fold& fold, const std::map<ValueId, std::string>& told);

}  // namespace tensim::explain
