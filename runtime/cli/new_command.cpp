#include "runtime/cli/new_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "runtime/base/files.hpp"
#include "runtime/base/host_files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/device/placement.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/tensor/npy.hpp"

namespace tensim {
namespace {

std::string test_name(const fs::path& folder) {
    std::string name = folder.filename().string();
    std::ranges::replace_if(name, std::not_fn(is_identifier_char), '_');
    return fmt::format("test_{}.py", name);
}

void write_sources(const fs::path& folder) {
    for (const char* name : {"reader.cpp", "compute.cpp", "writer.cpp", "launch.json"}) {
        write_file(folder / name, {host_file(fmt::format("cli/starter/{}.in", name))});
    }
    write_file(folder / test_name(folder), {host_file("cli/starter/test.py.in")});
    write_file(folder / ".vscode" / "launch.json", {host_file("cli/starter/vscode.json.in")});
    write_file(folder / ".gitignore", {"/compile_commands.json\n/.tensim/\n/.cache/\n__pycache__/\n"});
}

// Whole numbers below 256 are exact in bfloat16, so the sums need no model.
void write_data(const LaunchFile& file) {
    for (const LaunchTensor& tensor : file.tensors) {
        const Paging& paging = tensor.tensor.paging;
        std::vector<uint8_t> bytes;
        for (uint32_t i = 0; i < paging.elements(); ++i) {
            const uint32_t value = (tensor.name != "b" ? i % 101 : 0) + (tensor.name != "a" ? i / 101 : 0);
            const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
            bytes.insert(bytes.end(), {static_cast<uint8_t>(bits >> 16), static_cast<uint8_t>(bits >> 24)});
        }
        save_npy(tensor.data.value_or(tensor.expect.value_or("")), paging.spec().format, paging.spec().shape, bytes);
    }
}

// Each kernel is read as it is built: for its own processor, and with the launch's arguments and formats.
void write_clangd_flags(const fs::path& folder, const Program& program, Compiler& compiler) {
    const Placement placement = place_program(program, Grid{}, {});
    nlohmann::ordered_json commands = nlohmann::ordered_json::array();
    for (uint32_t index = 0; index < program.kernels.size(); ++index) {
        const fs::path& source = program.kernels[index].source;
        const BuildRequest request{&program.kernels[index], placement.kernel_formats[index].get(), Grid{}, index};
        const fs::path settings = folder / ".tensim" / (source.stem().string() + ".h");
        write_file(settings, {settings_header(request)});
        commands.push_back({{"directory", folder.string()},
                            {"file", source.string()},
                            {"arguments", compiler.editor_command(request, settings)}});
    }
    write_file(folder / "compile_commands.json", {commands.dump(2), "\n"});
}

void write_project(const fs::path& folder) {
    write_sources(folder);
    Compiler compiler;
    Device device(compiler);
    const LaunchFile file = parse_launch_file(host_file("cli/starter/launch.json.in"), folder, device);
    write_data(file);
    write_clangd_flags(folder, file.programs.front(), compiler);
}

}  // namespace

void new_command(const fs::path& folder) {
    std::error_code error;
    const bool existed = fs::exists(fs::symlink_status(folder, error));
    if (existed && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
        throw BadInput("NAME", fmt::format("{} exists already, and is not an empty folder", folder.string()));
    }
    if (fs::create_directories(folder, error); error) {
        throw BadInput("NAME", fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
    }
    const fs::path whole = fs::canonical(folder);
    try {
        write_project(whole);
    } catch (...) {
        for (const fs::directory_entry& entry : fs::directory_iterator(whole, error)) {
            fs::remove_all(entry, error);
        }
        if (!existed) {
            fs::remove(whole, error);
        }
        throw;
    }
    fmt::print("{}", printable(fmt::format("Wrote {}: reader.cpp, compute.cpp, writer.cpp, launch.json, {} and "
                                           "compile_commands.json.\nIn that folder, run `tensim run .` or `pytest`.\n",
                                           folder.string(), test_name(whole))));
}

}  // namespace tensim
