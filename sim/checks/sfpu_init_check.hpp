// Finds SFPU routines that run with no init, or with constants that another routine's init has loaded.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/machine/api.hpp"

namespace tensim {

class SfpuInitCheck {
public:
    SfpuInitCheck(Findings& findings, const Chip& chip) : findings_(findings), chip_(chip), cores_(chip.cores.size()) {}

    void on(const RoutineStarted& event);
    void on(const CallMade& event);
    [[nodiscard]] static bool cares_about(abi::Call id, Risc risc);

private:
    struct Call {
        Origin origin;
        abi::Call id;
        std::array<uint32_t, abi::kMaxArguments> arguments;
        sfpu::Constants sets;
    };

    struct Unit {
        bool prepared = false;  // By any init at all.
        std::optional<Call> last_init{};
        std::array<std::optional<Call>, sfpu::kConstantRegisters> setters{};
    };

    const ApiCall* own_init(abi::Call routine);
    bool suits(const RoutineStarted& event, const ApiCall& init, const Call& setter);
    void check(const Unit& unit, const RoutineStarted& event);
    void report(const RoutineStarted& event, std::string_view what, const std::optional<Call>& other);

    Findings& findings_;
    const Chip& chip_;
    std::vector<Unit> cores_;
    std::unordered_map<abi::Call, const ApiCall*> own_inits_;
    std::map<std::tuple<abi::Call, sfpu::Constants, unsigned long>, bool> verdicts_;
};

}  // namespace tensim
