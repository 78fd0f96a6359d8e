// Checks of single calls at which a card would do something other than the model does, so that no such run passes.
#pragma once

#include <map>
#include <string_view>

#include "sim/machine/finding.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

namespace kind {
inline constexpr std::string_view kDestIndex = "dest-index";
inline constexpr std::string_view kFormatMismatch = "format-mismatch";
inline constexpr std::string_view kMcastMismatch = "mcast-mismatch";
inline constexpr std::string_view kNocMisaligned = "noc-misaligned";
}  // namespace kind

class NocChecks : public Observer {
public:
    NocChecks(Findings& findings, Grid grid) : findings_(findings), grid_(grid) {}

    void on_transfer(const TransferIssued& event) override;
    void on_multicast(const MulticastIssued& event) override;

private:
    Findings& findings_;
    Grid grid_;
};

class ComputeChecks : public Observer {
public:
    explicit ComputeChecks(Findings& findings) : findings_(findings) {}

    void on_call(const CallMade& event) override;
    void on_tile_op(const TileOpIssued& event) override;

private:
    struct Init {
        abi::Call call;
        Origin origin;
    };

    void check_init(const TileOpIssued& event);

    Findings& findings_;
    std::map<uint8_t, Init> fpu_inits_;  // By core.
};

}  // namespace tensim
