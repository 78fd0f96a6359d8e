// Three SFPU routines walk DEST with address mode 3, which their inits leave as the last FPU init set it.
// A copy's init makes it stand still, which is what the model assumes.
#pragma once

#include <string>
#include <vector>

#include "sim/machine/api.hpp"

namespace tensim {

class AddressModeCheck : public Observer<UnitProgrammed>, public Observer<TileOpIssued> {
public:
    AddressModeCheck(Findings& findings, Grid grid) : findings_(findings), may_move_(grid.cores()) {}

    void on(const UnitProgrammed& event) override {
        if (event.origin.processor.risc == Risc::Math) {
            may_move_[event.origin.processor.core] = event.call != "copy_init"_call;
        }
    }

    void on(const TileOpIssued& event) override {
        const bool uses_it =
            event.call == "dropout_tile"_call || event.call == "gcd_tile"_call || event.call == "lcm_tile"_call;
        if (uses_it && may_move_[event.origin.processor.core]) {
            findings_.add(
                {kind::kUnverified,
                 Severity::Note,
                 std::string(name_of(event.call)) +
                     " uses an address mode that an FPU init may have changed; the bits assume that it has not",
                 {{event.origin}},
                 "call `copy_init` first"});
        }
    }

private:
    Findings& findings_;
    std::vector<bool> may_move_;  // By core.
};

}  // namespace tensim
