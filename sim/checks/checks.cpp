#include "sim/checks/checks.hpp"

#include "sim/checks/call_checks.hpp"
#include "sim/checks/reduce_checks.hpp"

namespace tensim {

// Of two errors in one cycle the first is kept, so the rules for single calls come before those that follow data.
Checks::Checks(Machine& machine, Memories& memories, const ProgramLaunch& /*launch*/)
    : observers_(machine.observers()) {
    Findings& findings = machine.findings();
    attach<NocChecks>(findings, memories.grid);
    attach<ComputeChecks>(findings, memories.grid);
    attach<ReduceChecks>(findings, memories.grid);
}

}  // namespace tensim
