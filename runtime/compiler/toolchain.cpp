#include "runtime/compiler/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/device_files.hpp"
#include "runtime/platform/installation.hpp"

namespace tensim {
namespace {

using End = platform::ProcessResult::End;

constexpr std::chrono::seconds kTimeLimit{120};
constexpr std::string_view kHowToInstall =
    "run `pip install ziglang==0.15.2`, or set TENSIM_CXX to a `zig` of that version";

// Clang uses Zaamo only as part of A. Plain POSIX leaves names such as `y0` and `index` to the kernel.
// The floating-point flags are the card's, and change bits. The last lines keep endless loops and accesses to address
// 0, as GCC does, and keep each call and access at its own source line.
constexpr std::string_view kFlags =
    "--target=riscv32-unknown-elf -march=rv32ima_zba_zbb -mabi=ilp32 -std=gnu++20 -nostdinc "
    "-fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit -ffunction-sections -fdata-sections "
    "-freciprocal-math -fno-math-errno -fno-trapping-math -ffp-contract=off "
    "-Wno-unknown-warning-option -Wno-missing-template-arg-list-after-template-kw "
    "-D_POSIX_C_SOURCE=200809L -D_LIBCPP_VERBOSE_ABORT(...)=__builtin_trap() "
    "-D_LIBCPP_HAS_THREADS=0 -D_LIBCPP_HAS_MUSL_LIBC=1 "
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE "
    "-D_LIBCPP_ABI_VERSION=1 -D_LIBCPP_ABI_NAMESPACE=__1 -D_LIBCPP_HAS_LOCALIZATION=0 -D_LIBCPP_HAS_WIDE_CHARACTERS=0 "
    "-D_LIBCPP_PSTL_BACKEND_SERIAL "
    "-fno-color-diagnostics -ferror-limit=10 -Werror=return-type -Wno-c++11-narrowing -Wno-deprecated-volatile "
    "-fno-finite-loops -fno-delete-null-pointer-checks -fno-optimize-sibling-calls -mllvm -trap-unreachable "
    "-mllvm -simplifycfg-hoist-common=false -mllvm -simplifycfg-sink-common=false -mllvm -enable-tail-merge=false";

// See kernels/startup/soft_float.cpp.
constexpr std::string_view kWrapped =
    "__addsf3 __subsf3 __mulsf3 __divsf3 __adddf3 __subdf3 __muldf3 __divdf3 __extendsfdf2 __truncdfsf2";

// Cases that run at once would each build the same parts.
std::mutex shared_parts;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

Command operator+(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

bool is_zig(const fs::path& program) { return program.filename() == "zig"; }

std::optional<fs::path> chosen_compiler() {
    const std::optional<std::string> name = platform::environment("TENSIM_CXX");
    if (!name) {
        return std::nullopt;
    }
    if (std::optional<fs::path> program = platform::find_program(*name)) {
        return program;
    }
    throw Error(kind::kEnvironment, fmt::format("TENSIM_CXX is {}, which is not a program", *name),
                "name a `zig` or a clang, with no arguments");
}

std::optional<fs::path> zig_in(const std::optional<fs::path>& package) {
    return package ? platform::find_program((*package / "zig").string()) : std::nullopt;
}

fs::path find_zig(const std::optional<fs::path>& chosen) {
    if (chosen && is_zig(*chosen)) {
        return fs::canonical(*chosen);
    }
    std::optional<fs::path> program = platform::find_program(TENSIM_DEFAULT_ZIG);
    if (!program) {
        program = zig_in(platform::package_beside("ziglang"));
    }
    if (!program) {
        const std::optional<platform::PythonPackage> package = platform::find_package("ziglang");
        program = package ? zig_in(package->folder) : platform::find_program("zig");
    }
    if (program) {
        return fs::canonical(*program);
    }
    throw Error(kind::kEnvironment, "the kernel compiler, Zig, was not found", std::string(kHowToInstall));
}

// Zig's own archives keep `lib` beside the program, and package managers move it to lib/zig.
fs::path find_zig_lib(const fs::path& zig) {
    for (const fs::path& folder : {zig.parent_path() / "lib", zig.parent_path().parent_path() / "lib" / "zig"}) {
        if (fs::exists(folder / "libcxx" / "include")) {
            return folder;
        }
    }
    throw Error(kind::kEnvironment, fmt::format("{} has no `lib` folder with the C++ headers", zig.string()),
                std::string(kHowToInstall));
}

// Cheaper than starting the program to ask for its version.
std::string stamp_of(const fs::path& program) {
    return fmt::format("{} {} {}", program.string(), fs::file_size(program),
                       static_cast<int64_t>(fs::last_write_time(program).time_since_epoch().count()));
}

}  // namespace

Toolchain::Toolchain(BuildCache cache, const std::atomic<bool>* cancel)
    : cache_(std::move(cache)), cancel_(cancel), device_folder_(cache_.folder() / "device" / device_files_hash()) {
    const std::optional<fs::path> chosen = chosen_compiler();
    zig_ = find_zig(chosen);
    zig_lib_ = find_zig_lib(zig_);
    compiler_ = chosen && !is_zig(*chosen) ? Command{chosen->string()} : Command{zig_.string(), "clang"};
    identity_ = hash_of(compiler_command({stamp_of(zig_), stamp_of(compiler_.front()), std::string(kWrapped)}));
}

Command Toolchain::compiler_command(const Command& arguments) const {
    Command command = compiler_;
    for (const std::string_view flag : split(kFlags, " ")) {
        command.emplace_back(flag);
    }
    for (const char* folder :
         {"libcxx/include", "libc/include/riscv32-linux-musl", "libc/include/generic-musl", "include"}) {
        command.insert(command.end(), {"-isystem", (zig_lib_ / folder).string()});
    }
    return command + Command{"-I", include_folder().string()} + arguments;
}

Command Toolchain::editor_command(const Command& arguments) const {
    install_device_files(device_folder_);
    Command command =
        compiler_command(Command{"-include", (include_folder() / "tensim" / "standard.h").string()} + arguments);
    command.erase(command.begin(), command.begin() + std::ssize(compiler_));
    // An old clangd finds errors in the standard headers, and would give up before the kernel.
    return Command{"clang++"} + command + Command{"-ferror-limit=0"};
}

std::string Toolchain::describe() const {
    const std::string version = run({zig_.string(), "version"}).output;
    if (!version.starts_with("0.15.")) {
        throw Error(kind::kEnvironment,
                    fmt::format("{} is not Zig 0.15: its version is {}", zig_.string(),
                                in_quotes(version.substr(0, version.find('\n')))),
                    std::string(kHowToInstall));
    }
    return fmt::format("{}, with Zig {}", compiler_.front(), split(version, "\n").front());
}

platform::ProcessResult Toolchain::run(const Command& command) const {
    platform::ProcessResult result;
    try {
        result = platform::run_process(command, kTimeLimit, cancel_);
    } catch (const std::system_error& error) {
        throw Error(kind::kEnvironment, fmt::format("cannot start {}: {}", command.front(), error.code().message()));
    }
    if (result.end == End::Cancelled) {
        throw Error(kind::kInterrupted, "interrupted while kernels were being compiled");
    }
    if (result.end == End::TimedOut) {
        result.output += fmt::format("error: the compiler was stopped after the limit of {} s\n", kTimeLimit.count());
    }
    return result;
}

template <typename MakeCommand>
fs::path Toolchain::shared_part(const std::string& name, MakeCommand command) const {
    const std::lock_guard lock(shared_parts);
    const std::string key = hash_of(Command{identity_, name});
    if (const std::optional<Artifact> found = cache_.find(key)) {
        return found->path;
    }
    const ScratchFolder scratch(cache_.scratch());
    const fs::path built = scratch.path() / name;
    if (const platform::ProcessResult result = run(command(built)); result.end != End::Succeeded) {
        throw Error(kind::kEnvironment,
                    fmt::format("{} cannot build tensim's own {}:\n{}", command(built).front(), name, result.output),
                    "kernels need Zig 0.15, and TENSIM_CXX may name that or a clang of version 19 or later");
    }
    const Artifact kept = cache_.keep({built});
    cache_.remember(key, kept, {});
    return kept.path;
}

fs::path Toolchain::shared_object(const fs::path& source, const Command& flags) const {
    return shared_part(source.stem().string() + ".o", [&](const fs::path& out) {
        return compiler_command(flags + Command{"-O2", "-c", source.string(), "-o", out.string()});
    });
}

void Toolchain::prepare() {
    install_device_files(device_folder_);
    precompiled_header_ = shared_part("standard.pch", [&](const fs::path& out) {
        return compiler_command({"-O2", "-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates", "-x",
                                 "c++-header", (include_folder() / "tensim" / "standard.h").string(), "-o",
                                 out.string()});
    });
    start_object_ = shared_object(device_folder_ / "startup" / "start.cpp", {"-fno-builtin"});
}

platform::ProcessResult Toolchain::compile(const Command& arguments, bool older) const {
    // These flags change predefined macros, and then clang refuses the precompiled header.
    const bool unusual = std::any_of(arguments.begin(), arguments.end(), [](const std::string& flag) {
        return flag == "-Os" || flag == "-Oz" || flag == "-fno-inline";
    });
    const Command standard = unusual ? Command{"-include", (include_folder() / "tensim" / "standard.h").string()}
                                     : Command{"-include-pch", precompiled_header_.string()};
    Command command = compiler_command(standard + arguments);
    if (older) {  // An old path is looked for last, so that it never hides a header of the user's.
        command.insert(command.begin() + std::ssize(compiler_),
                       {"-DTENSIM_OLDER", "-I", (device_folder_ / "older").string()});
        command.insert(command.end(), {"-I", (device_folder_ / "moved").string()});
    }
    return run(command);
}

// Soft floats, 64-bit division and `std::sort`.
const Command& Toolchain::arithmetic_library() {
    const std::lock_guard lock(library_mutex_);
    if (!library_.empty()) {
        return library_;
    }
    const fs::path runtime = shared_part("libcompiler_rt.a", [&](const fs::path& out) {
        const std::string scratch = out.parent_path().string();
        return Command{zig_.string(),
                       "build-lib",
                       "-target",
                       "riscv32-freestanding-none",
                       "-mcpu=generic_rv32+m+zba+zbb+zaamo",
                       "-OReleaseFast",
                       "-ffunction-sections",
                       "-fdata-sections",
                       "-fstrip",
                       "-fno-builtin",
                       (zig_lib_ / "compiler_rt.zig").string(),
                       "--cache-dir",
                       scratch,
                       "--global-cache-dir",
                       scratch,
                       "-femit-bin=" + out.string()};
    });
    Command library{
        shared_object(device_folder_ / "startup" / "soft_float.cpp", {}).string(),
        shared_object(zig_lib_ / "libcxx" / "src" / "algorithm.cpp", {"-D_LIBCPP_BUILDING_LIBRARY"}).string(),
        runtime.string()};
    for (const std::string_view routine : split(kWrapped, " ")) {
        library.push_back(fmt::format("--wrap={}", routine));
    }
    library_ = std::move(library);
    return library_;
}

platform::ProcessResult Toolchain::link(const Command& arguments) {
    const Command command = Command{zig_.string(),         "ld.lld",
                                    "--gc-sections",       "--nmagic",
                                    "--threads=1",         "--color-diagnostics=never",
                                    start_object_.string()} +
                            arguments + Command{"-T", (device_folder_ / "startup" / "kernel.ld").string()};
    // Most kernels need no library, and building it takes seconds.
    platform::ProcessResult result = run(command);
    return result.output.find("undefined symbol") == std::string::npos ? result : run(command + arithmetic_library());
}

}  // namespace tensim
