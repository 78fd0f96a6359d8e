// Kernels, semaphores, arguments and launching.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/metalium/program_state.hpp"
#include "runtime/platform/platform.hpp"
#include "tensim/metalium/descriptors.hpp"

namespace tt::tt_metal {
namespace {

namespace fs = std::filesystem;
namespace p150 = tensim::p150;
using tensim::metalium::AnyCores;
using tensim::metalium::KernelState;
using tensim::metalium::refuse;
using tensim::metalium::set_of;

using AnyConfig = std::variant<DataMovementConfig, ComputeConfig>;

fs::path find_kernel(const fs::path& file) {
    std::vector<std::string> folders{fs::current_path()};
    for (const char* variable : {"TT_METAL_KERNEL_PATH", "TT_METAL_RUNTIME_ROOT", "TT_METAL_HOME"}) {
        if (const std::optional<std::string> folder = tensim::platform::environment(variable)) {
            folders.push_back(*folder);
        }
    }
    for (const std::string& folder : folders) {
        if (std::error_code ignored; fs::exists(folder / file, ignored)) {
            return fs::absolute(folder / file);
        }
    }
    refuse("CreateKernel", file.is_absolute()
                               ? fmt::format("{} does not exist", file.string())
                               : fmt::format("{} is not in {}; TT_METAL_KERNEL_PATH may name another folder",
                                             file.string(), fmt::join(folders, " or ")));
}

tensim::DataMovementConfig settings_of(const DataMovementConfig& config) {
    return {static_cast<tensim::Risc>(config.processor), config.noc, static_cast<tensim::NocMode>(config.noc_mode)};
}

tensim::ComputeConfig settings_of(const ComputeConfig& config) {
    using enum MathFidelity;
    if (config.math_fidelity != LoFi && (config.math_fidelity < HiFi2 || config.math_fidelity > HiFi4)) {
        refuse("CreateKernel", fmt::format("{} is not a math fidelity", config.math_fidelity));
    }
    tensim::ComputeConfig settings{static_cast<tensim::MathFidelity>(config.math_fidelity), config.math_approx_mode,
                                   config.fp32_dest_acc_en, config.dst_full_sync_en, config.bfp8_pack_precise};
    for (size_t cb = 0; cb < std::min<size_t>(config.unpack_to_dest_mode.size(), p150::kCbCount); ++cb) {
        settings.unpack_to_dest_fp32 |= uint64_t{config.unpack_to_dest_mode[cb] == UnpackToDestMode::UnpackToDestFp32}
                                        << cb;
    }
    return settings;
}

template <typename Config>
void configure(tensim::KernelSpec& spec, const Config& config) {
    spec.config = settings_of(config);
    spec.compile_time_args = config.compile_args;
    spec.defines.assign(config.defines.begin(), config.defines.end());
    spec.named_compile_time_args.assign(config.named_compile_args.begin(), config.named_compile_args.end());
    std::ranges::sort(spec.named_compile_time_args);
    if (config.opt_level > KernelBuildOptLevel::Ofast) {
        refuse("CreateKernel", "opt_level is none of the levels");
    }
    if (config.opt_level != Config{}.opt_level) {
        spec.opt_level = static_cast<tensim::OptLevel>(config.opt_level);
    }
    for (const fs::path& folder : config.compiler_include_paths) {
        spec.include_paths.push_back(fs::absolute(folder));
    }
}

KernelHandle add_kernel(Program& program, tensim::KernelSpec spec, const AnyCores& cores, const AnyConfig& config) {
    KernelState kernel{std::move(spec), set_of(cores)};
    kernel.spec.cores = tensim::metalium::core_set_of(kernel.cores);
    std::visit([&](const auto& given) { configure(kernel.spec, given); }, config);
    if (!kernel.cores.empty()) {
        const CoreCoord last = kernel.cores.bounding_box().end_coord;
        if (last.x >= tensim::Grid::kMaxWidth || last.y >= tensim::Grid::kMaxHeight) {
            refuse("CreateKernel", fmt::format("{} reaches outside the grid", kernel.cores));
        }
        kernel.views.assign(last.x + 1, std::vector<RuntimeArgsData>(last.y + 1));
    }
    program.state().kernels.push_back(std::move(kernel));
    return static_cast<KernelHandle>(program.state().kernels.size() - 1);
}

KernelState& kernel_of(std::string_view call, const Program& program, KernelHandle kernel) {
    if (kernel >= program.state().kernels.size()) {
        refuse(call, fmt::format("the program has no kernel {}", kernel));
    }
    return program.state().kernels[kernel];
}

// As in tt-metal, any core of the kernel's bounding box will do. Only the kernel's own are given their arguments.
RuntimeArgsData& view_of(std::string_view call, KernelState& kernel, const CoreCoord& core) {
    if (core.x >= kernel.views.size() || core.y >= kernel.views[core.x].size()) {
        refuse(call, fmt::format("the kernel does not run on core {}; it runs on {}", core, kernel.cores));
    }
    return kernel.views[core.x][core.y];
}

AnyConfig config_of(const KernelDescriptor& kernel) {
    AnyConfig config = ReaderDataMovementConfig();
    if (std::holds_alternative<WriterConfigDescriptor>(kernel.config)) {
        config = WriterDataMovementConfig();
    } else if (const auto* movement = std::get_if<DataMovementConfigDescriptor>(&kernel.config)) {
        config = DataMovementConfig{movement->processor, movement->noc, movement->noc_mode};
    } else if (const auto* compute = std::get_if<ComputeConfigDescriptor>(&kernel.config)) {
        config = ComputeConfig{compute->math_fidelity,       compute->fp32_dest_acc_en,  compute->dst_full_sync_en,
                               compute->unpack_to_dest_mode, compute->bfp8_pack_precise, compute->math_approx_mode};
    }
    std::visit(
        [&](auto& either) {
            either.compile_args = kernel.compile_time_args;
            either.defines = {kernel.defines.begin(), kernel.defines.end()};
            either.named_compile_args = {kernel.named_compile_time_args.begin(), kernel.named_compile_time_args.end()};
            either.opt_level = kernel.opt_level.value_or(either.opt_level);
            either.compiler_include_paths = kernel.compiler_include_paths;
        },
        config);
    return config;
}

CircularBufferConfig config_of(const CBDescriptor& cb) {
    CircularBufferConfig config(cb.total_size);
    for (const CBFormatDescriptor& format : cb.format_descriptors) {
        const TileDescriptor tile = format.tile.value_or(TileDescriptor());
        config.index(format.buffer_index)
            .set_data_format(format.data_format)
            .set_page_size(format.page_size)
            .set_tile_dims(Tile({tile.height, tile.width}));
    }
    if (cb.buffer != nullptr) {
        config.set_globally_allocated_address_and_total_size(*cb.buffer, cb.total_size, cb.address_offset);
    }
    return config;
}

void require_worker(CoreType type) {
    if (type != CoreType::WORKER) {
        tensim::metalium::unsupported("CreateSemaphore", "a core that is not a worker");
    }
}

tensim::metalium::Chip& chip_of(std::string_view call, const IDevice* device) {
    if (device == nullptr) {
        refuse(call, "the device is null");
    }
    return *device->chip();
}

}  // namespace

uint32_t& RuntimeArgsData::View::at(size_t index) const {
    if (index >= size()) {
        throw std::out_of_range(fmt::format("there is no runtime argument {}; there are {}", index, size()));
    }
    return (*this)[index];
}

Program::Program() : state_(std::make_unique<tensim::metalium::ProgramState>()) {}
Program::Program(Program&& other) noexcept = default;
Program& Program::operator=(Program&& other) noexcept = default;
Program::~Program() = default;

Program::Program(const ProgramDescriptor& descriptor) : Program() {
    for (const CBDescriptor& cb : descriptor.cbs) {
        CreateCircularBuffer(*this, cb.core_ranges, config_of(cb));
    }
    for (const SemaphoreDescriptor& semaphore : descriptor.semaphores) {
        require_worker(semaphore.core_type);
        state_->semaphores.push_back({semaphore.id, semaphore.core_ranges, semaphore.initial_value});
    }
    for (const KernelDescriptor& kernel : descriptor.kernels) {
        const auto create =
            kernel.source_type == KernelDescriptor::SourceType::FILE_PATH ? CreateKernel : CreateKernelFromString;
        const KernelHandle handle = create(*this, kernel.kernel_source, kernel.core_ranges, config_of(kernel));
        for (const auto& [core, words] : kernel.runtime_args) {
            SetRuntimeArgs(*this, handle, core, words);
        }
        SetCommonRuntimeArgs(*this, handle, kernel.common_runtime_args);
    }
}

tensim::metalium::ProgramState& Program::state() const {
    if (!state_) {
        refuse("Program", "it has been moved, as into a workload; MeshWorkload::get_programs gives it back");
    }
    return *state_;
}

KernelHandle CreateKernel(Program& program, const std::string& file, const AnyCores& cores, const AnyConfig& config) {
    return add_kernel(program, {.source = find_kernel(file)}, cores, config);
}

KernelHandle CreateKernelFromString(Program& program, const std::string& code, const AnyCores& cores,
                                    const AnyConfig& config) {
    return add_kernel(program, {.source_code = code}, cores, config);
}

// The lowest id that is free on all of the cores.
uint32_t CreateSemaphore(Program& program, const AnyCores& cores, uint32_t initial, CoreType type) {
    require_worker(type);
    const CoreRangeSet set = set_of(cores);
    auto& semaphores = program.state().semaphores;
    for (uint32_t id = 0; id < p150::kSemaphoreCount; ++id) {
        if (std::ranges::none_of(semaphores,
                                 [&](const auto& other) { return other.id == id && other.cores.intersects(set); })) {
            semaphores.push_back({id, set, initial});
            return id;
        }
    }
    refuse("CreateSemaphore", fmt::format("all {} semaphores are taken on {}", p150::kSemaphoreCount, set));
}

void AssignGlobalBufferToProgram(const std::shared_ptr<Buffer>& buffer, Program& program) {
    program.state().kept.push_back(buffer);
}

void SetRuntimeArgs(const Program& program, KernelHandle kernel, const AnyCores& cores,
                    ttsl::Span<const uint32_t> words) {
    KernelState& state = kernel_of(__func__, program, kernel);
    for (const CoreCoord& core : corerange_to_cores(set_of(cores))) {
        RuntimeArgsData& view = view_of(__func__, state, core);
        tensim::Words& kept = state.words[core];
        if (!kept.empty() && kept.size() != words.size()) {
            refuse(__func__, fmt::format("core {} has {} arguments, and that cannot change to {}", core, kept.size(),
                                         words.size()));
        }
        kept.resize(words.size());
        std::copy(words.begin(), words.end(), kept.begin());
        view = RuntimeArgsData(kept);
    }
}

void SetRuntimeArgs(const Program& program, KernelHandle kernel, const AnyCores& cores,
                    std::initializer_list<uint32_t> words) {
    SetRuntimeArgs(program, kernel, cores, std::span(words));
}

void SetRuntimeArgs(const Program& program, KernelHandle kernel, const std::vector<CoreCoord>& cores,
                    const std::vector<std::vector<uint32_t>>& words) {
    if (cores.size() != words.size()) {
        refuse(__func__, fmt::format("there are {} cores and {} lists of arguments", cores.size(), words.size()));
    }
    for (size_t i = 0; i < cores.size(); ++i) {
        SetRuntimeArgs(program, kernel, cores[i], words[i]);
    }
}

void SetCommonRuntimeArgs(const Program& program, KernelHandle kernel, ttsl::Span<const uint32_t> words) {
    KernelState& state = kernel_of(__func__, program, kernel);
    if (!state.common.empty()) {
        refuse(__func__, "they can be set only once; change them through GetCommonRuntimeArgs");
    }
    state.common.assign(words.begin(), words.end());
    state.common_view = RuntimeArgsData(state.common);
}

void SetCommonRuntimeArgs(const Program& program, KernelHandle kernel, std::initializer_list<uint32_t> words) {
    SetCommonRuntimeArgs(program, kernel, std::span(words));
}

RuntimeArgsData& GetRuntimeArgs(const Program& program, KernelHandle kernel, const CoreCoord& core) {
    return view_of(__func__, kernel_of(__func__, program, kernel), core);
}

std::vector<std::vector<RuntimeArgsData>>& GetRuntimeArgs(const Program& program, KernelHandle kernel) {
    return kernel_of(__func__, program, kernel).views;
}

RuntimeArgsData& GetCommonRuntimeArgs(const Program& program, KernelHandle kernel) {
    return kernel_of(__func__, program, kernel).common_view;
}

void EnqueueProgram(CommandQueue& queue, Program& program, bool /*blocking*/) {
    detail::LaunchProgram(queue.device(), program);
}

void detail::LaunchProgram(IDevice* device, Program& program, bool /*wait_until_cores_done*/,
                           bool /*force_slow_dispatch*/) {
    constexpr std::string_view kCall = "launching the program";
    chip_of(kCall, device).launch(kCall, program.state().describe(kCall));
}

void detail::CompileProgram(IDevice* device, Program& program, bool /*force_slow_dispatch*/) {
    const tensim::Program described = program.state().describe(__func__);
    chip_of(__func__, device).use(__func__, [&](tensim::Device& open) { open.check(described); });
}

}  // namespace tt::tt_metal
