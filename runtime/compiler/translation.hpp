// One kernel, compiled to an object file. It is read as a kernel of ttnn 0.81.1 if it can be, and otherwise as one of
// an older release, so that the older names cost a current kernel no time and cannot clash with its own.
#pragma once

#include <filesystem>
#include <vector>

#include "runtime/compiler/kernel_settings.hpp"
#include "runtime/compiler/older_uses.hpp"
#include "runtime/compiler/sources.hpp"
#include "runtime/compiler/toolchain.hpp"

namespace tensim {

class Translation {
public:
    // Runs the compiler, with its files in `folder`.
    Translation(const BuildRequest& request, const Toolchain& toolchain, std::filesystem::path folder);

    [[nodiscard]] const Sources& sources() const { return chosen_.sources; }
    [[nodiscard]] bool is_older() const { return chosen_.older; }
    [[nodiscard]] const std::vector<OlderUse>& older_uses() const { return chosen_.uses; }

    // Throws `Error` if the kernel is refused.
    [[nodiscard]] std::filesystem::path accepted_object() const;

private:
    struct Attempt {
        bool older = false;
        platform::ProcessResult result{};
        Sources sources{};
        std::vector<OlderUse> uses{};

        [[nodiscard]] bool succeeded() const { return result.end == platform::ProcessResult::End::Succeeded; }
        [[nodiscard]] bool uses_removed_names() const;
    };

    [[nodiscard]] Command command() const;
    [[nodiscard]] Attempt attempt(bool older) const;
    [[nodiscard]] bool may_be_older() const;
    void hold_to_the_card() const;

    const BuildRequest& request_;
    const Toolchain& toolchain_;
    std::filesystem::path folder_;
    Attempt chosen_;
};

}  // namespace tensim
