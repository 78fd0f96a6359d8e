#include "tensim/metalium/metal2.hpp"

#include <fmt/format.h>

#include "runtime/metalium/program_state.hpp"

namespace tt::tt_metal::experimental {
namespace {

using tensim::metalium::ArgumentSchema;
using tensim::metalium::KernelState;
using tensim::metalium::refuse;

constexpr std::string_view kMaking = "MakeProgramFromSpec";
constexpr std::string_view kSetting = "SetProgramRunArgs";

// A dataflow buffer's CB index and a semaphore's id are its place in the spec.
template <typename Spec>
uint32_t index_of(const Group<Spec>& specs, const std::string& name) {
    if (std::ranges::count(specs, name, &Spec::unique_id) != 1) {
        refuse(kMaking, fmt::format("\"{}\" must be declared exactly once", name));
    }
    return static_cast<uint32_t>(std::ranges::find(specs, name, &Spec::unique_id) - specs.begin());
}

std::vector<CoreRangeSet> cores_of_kernels(const ProgramSpec& spec) {
    std::vector<CoreRangeSet> cores(spec.kernels.size());
    for (const WorkUnitSpec& unit : spec.work_units) {
        for (const KernelSpecName& name : unit.kernels) {
            CoreRangeSet& set = cores[index_of(spec.kernels, name)];
            set = set.merge(tensim::metalium::set_of(unit.target_nodes));
        }
    }
    return cores;
}

DataMovementConfig config_of(const DataMovementHardwareConfig& hardware, const ProgramSpec& /*spec*/) {
    if (!hardware.config_1xx) {
        refuse(kMaking, "on Blackhole, a data-movement kernel needs config_1xx");
    }
    return {hardware.config_1xx->processor, hardware.config_1xx->noc, hardware.config_1xx->noc_mode};
}

ComputeConfig config_of(const ComputeHardwareConfig& hardware, const ProgramSpec& spec) {
    std::vector modes(spec.dataflow_buffers.size(), UnpackToDestMode::Default);
    for (const auto& [name, mode] : hardware.unpack_modes) {
        modes[index_of(spec.dataflow_buffers, name)] =
            mode == UnpackMode::UnpackToDest ? UnpackToDestMode::UnpackToDestFp32 : UnpackToDestMode::Default;
    }
    return {hardware.fpu_math_fidelity,
            hardware.enable_32_bit_dest,
            !hardware.double_buffer_dest,
            modes,
            hardware.config_1xx && hardware.config_1xx->bfp_pack_precision_mode == Precision::Precise,
            hardware.sfpu_precision_mode == Precision::Approximate};
}

KernelHandle add_kernel(Program& program, const KernelSpec& kernel, const CoreRangeSet& cores,
                        const ProgramSpec& spec) {
    if (kernel.num_threads != 1 || cores.empty()) {
        refuse(kMaking, fmt::format("\"{}\" must have one thread, and be in a work unit", kernel.unique_id));
    }
    const auto create = [&](const auto& hardware) {
        auto config = config_of(hardware, spec);
        config.compile_args = kernel.advanced_options.compile_time_varargs;
        config.named_compile_args = {kernel.compile_time_args.begin(), kernel.compile_time_args.end()};
        config.defines = kernel.compiler_options.defines;
        config.opt_level = kernel.compiler_options.opt_level;
        config.compiler_include_paths = kernel.compiler_options.include_paths;
        const auto* text = std::get_if<KernelSpec::SourceCode>(&kernel.source);
        return text != nullptr ? CreateKernelFromString(program, text->code, cores, config)
                               : CreateKernel(program, std::get<std::filesystem::path>(kernel.source), cores, config);
    };
    const KernelHandle handle = std::visit(create, kernel.hw_config);
    tensim::KernelSpec& made = program.state().kernels[handle].spec;
    made.metal2 = true;
    using Kind = tensim::Binding::Kind;
    for (const DFBBinding& dfb : kernel.dfb_bindings) {
        made.bindings.emplace_back(
            dfb.accessor_name,
            tensim::Binding{Kind::DataflowBuffer, index_of(spec.dataflow_buffers, dfb.dfb_spec_name)});
    }
    for (const auto& [semaphore, name] : kernel.semaphore_bindings) {
        made.bindings.emplace_back(name, tensim::Binding{Kind::Semaphore, index_of(spec.semaphores, semaphore)});
    }
    return handle;
}

// It lies wherever a kernel that binds it runs.
void add_dataflow_buffer(Program& program, const DataflowBufferSpec& dfb, const ProgramSpec& spec) {
    CoreRangeSet cores;
    for (size_t i = 0; i < spec.kernels.size(); ++i) {
        if (std::ranges::count(spec.kernels[i].dfb_bindings, dfb.unique_id, &DFBBinding::dfb_spec_name) != 0) {
            cores = cores.merge(program.state().kernels[i].cores);
        }
    }
    const uint64_t bytes = uint64_t{dfb.entry_size} * dfb.num_entries;
    if (bytes > hal::get_l1_size()) {
        refuse(kMaking, fmt::format("\"{}\" needs {} bytes, which is more than L1", dfb.unique_id, bytes));
    }
    CircularBufferConfig config(static_cast<uint32_t>(bytes));
    config.index(static_cast<uint8_t>(index_of(spec.dataflow_buffers, dfb.unique_id)))
        .set_data_format(dfb.data_format_metadata.value_or(DataFormat::Float16_b))
        .set_page_size(dfb.entry_size)
        .set_tile_dims(dfb.tile_format_metadata.value_or(Tile()));
    CreateCircularBuffer(program, cores, config);
}

void set_arguments(KernelState& kernel, const ArgumentSchema& schema, const KernelRunArgs& given) {
    const auto require = [&](bool holds, std::string_view what) {
        if (!holds) {
            refuse(kSetting, fmt::format("the {} of \"{}\" are not those that its spec declares", what, given.kernel));
        }
    };
    const auto value_in = [&](const auto& table, const auto& key) -> const auto& {
        require(table.contains(key), "arguments");
        return table.at(key);
    };
    require(given.runtime_arg_values.size() == schema.names.size(), "arguments");
    require(given.common_runtime_arg_values.size() == schema.common_names.size(), "common arguments");
    require(given.advanced_options.common_runtime_varargs.size() == schema.common_varargs, "common varargs");
    kernel.common = given.advanced_options.common_runtime_varargs;
    kernel.spec.named_common_runtime_args.clear();
    for (const std::string& name : schema.common_names) {
        kernel.spec.named_common_runtime_args.emplace_back(name, value_in(given.common_runtime_arg_values, name));
    }
    for (const CoreCoord& core : corerange_to_cores(kernel.cores)) {
        kernel.named[core].clear();
        for (const std::string& name : schema.names) {
            kernel.named[core].emplace_back(name, value_in(value_in(given.runtime_arg_values, name), core));
        }
        if (schema.varargs != 0) {
            kernel.words[core] = value_in(given.advanced_options.runtime_varargs, core);
            require(kernel.words[core].size() == schema.varargs, "varargs");
        }
    }
}

}  // namespace

Program MakeProgramFromSpec(distributed::MeshDevice& mesh, const ProgramSpec& spec) {
    mesh.chip()->require_open(kMaking);
    Program program;
    tensim::metalium::ProgramState& state = program.state();
    const std::vector<CoreRangeSet> cores = cores_of_kernels(spec);
    for (size_t i = 0; const KernelSpec& kernel : spec.kernels) {
        const ArgumentSchema& schema = state.schemas[kernel.unique_id] = {
            add_kernel(program, kernel, cores[i++], spec), kernel.runtime_arg_schema.runtime_arg_names,
            kernel.runtime_arg_schema.common_runtime_arg_names, kernel.advanced_options.num_runtime_varargs,
            kernel.advanced_options.num_common_runtime_varargs};
        state.awaits_arguments =
            state.awaits_arguments ||
            schema.names.size() + schema.common_names.size() + schema.varargs + schema.common_varargs != 0;
    }
    for (const DataflowBufferSpec& dfb : spec.dataflow_buffers) {
        add_dataflow_buffer(program, dfb, spec);
    }
    for (const auto& [name, nodes] : spec.semaphores) {
        state.semaphores.push_back({index_of(spec.semaphores, name), tensim::metalium::set_of(nodes), 0});
    }
    return program;
}

void SetProgramRunArgs(Program& program, const ProgramRunArgs& arguments) {
    tensim::metalium::ProgramState& state = program.state();
    const Group<KernelRunArgs>& all = arguments.kernel_run_args;
    for (const KernelRunArgs& given : all) {
        if (!state.schemas.contains(given.kernel)) {
            refuse(kSetting, fmt::format("the program has no kernel \"{}\"", given.kernel));
        }
    }
    state.awaits_arguments = true;
    for (const auto& [name, schema] : state.schemas) {
        const auto given = std::ranges::find(all, name, &KernelRunArgs::kernel);
        set_arguments(state.kernels[schema.kernel], schema, given == all.end() ? KernelRunArgs{name} : *given);
    }
    state.awaits_arguments = false;
}

}  // namespace tt::tt_metal::experimental
