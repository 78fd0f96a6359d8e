// Checks of single calls at which a card would do something other than the model does, so that no such run passes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

namespace kind {
inline constexpr std::string_view kDestIndex = "dest-index";
inline constexpr std::string_view kMcastMismatch = "mcast-mismatch";
inline constexpr std::string_view kNocMisaligned = "noc-misaligned";
}  // namespace kind

class NocChecks : public Observer<TransferIssued>, public Observer<MulticastIssued> {
public:
    NocChecks(Findings& findings, Grid grid) : findings_(findings), grid_(grid) {}

    void on(const TransferIssued& event) override;
    void on(const MulticastIssued& event) override;

private:
    Findings& findings_;
    Grid grid_;
};

class ComputeChecks : public Observer<UnitProgrammed>, public Observer<ProgramStarted>, public Observer<TileOpIssued> {
public:
    ComputeChecks(Findings& findings, Grid grid) : findings_(findings), inits_(grid.cores()) {}

    void on(const UnitProgrammed& event) override;
    void on(const ProgramStarted& event) override;
    void on(const TileOpIssued& event) override;

private:
    std::optional<UnitProgrammed>& init_of(const Origin& origin);

    Findings& findings_;
    std::vector<std::array<std::optional<UnitProgrammed>, 3>> inits_;  // By core and compute thread.
};

}  // namespace tensim
