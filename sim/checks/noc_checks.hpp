// The rules that one NOC call must keep: alignment, its target, its saved state and its receivers.
#pragma once

#include "sim/machine/finding.hpp"
#include "sim/machine/launch.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

namespace kind {
inline constexpr std::string_view kMcastMismatch = "mcast-mismatch";
inline constexpr std::string_view kNocMisaligned = "noc-misaligned";
}  // namespace kind

class NocChecks {
public:
    NocChecks(Findings& findings, Grid grid, const ProgramLaunch& launch);

    void on(const TransferIssued& event);
    void on_many(const LocalReads& run);
    void on(const MulticastIssued& event);
    void on(const StateLost& event);

private:
    void check_length(const TransferIssued& event);
    void check_alignment(const TransferIssued& event);
    void check_worker(const TransferIssued& event);
    void check_dram(const TransferIssued& event);

    Findings& findings_;
    Grid grid_;
    const ProgramLaunch& launch_;
    std::vector<bool> idle_;      // By core.
    uint32_t semaphore_ids_ = 0;  // Those that any core has.
};

}  // namespace tensim
