// The rules that a tile call must keep: its init, its formats and its DEST slot.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/machine/chip.hpp"

namespace tensim {

namespace kind {
inline constexpr std::string_view kDestIndex = "dest-index";
}  // namespace kind

class ComputeChecks {
public:
    ComputeChecks(Findings& findings, const Chip& chip) : findings_(findings), chip_(chip), cores_(chip.cores.size()) {}

    void on(const UnitProgrammed& event);
    void on(const ProgramStarted& event);
    void on(const TileOpIssued& event);
    void on(const CallMade& event);
    [[nodiscard]] static bool cares_about(abi::Call call, Risc risc);

private:
    // The call that gave a unit its format.
    struct Setting {
        std::optional<TileFormat> format{};
        Origin origin{};
        abi::Call call{};
    };

    struct Units {
        std::array<std::optional<UnitProgrammed>, 3> inits{};  // By compute thread.
        std::array<Setting, 2> unpackers{};
        Setting packer{};
    };

    std::optional<UnitProgrammed>& init_of(const Origin& origin);
    [[gnu::cold, gnu::noinline]] void report_format(const TileOpIssued& event, const CbOperand& cb);

    Findings& findings_;
    const Chip& chip_;
    std::vector<Units> cores_;
};

}  // namespace tensim
