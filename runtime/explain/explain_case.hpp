// Traces one element of a case. It runs the case until it has found every writer, and once more to read the values.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/launch/launch_file.hpp"
#include "runtime/launch/run_case.hpp"
#include "sim/explain/trace.hpp"
#include "sim/machine/launch.hpp"

namespace tensim::explain {

struct Question {
    std::filesystem::path path;
    std::string tensor;
    std::vector<std::string> index;
    uint32_t depth = 1;
};

struct Answer {
    using Site = std::tuple<uint32_t, uint32_t, StackId>;  // The program, the address and the stack.
    static Site site_of(const Value& value) { return {value.program, value.origin.pc, value.origin.stack}; }

    CaseResult run;
    Trace trace{};  // Empty if the case did not run to its end.
    Grid grid{};
    std::vector<LaunchTensor> tensors{};
    size_t tensor = 0;
    uint64_t element = 0;
    Number number{};
    std::optional<Number> expected{};
    std::map<ValueId, Number> inputs{};  // The tensors' elements that initial values start in.
    std::map<Site, std::vector<Location>> lines{};
    std::vector<std::vector<std::array<CbPlacement, p150::kCbCount>>> cbs{};  // For each program and core.
};

Answer explain_case(const Question& question, Compiler& compiler, CaseOptions options);

}  // namespace tensim::explain
