// How gdb and lldb are started: their commands, and the scripts that load the symbols.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "runtime/device/device.hpp"

namespace tensim::debug {

enum class Client : uint8_t { Gdb, Lldb };

// After `focus`, the script sends this and resumes. The stop that comes at once moves gdb to a thread in focus.
inline constexpr std::string_view kSwitchCommand = "switch-thread";

// Throws `Error` for a path that a script cannot hold.
std::string script_for(Client client, std::span<const BuiltProgram> programs);

// TENSIM_GDB or TENSIM_LLDB, or else the first of the usual names on PATH.
std::optional<std::filesystem::path> find_client(Client client);
std::vector<std::string> command_for(Client client, const std::filesystem::path& script, uint16_t port);

// As it would be typed in a shell.
std::string quoted_for_shell(std::span<const std::string> command);

}  // namespace tensim::debug
