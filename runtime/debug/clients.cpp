#include "runtime/debug/clients.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/text.hpp"
#include "runtime/debug/commands.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim::debug {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kMostArguments = 7;

// A read of memory is the only way to make gdb say which thread is selected.
constexpr std::string_view kGdbSettings = R"(set breakpoint always-inserted on
set print thread-events off
set remotetimeout 600
set filename-display basename
define target hookpost-remote
  set scheduler-locking step
end
define hook-monitor
  set $tensim_probe = *(volatile char *)0 + 0
end
)";

std::string path_in_script(const fs::path& path) {
    const std::string text = path.string();
    if (text.find_first_of("\"\\`\t\n") != std::string::npos || printable(text) != text) {
        throw Error(kind::kEnvironment, fmt::format("a debugger's script cannot name {}", in_quotes(text)),
                    "set TENSIM_CACHE_DIR to a folder with no quote, backslash or control character in its name");
    }
    return fmt::format("\"{}\"", text);
}

// gdb cannot pass on "the rest of the arguments", so there is a branch for each count.
std::string definition_of(const Command& command) {
    std::string text = fmt::format("define {}\n", command.name);
    std::string words;
    std::string values;
    for (unsigned count = 0; count <= kMostArguments; ++count) {
        text += fmt::format("  if $argc == {}\n    {}\n  end\n", count,
                            values.empty() ? fmt::format("monitor {}{}", command.name, words)
                                           : fmt::format("eval \"monitor {}{}\"{}", command.name, words, values));
        const bool evaluated = (command.expressions >> count & 1) != 0;
        words += evaluated ? " %u" : fmt::format(" $arg{}", count);
        values += evaluated ? fmt::format(", (unsigned)($arg{})", count) : "";
    }
    text += fmt::format("  if $argc > {}\n    echo error: too many arguments\\n\n  end\n", kMostArguments);
    if (command.name == "focus") {
        text += fmt::format("  if $argc > 0\n    monitor {}\n    continue\n  end\n", kSwitchCommand);
    }
    return text +
           fmt::format("end\ndocument {0}\n{1}.\nUsage: {0} {2}\nend\n", command.name, command.help, command.arguments);
}

std::string gdb_script(const std::vector<fs::path>& elfs, const std::vector<fs::path>& system_folders) {
    // The pipe drops a line of chatter for each file.
    std::string text = "set confirm off\n" + std::string(kGdbSettings) + "define tensim-load\n";
    for (const fs::path& elf : elfs) {
        text += fmt::format("{} {}\n", elf == elfs.front() ? "file" : "add-symbol-file", path_in_script(elf));
    }
    // `step` should stay in the user's code. A `*` does not cross folders.
    for (const fs::path& folder : system_folders) {
        for (const char* below : {"*", "*/*", "*/*/*", "*/*/*/*", "*/*/*/*/*", "*/*/*/*/*/*"}) {
            text += fmt::format("skip -gfile {}\n", path_in_script(folder / below));
        }
    }
    text += "end\npipe tensim-load | cat >/dev/null\n";
    for (const Command& command : commands()) {
        text += command.name == "help" ? "" : definition_of(command);
    }
    return text;
}

// lldb would keep what it has read for one thread, and show it for another.
std::string lldb_script(const std::vector<fs::path>& elfs) {
    std::string text =
        "settings set target.process.disable-memory-cache true\n"
        "settings set plugin.process.gdb-remote.packet-timeout 600\n"
        "command regex monitor 's/(.*)/process plugin packet monitor %1/'\n";
    for (const fs::path& elf : elfs) {
        text += fmt::format("target {} {}\n", elf == elfs.front() ? "create" : "modules add", path_in_script(elf));
        text += fmt::format("target modules load --slide 0 --file {}\n", path_in_script(elf));
    }
    return text;
}

}  // namespace

std::string script_for(Client client, std::span<const BuiltProgram> programs) {
    std::vector<fs::path> elfs;
    for (const BuiltProgram& program : programs) {
        for (const KernelBuilds& builds : program.builds) {
            for (const std::optional<BuiltKernel>& built : builds) {
                if (built && std::ranges::count(elfs, built->elf) == 0) {
                    elfs.push_back(built->elf);
                }
            }
        }
    }
    return client == Client::Gdb ? gdb_script(elfs, programs.front().system_folders) : lldb_script(elfs);
}

std::optional<fs::path> find_client(Client client) {
    if (const auto chosen = platform::environment(client == Client::Gdb ? "TENSIM_GDB" : "TENSIM_LLDB")) {
        return platform::find_program(*chosen);
    }
    const std::string_view names =
        client == Client::Gdb ? "gdb-multiarch riscv32-unknown-elf-gdb riscv64-unknown-elf-gdb riscv64-elf-gdb gdb"
                              : "lldb-22 lldb-21 lldb-20 lldb-19 lldb";
    for (const std::string_view name : split(names, " ")) {
        if (std::optional<fs::path> program = platform::find_program(std::string(name))) {
            return program;
        }
    }
    return std::nullopt;
}

std::vector<std::string> command_for(Client client, const fs::path& script, uint16_t port) {
    const std::string program = find_client(client).value_or(client == Client::Gdb ? "gdb-multiarch" : "lldb").string();
    if (client == Client::Gdb) {
        return {program, "-q", "-x", script.string(), "-ex", fmt::format("target remote 127.0.0.1:{}", port)};
    }
    return {program, "-S", script.string(), "-o", fmt::format("gdb-remote 127.0.0.1:{}", port)};
}

std::string quoted_for_shell(std::span<const std::string> command) {
    const auto is_plain = [](char c) { return is_identifier_char(c) || c == '-' || c == '.' || c == '/'; };
    std::string line;
    for (const std::string& word : command) {
        std::string inner;
        for (const char c : word) {
            inner += c == '\'' ? "'\\''" : std::string(1, c);
        }
        line += (line.empty() ? "" : " ") +
                (!word.empty() && std::ranges::all_of(word, is_plain) ? word : "'" + inner + "'");
    }
    return line;
}

}  // namespace tensim::debug
