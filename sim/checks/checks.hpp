// Owns the checks that `--no-checks` turns off, for the length of one program.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "sim/checks/host_memory.hpp"
#include "sim/machine/machine.hpp"

namespace tensim {

class MemoryChecks;

class Checks {
public:
    // Attaches every check to a machine that has not started. The arguments must outlive this.
    Checks(Machine& machine, Memories& memories, const ProgramLaunch& launch, HostMemory host);

    // Once the machine has stopped: gives the findings that need the whole program.
    void finish();

private:
    // Checks see an event in the order in which they were attached.
    template <typename Check, typename... Arguments>
    Check& attach(Arguments&&... arguments) {
        const auto check = std::make_shared<Check>(std::forward<Arguments>(arguments)...);
        observers_.add(*check);
        owned_.push_back(check);
        return *check;
    }

    Observers& observers_;
    std::vector<std::shared_ptr<void>> owned_;
    MemoryChecks* memory_ = nullptr;
};

}  // namespace tensim
