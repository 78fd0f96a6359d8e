// What the inits have left in the vector unit for the routines that follow.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "sim/sfpu/program_cache.hpp"

namespace tensim::sfpu {

class Setup {
public:
    // Which registers a routine overwrites is the card's compiler's choice, so any other routine disturbs a
    // preparation.
    enum class Readiness : uint8_t { Ready, RandomMoved, Disturbed, Missing };

    [[nodiscard]] const Constants& constants() const { return constants_; }

    [[nodiscard]] bool tracks_indices() const { return known_[kIndexTracking]; }

    // The step of address mode 6, in entries of `dst_reg`.
    [[nodiscard]] std::optional<uint32_t> stepping(Thread thread) const { return constants_[step_index(thread)]; }
    void set_stepping(Thread thread, uint32_t entries) { constants_[step_index(thread)] = entries; }

    // Returns how the program finds what it needs.
    Readiness apply(const Program& program) {
        Readiness readiness = apply_to_registers(program);
        if (!program.needs.empty() && program.needs != intact_) {
            readiness = std::max(readiness, was_prepared(program.needs) ? Readiness::Disturbed : Readiness::Missing);
        }
        for (size_t index = 0; index < constants_.size(); ++index) {
            constants_[index] = program.sets_constants[index] ? program.sets_constants[index] : constants_[index];
        }
        if (!program.prepares.empty()) {
            intact_ = program.prepares;
            if (!was_prepared(intact_)) {
                prepared_.push_back(intact_);
            }
        } else if (program.needs != intact_ && program.spared_preparation != intact_ && uses_registers(program)) {
            intact_ = {};
        }
        return readiness;
    }

private:
    // A constant is loaded through LREG 0.
    static bool uses_registers(const Program& program) {
        return !program.steps.empty() ||
               std::any_of(program.sets_constants.begin(), program.sets_constants.begin() + kConstantRegisters,
                           [](const auto& constant) { return constant.has_value(); });
    }

    Readiness apply_to_registers(const Program& program) {
        RegisterSet lost = program.recalled & ~known_;
        const bool never_kept = (lost & ~ever_kept_).any();
        RegisterSet survivors = program.spared;
        if (program.steps.empty() && program.prepares.empty()) {
            survivors |= ~RegisterSet().set(kIndexTracking);
        }
        survivors[kRandomState] = program.roundings == 0;
        known_ = (known_ & survivors) | program.kept;
        ever_kept_ |= program.kept;
        if (lost.none()) {
            return Readiness::Ready;
        }
        if (never_kept) {
            return Readiness::Missing;
        }
        return lost.reset(kRandomState).any() ? Readiness::Disturbed : Readiness::RandomMoved;
    }

    [[nodiscard]] bool was_prepared(std::string_view what) const {
        return std::find(prepared_.begin(), prepared_.end(), what) != prepared_.end();
    }

    Constants constants_{};
    RegisterSet known_;
    RegisterSet ever_kept_;
    std::string_view intact_;
    std::vector<std::string_view> prepared_;
};

}  // namespace tensim::sfpu
