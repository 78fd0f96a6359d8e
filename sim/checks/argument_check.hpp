// Finds loads of runtime arguments that the host did not give. It relies on the gaps that the host leaves around them.
#pragma once

#include "sim/machine/finding.hpp"
#include "sim/machine/launch.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

class ArgumentCheck {
public:
    ArgumentCheck(Findings& findings, const ProgramLaunch& launch) : findings_(findings), launch_(launch) {}

    void on(const L1Accessed& event);

private:
    Findings& findings_;
    const ProgramLaunch& launch_;
};

}  // namespace tensim
