#include "sim/checks/checks.hpp"

#include "sim/checks/argument_check.hpp"
#include "sim/checks/cb_checks.hpp"
#include "sim/checks/compute_checks.hpp"
#include "sim/checks/dest_checks.hpp"
#include "sim/checks/memory_checks.hpp"
#include "sim/checks/noc_checks.hpp"
#include "sim/checks/reduce_checks.hpp"
#include "sim/checks/sfpu_init_check.hpp"

namespace tensim {

// Of two errors in one cycle the first is kept, so the rules for single calls come before those that follow data.
Checks::Checks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host)
    : observers_(machine.observers()) {
    Findings& findings = machine.findings();
    attach<NocChecks>(findings, memories.grid, launch);
    attach<ComputeChecks>(findings, machine.chip());
    attach<SfpuInitCheck>(findings, machine.chip());
    attach<DestChecks>(findings, machine.chip());
    attach<CbChecks>(findings, machine.chip());
    attach<ArgumentCheck>(findings, launch);
    attach<ReduceChecks>(findings, memories.grid);
    memory_ = &attach<MemoryChecks>(machine, memories, launch, std::move(host));
}

void Checks::finish() { memory_->finish(); }

}  // namespace tensim
