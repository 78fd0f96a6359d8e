#include "runtime/metalium/program_state.hpp"

#include <fmt/format.h>

namespace tensim::metalium {
namespace {

KernelSpec describe_kernel(const KernelState& kernel) {
    KernelSpec spec = kernel.spec;
    spec.common_runtime_args = kernel.common;
    for (const metal::CoreCoord& core : metal::corerange_to_cores(kernel.cores)) {
        CoreArgs args{core_of(core)};
        if (const auto words = kernel.words.find(core); words != kernel.words.end()) {
            args.words = words->second;
        }
        if (const auto named = kernel.named.find(core); named != kernel.named.end()) {
            args.named = named->second;
        }
        if (!args.words.empty() || !args.named.empty()) {
            spec.runtime_args.push_back(std::move(args));
        }
    }
    return spec;
}

CbSpec describe_cb(std::string_view call, const CbState& cb) {
    const metal::CircularBufferConfig& config = cb.config;
    CbSpec spec{core_set_of(cb.cores), config.total_size()};
    for (const uint8_t index : std::set(config.buffer_indices().begin(), config.buffer_indices().end())) {
        const std::optional<tt::DataFormat> format = config.data_formats()[index];
        const std::optional<uint32_t> page_size = config.page_sizes()[index];
        if (!format || !page_size) {
            refuse(call, fmt::format("CB {} has been given no {}", index, format ? "page size" : "data format"));
        }
        const auto [height, width] = config.tiles()[index].value_or(metal::Tile()).get_tile_shape();
        spec.formats.push_back({index, {format_of(call, *format), {height, width}}, *page_size});
    }
    if (const std::optional<uint32_t> address = config.globally_allocated_address()) {
        spec.tensor = L1Region{L1Addr{*address}, config.max_size()};
    }
    return spec;
}

}  // namespace

// What has no cores is left out, as the second group of an even split of work often is.
Program ProgramState::describe(std::string_view call) const {
    if (awaits_arguments) {
        refuse(call, "its kernels need arguments, and SetProgramRunArgs has not been called");
    }
    Program program;
    for (const KernelState& kernel : kernels) {
        if (!kernel.cores.empty()) {
            program.kernels.push_back(describe_kernel(kernel));
        }
    }
    for (const CbState& cb : cbs) {
        if (!cb.cores.empty()) {
            program.cbs.push_back(describe_cb(call, cb));
        }
    }
    for (const auto& [id, cores, initial] : semaphores) {
        if (!cores.empty()) {
            program.semaphores.push_back({id, core_set_of(cores), initial});
        }
    }
    return program;
}

}  // namespace tensim::metalium
