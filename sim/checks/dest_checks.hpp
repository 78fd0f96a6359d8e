// The handshake for DEST: math works between acquire and commit, and pack between wait and release.
#pragma once

#include <optional>
#include <vector>

#include "sim/machine/chip.hpp"

namespace tensim {

class DestChecks {
public:
    DestChecks(Findings& findings, const Chip& chip) : findings_(findings), chip_(chip), cores_(chip.cores.size()) {}

    void on(const OrderingEdge& event);
    void on(const TileOpIssued& event);
    void on(const KernelEnded& event);

private:
    // The math thread's part, or the pack thread's.
    struct Side {
        bool holds = false;
        bool signalled = false;  // The kernel hands DEST over by a Tensix semaphore of its own.
        bool finished = false;
        uint64_t handed_on = 0;
        std::optional<Origin> last{};
        abi::Call last_call{};
    };

    struct Handshake {
        Side math;
        Side pack;
    };

    [[gnu::cold, gnu::noinline]] void report(const Origin& origin, bool of_math, const std::string& what,
                                             std::string_view help);

    Findings& findings_;
    const Chip& chip_;
    std::vector<Handshake> cores_;
};

}  // namespace tensim
