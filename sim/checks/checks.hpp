// Owns the checks that `--no-checks` turns off, for the length of one program.
#pragma once

#include <memory>

#include "sim/checks/host_memory.hpp"
#include "sim/machine/machine.hpp"

namespace tensim {

class Checks {
public:
    // Attaches every check to a machine that has not started. The arguments must outlive this.
    Checks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host);
    Checks(const Checks&) = delete;
    Checks& operator=(const Checks&) = delete;
    ~Checks();

    // Once the machine has stopped: gives the findings that need the whole program.
    void finish();

private:
    class All;

    std::unique_ptr<All> all_;
};

}  // namespace tensim
