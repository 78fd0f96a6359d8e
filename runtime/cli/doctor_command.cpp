#include "runtime/cli/doctor_command.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cli/run_command.hpp"
#include "runtime/compiler/toolchain.hpp"
#include "runtime/debug/clients.hpp"
#include "runtime/platform/installation.hpp"

namespace tensim {
namespace {

void say(std::string_view state, std::string_view subject, std::string_view detail, std::string_view help = {}) {
    fmt::print("{:<9}{:<17}{}\n", state, subject, printable(detail));
    if (!help.empty()) {
        fmt::print("{:<26}help: {}\n", "", printable(help));
    }
    (void)std::fflush(stdout);
}

// `check` returns what it found, or throws.
template <typename Check>
bool needed(std::string_view subject, std::string_view help, Check check) {
    try {
        say("ok", subject, check());
        return true;
    } catch (const Error& error) {
        say("missing", subject, error.what(), error.diagnostic().help.empty() ? help : error.diagnostic().help);
    } catch (const std::exception& error) {
        say("missing", subject, error.what(), help);
    }
    return false;
}

void optional(std::string_view subject, const std::optional<fs::path>& found, std::string_view use,
              std::string_view help) {
    found ? say("ok", subject, found->string()) : say("optional", subject, fmt::format("not found; {}", use), help);
}

std::optional<fs::path> package(const std::string& name) {
    const std::optional<platform::PythonPackage> found = platform::find_package(name);
    return found ? std::optional(found->folder) : std::nullopt;
}

std::optional<fs::path> card_or_ttsim() {
    const fs::path place = platform::environment("TT_METAL_SIMULATOR").value_or("/dev/tenstorrent");
    std::error_code ignored;
    return fs::exists(place, ignored) ? std::optional(place) : std::nullopt;
}

std::string run_a_kernel(Compiler& compiler) {
    Device device(compiler);
    const Tensor word = device.allocate({{1}, DataFormat::UInt32, Layout::RowMajor, MemoryKind::L1});
    const CoreCoord core = device.grid().core_at(word.paging.home_of(0).node.index);
    KernelSpec kernel{.cores = {{core, core}}, .common_runtime_args = {word.address, 6, 7}};
    kernel.source_code = R"(#include "api/dataflow/dataflow_api.h"
void kernel_main() {
    *reinterpret_cast<volatile uint32_t*>(get_common_arg_val<uint32_t>(0)) =
        get_common_arg_val<uint32_t>(1) * get_common_arg_val<uint32_t>(2);
}
)";
    const RunResult result = device.run({.kernels = {kernel}});
    uint32_t product = 0;
    device.read(word, [&](const Band& band) { product = band.bits_at(0); });
    if (!result.finished || product != 42) {
        throw Error(kind::kInternal, fmt::format("a kernel that multiplies 6 by 7 gave {}", product));
    }
    return "built, run and checked";
}

bool can_run_kernels() {
    Compiler compiler;
    const bool has_compiler = needed("kernel compiler", "run `pip install ziglang==0.15.2`", [&] {
        return Toolchain(BuildCache(compiler.cache_folder()), nullptr).describe();
    });
    const bool has_cache = needed("kernel cache", "set TENSIM_CACHE_DIR to a folder that you can write to", [&] {
        const ScratchFolder probe(BuildCache(compiler.cache_folder()).scratch());
        return compiler.cache_folder().string();
    });
    return has_compiler && has_cache &&
           needed("a test kernel", "kernels need Zig 0.15: run `pip install ziglang==0.15.2`, and unset TENSIM_CXX",
                  [&] { return run_a_kernel(compiler); });
}

}  // namespace

int doctor_command() {
    fmt::print("tensim " TENSIM_VERSION "\n");
    const bool ready = can_run_kernels();
    optional("Python package", package("tensim"), "it is `tensim.ttnn`",
             "run `pip install .` in tensim's checkout, with Python 3.10 or later");
    optional("pytest", package("pytest"), "it runs the test that `tensim new` writes", "run `pip install pytest`");
    optional("torch", package("torch"), "numpy arrays work without it", "run `pip install torch`");
    optional("gdb", debug::find_client(debug::Client::Gdb), "`tensim debug` starts it",
             "install gdb-multiarch; on a Mac, use `tensim debug --lldb`");
    optional("clangd", platform::find_program("clangd"), "it completes kernel code in an editor",
             "install clangd 19 or later, from your system's packages or with `pip install clangd`");
    optional("ttnn", package("ttnn"), "`--backend ttnn` and `tensim compare` need it",
             "run `pip install ttnn torch`, or set TENSIM_PYTHON to a Python that has them");
    optional("card or ttsim", card_or_ttsim(), "ttnn needs one",
             "install a card's driver, or set TT_METAL_SIMULATOR to the library of github.com/tenstorrent/ttsim");
    optional("TT_METAL_HOME", tt_metal_home(), "kernels that include ttnn's own headers need it",
             "set it to the folder of the ttnn package, or to a checkout of tt-metal");
    fmt::print("{}\n", ready ? "Ready to run kernels." : "Kernels cannot run until what is missing is there.");
    return ready ? kExitPassed : kExitRefused;
}

}  // namespace tensim
