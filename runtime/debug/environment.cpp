// TENSIM_DEBUG, which sends the launches of a Python or C++ host through a debugger.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/debug/session.hpp"
#include "runtime/debug/words.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim::debug {
namespace {

struct Setting {
    SessionOptions session;
    std::optional<std::string> kernel;
};

Setting setting_of(std::string text) {
    std::ranges::replace(text, '=', ' ');
    Words words(text);
    Setting setting;
    while (!words.empty()) {
        const std::string word = lower_case(words.word(""));
        if (word == "--core") {
            setting.session.core = core_of(words.word("a core"));
        } else if (word == "--listen") {
            setting.session.port = static_cast<uint16_t>(words.number("a port", 1 << 16));
        } else if (word == "--script") {
            setting.session.script = words.word("a file");
        } else if (word == "--kernel") {
            setting.kernel = words.word("the name of a kernel's file");
        } else if (word == "--optimised" || word == "--optimized") {
            setting.session.optimised = true;
        } else if (word == "--lldb") {
            setting.session.client = Client::Lldb;
        } else if (word != "1") {
            throw BadInput("",
                           fmt::format("expected 1, or any of --core X,Y, --listen PORT, --script FILE, --kernel NAME, "
                                       "--optimised and --lldb; found {}",
                                       in_quotes(word)));
        }
    }
    return setting;
}

}  // namespace

RunResult run_or_debug(Device& device, const Program& program, const RunOptions& options) {
    const std::string text = platform::environment("TENSIM_DEBUG").value_or("0");
    if (text == "0") {
        return device.run(program, options);
    }
    const Setting setting = at_key("TENSIM_DEBUG", [&] { return setting_of(text); });
    const bool chosen = std::ranges::any_of(program.kernels, [&](const KernelSpec& kernel) {
        return (!setting.kernel || kernel.source.filename() == std::filesystem::path(*setting.kernel).filename()) &&
               (!setting.session.core || contains(kernel.cores, *setting.session.core));
    });
    if (!chosen) {
        fmt::print(stderr, "tensim: TENSIM_DEBUG chooses no kernel of this launch, so it is not debugged\n");
        return device.run(program, options);
    }
    if (options.timing_only) {
        throw BadInput("TENSIM_DEBUG", "a timing-only run computes no values, so it cannot be debugged");
    }
    Session session(setting.session, device, {&program, 1}, options);
    RunResult result = session.run_next();
    session.finish(result.finished ? 0 : 1);
    return result;
}

}  // namespace tensim::debug
