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
inline constexpr std::string_view kFormatMismatch = "format-mismatch";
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

class ComputeChecks : public Observer<CallMade>, public Observer<TileOpIssued> {
public:
    ComputeChecks(Findings& findings, Grid grid) : findings_(findings), fpu_inits_(grid.cores()) {}

    void on(const CallMade& event) override;
    void on(const TileOpIssued& event) override;

private:
    struct Init {
        abi::Call call;
        Origin origin;
    };

    void check_init(const TileOpIssued& event);

    Findings& findings_;
    std::vector<std::optional<Init>> fpu_inits_;  // By core.
};

}  // namespace tensim
