// (a + b) * c on up to the whole grid, through the mesh API. The kernels are those of ../add_multiply.
#include <fmt/format.h>

#include <tt-metalium/bfloat16.hpp>
#include <tt-metalium/distributed.hpp>
#include <tt-metalium/host_api.hpp>
#include <tt-metalium/tensor_accessor_args.hpp>
#include <tt-metalium/work_split.hpp>
#ifdef TENSIM_SIMULATOR
#include <tensim/simulator.hpp>
#endif

using namespace tt::tt_metal;

namespace {

constexpr uint32_t kTiles = 150;
constexpr uint32_t kTileBytes = 2048;

// Small whole numbers, so that every result is exact.
std::vector<bfloat16> counting(uint32_t period) {
    std::vector<bfloat16> values(kTiles * kTileBytes / sizeof(bfloat16));
    for (size_t i = 0; i < values.size(); ++i) {
        values[i] = bfloat16(static_cast<float>(1 + i % period));
    }
    return values;
}

KernelHandle add_mover(Program& program, const char* source, const CoreRangeSet& cores, DataMovementConfig config,
                       const std::vector<std::shared_ptr<distributed::MeshBuffer>>& buffers) {
    std::vector<uint32_t> addresses;
    for (const auto& buffer : buffers) {
        TensorAccessorArgs(*buffer).append_to(config.compile_args);
        addresses.push_back(static_cast<uint32_t>(buffer->address()));
    }
    const KernelHandle kernel = CreateKernel(program, source, cores, config);
    SetCommonRuntimeArgs(program, kernel, addresses);
    return kernel;
}

bool run() {
    const auto mesh = distributed::MeshDevice::create_unit_mesh(0);
    distributed::MeshCommandQueue& queue = mesh->mesh_command_queue();
    const auto make_buffer = [&] {
        return distributed::MeshBuffer::create(distributed::ReplicatedBufferConfig{.size = kTiles * kTileBytes},
                                               {.page_size = kTileBytes, .buffer_type = BufferType::DRAM}, mesh.get());
    };
    const std::vector inputs{counting(5), counting(7), counting(11)};
    std::vector in{make_buffer(), make_buffer(), make_buffer()};
    auto out = make_buffer();
    for (size_t i = 0; i < in.size(); ++i) {
        distributed::EnqueueWriteMeshBuffer(queue, in[i], inputs[i]);
    }

    const auto [count, cores, busier, others, more, fewer] =
        split_work_to_cores(mesh->compute_with_storage_grid_size(), kTiles);
    Program program = CreateProgram();
    for (const tt::CBIndex cb : {tt::CBIndex::c_0, tt::CBIndex::c_1, tt::CBIndex::c_2, tt::CBIndex::c_16}) {
        CreateCircularBuffer(
            program, cores,
            CircularBufferConfig(2 * kTileBytes, {{cb, tt::DataFormat::Float16_b}}).set_page_size(cb, kTileBytes));
    }
    const auto reader = add_mover(program, EXAMPLES "/add_multiply/reader.cpp", cores, ReaderDataMovementConfig(), in);
    const auto writer =
        add_mover(program, EXAMPLES "/add_multiply/writer.cpp", cores, WriterDataMovementConfig(), {out});
    const auto compute = CreateKernel(program, EXAMPLES "/add_multiply/compute.cpp", cores, ComputeConfig{});
    uint32_t first = 0;
    for (const CoreCoord& core : corerange_to_cores(cores)) {
        const uint32_t tiles = busier.contains(core) ? more : fewer;
        SetRuntimeArgs(program, reader, core, {first, tiles});
        SetRuntimeArgs(program, compute, core, {tiles});
        SetRuntimeArgs(program, writer, core, {first, tiles});
        first += tiles;
    }

    distributed::MeshWorkload workload;
    workload.add_program(distributed::MeshCoordinateRange(mesh->shape()), std::move(program));
    distributed::EnqueueMeshWorkload(queue, workload, false);
    std::vector<bfloat16> result;
    distributed::EnqueueReadMeshBuffer(queue, result, out, true);

    size_t wrong = 0;
    for (size_t i = 0; i < result.size(); ++i) {
        wrong += result[i] == (inputs[0][i] + inputs[1][i]) * inputs[2][i] ? 0U : 1U;
    }
    fmt::print("{} of {} elements are wrong, on {} cores\n", wrong, result.size(), count);
#ifdef TENSIM_SIMULATOR
    fmt::print("{} cycles\n", tensim::metalium::last_run(*mesh).cycles);
#endif
    return mesh->close() && wrong == 0;
}

}  // namespace

int main() try { return run() ? 0 : 1; } catch (const std::exception& error) {
    (void)std::fputs(error.what(), stderr);
    return 1;
}
