// The compiler and linker for RV32, and the parts that every kernel shares. All come from Zig's distribution.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "runtime/compiler/cache.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {

using Command = std::vector<std::string>;

// Its functions may be called from several threads. They throw `Error` if a tool cannot be used.
class Toolchain {
public:
    Toolchain(BuildCache cache, const std::atomic<bool>* cancel);

    // Changes whenever the tools, their flags or our own device files do.
    [[nodiscard]] const std::string& identity() const { return identity_; }

    [[nodiscard]] std::filesystem::path include_folder() const { return device_folder_ / "include"; }

    // Where code lies that is not the user's.
    [[nodiscard]] std::vector<std::filesystem::path> system_folders() const {
        return {device_folder_, zig_lib_, cache_.scratch()};
    }

    // Makes the precompiled header and the start-up code. Call it before `compile` and `link`.
    void prepare();

    // With `older`, the spellings of older releases lie over the current headers.
    [[nodiscard]] platform::ProcessResult compile(const Command& arguments, bool older) const;
    platform::ProcessResult link(const Command& arguments);

    // The same as `compile`, for a clang of any version. The headers are then in place.
    [[nodiscard]] Command editor_command(const Command& arguments) const;

    // The compiler and its version, which must be one that is known to work.
    [[nodiscard]] std::string describe() const;

private:
    [[nodiscard]] platform::ProcessResult run(const Command& command) const;
    [[nodiscard]] Command compiler_command(const Command& arguments) const;

    // `command` gets the path to build, in a scratch folder.
    template <typename MakeCommand>
    std::filesystem::path shared_part(const std::string& name, MakeCommand command) const;
    std::filesystem::path shared_object(const std::filesystem::path& source, const Command& flags) const;
    const Command& arithmetic_library();

    BuildCache cache_;
    const std::atomic<bool>* cancel_;
    std::filesystem::path zig_;
    std::filesystem::path zig_lib_;
    std::filesystem::path device_folder_;
    Command compiler_;
    std::string identity_;
    std::filesystem::path precompiled_header_;
    std::filesystem::path start_object_;
    std::mutex library_mutex_;
    Command library_;
};

}  // namespace tensim
