// Both host APIs, with real kernels. Addresses are worked by hand from tt-metal's rules.
#include <gtest/gtest.h>

#include <tensim/simulator.hpp>
#include <tt-metalium/distributed.hpp>
#include <tt-metalium/experimental/metal2_host_api/program.hpp>

namespace tt::tt_metal {
namespace {

using tensim::metalium::Fault;
using Words = std::vector<uint32_t>;

// Adds its second argument to the word at its first, or hangs if that is 0.
constexpr const char* kAdd = R"(void kernel_main() {
    DeviceZoneScopedN("add");
    if (get_arg_val<uint32_t>(1) == 0) cb_wait_front(0, 1);
    *(volatile uint32_t*)get_arg_val<uint32_t>(0) += get_arg_val<uint32_t>(1);
})";

template <typename Action>
std::string refusal_of(Action action) {
    try {
        action();
    } catch (const Fault& fault) {
        return fault.what();
    }
    return "nothing was refused";
}

#define EXPECT_REFUSED(statement, text) EXPECT_PRED_FORMAT2(testing::IsSubstring, text, refusal_of([&] { statement; }))

class Metalium : public testing::Test {
protected:
    Program adder(uint32_t amount) {
        Program program;
        CreateCircularBuffer(program, core, CircularBufferConfig(64, {{0, DataFormat::UInt32}}).set_page_size(0, 64));
        const KernelHandle kernel = CreateKernelFromString(program, kAdd, core, ReaderDataMovementConfig());
        SetRuntimeArgs(program, kernel, core, {static_cast<uint32_t>(counter.address()), amount});
        return program;
    }

    Words l1_at(CoreCoord at, DeviceAddr address, uint32_t words = 1) {
        Words read;
        detail::ReadFromDeviceL1(mesh.get(), at, static_cast<uint32_t>(address), words * 4, read);
        return read;
    }

    std::shared_ptr<distributed::MeshDevice> mesh = distributed::MeshDevice::create_unit_mesh(0);
    distributed::MeshCommandQueue& queue = mesh->mesh_command_queue();
    CoreCoord core{1, 2};
    GlobalSemaphore counter = CreateGlobalSemaphore(*mesh, CoreRange(core), 100);
};

TEST_F(Metalium, ArgumentsChangeInPlaceAndTracesKeepTheirOwn) {
    distributed::MeshWorkload workload;
    const distributed::MeshCoordinateRange chip(mesh->shape());
    workload.add_program(chip, adder(1));
    const auto trace = mesh->begin_mesh_trace(queue);
    EnqueueMeshWorkload(queue, workload, false);
    mesh->end_mesh_trace(queue, trace);
    EXPECT_EQ(l1_at(core, counter.address()), Words{100});
    GetRuntimeArgs(workload.get_programs().at(chip), 0, core)[1] = 20;
    EnqueueMeshWorkload(queue, workload, false);
    mesh->replay_mesh_trace(queue, trace, true);
    EXPECT_EQ(l1_at(core, counter.address()), Words{121});

    const tensim::metalium::Run run = tensim::metalium::last_run(*mesh);
    EXPECT_GT(run.cycles, 0U);
    EXPECT_EQ(run.microseconds, static_cast<double>(run.cycles) / 1350);
    EXPECT_TRUE(run.bottleneck.starts_with("reader-bound: ")) << run.bottleneck;
    EXPECT_EQ(tensim::metalium::total_cycles(*mesh), 2 * run.cycles);
    ASSERT_EQ(run.zones.size(), 1U);
    EXPECT_EQ(std::tie(run.zones[0].name, run.zones[0].core, run.zones[0].processor),
              std::tuple("add", core, "NCRISC"));
}

TEST_F(Metalium, AFaultCarriesItsDiagnosticsAndTheDeviceGoesOn) {
    Program program = adder(0);
    try {
        EnqueueProgram(mesh->command_queue(), program, false);
        FAIL() << "the kernel hangs";
    } catch (const Fault& fault) {
        EXPECT_EQ(fault.kind(), "deadlock");
        EXPECT_EQ(fault.diagnostics().back().locations.at(0).line, 3U);
    }
    SetRuntimeArgs(program, 0, core, {static_cast<uint32_t>(counter.address()), 5});
    EnqueueProgram(mesh->command_queue(), program, false);
    EXPECT_EQ(l1_at(core, counter.address()), Words{105});
}

TEST_F(Metalium, AFaultThatDoesNoHarmIsAWarning) {
    Program program = adder(5);
    CreateKernelFromString(program, "void kernel_main() { *(volatile uint32_t*)(get_write_ptr(0) + 64) = 1; }", core,
                           WriterDataMovementConfig{});
    EnqueueProgram(mesh->command_queue(), program, false);
    EXPECT_EQ(tensim::metalium::last_run(*mesh).diagnostics.at(0).kind, "out-of-buffer");
    EXPECT_EQ(l1_at(core, counter.address()), Words{105});
}

TEST_F(Metalium, PagesGoToBanksAndShards) {
    Words words(16 * 4);
    std::iota(words.begin(), words.end(), 0U);
    const BufferConfig config{mesh.get(), 256, 16, BufferType::DRAM};
    auto interleaved = CreateBuffer(config);
    EnqueueWriteBuffer(queue, interleaved, words, true);
    EXPECT_EQ(TensorAccessorArgs(interleaved).get_compile_time_args(), (Words{2, 64}));
    Words read;
    detail::ReadFromDeviceDRAMChannel(mesh.get(), 1, 0x10'0080 + 64, 4, read);
    EXPECT_EQ(read, Words{9 * 4});
    EnqueueReadSubBuffer(queue, CreateBuffer(config, interleaved->address()), read, {32, 16}, true);
    EXPECT_EQ(read, (Words{8, 9, 10, 11}));
    interleaved.reset();
    EXPECT_EQ(CreateBuffer(config)->address(), 0x10'0080U);

    // 4 x 4 pages in blocks of 2 x 2, on a rectangle that is wider than they need.
    const ShardSpecBuffer blocks(CoreRange({0, 0}, {2, 1}), {2, 2}, ShardOrientation::ROW_MAJOR, {1, 1}, {4, 4});
    const auto sharded = CreateBuffer(
        ShardedBufferConfig{mesh.get(), 256, 16, BufferType::L1, TensorMemoryLayout::BLOCK_SHARDED, blocks});
    detail::WriteToBuffer(sharded, words);
    EXPECT_EQ(sharded->address(), 0x18'0000U - 64 - 64);
    EXPECT_EQ(l1_at({2, 0}, sharded->address() + 32), Words{12 * 4});
    detail::ReadFromBuffer(sharded, read);
    EXPECT_EQ(read, words);
}

TEST_F(Metalium, ADescriptorLaysACbOverABuffer) {
    const ShardSpecBuffer shard(CoreRange(core), {2, 1}, ShardOrientation::ROW_MAJOR, {1, 1}, {2, 1});
    const auto buffer =
        Buffer::create(mesh.get(), 128, 64, BufferType::L1, {shard, TensorMemoryLayout::HEIGHT_SHARDED});
    const KernelDescriptor kernel{
        .kernel_source =
            "void kernel_main() { cb_reserve_back(3, 1); *(volatile uint32_t*)get_write_ptr(3) = "
            "*(volatile uint32_t*)get_semaphore(2) + MORE + noc_index; cb_push_back(3, 1); }",
        .source_type = KernelDescriptor::SourceType::SOURCE_CODE,
        .core_ranges = CoreRange(core),
        .defines = {{"MORE", "30"}},
        .config = WriterConfigDescriptor{}};
    Program program(ProgramDescriptor{{kernel},
                                      {{2, CoreType::WORKER, CoreRange(core), 500}},
                                      {{64, CoreRange(core), {{3, DataFormat::UInt32, 64}}, buffer.get(), 64}}});
    EXPECT_EQ(CreateSemaphore(program, core, 0), 0U);
    detail::LaunchProgram(mesh.get(), program);
    EXPECT_EQ(l1_at(core, buffer->address() + 64), Words{531});
}

TEST_F(Metalium, Metal2KernelsGetTheirNames) {
    using namespace experimental;
    const KernelSpec kernel{
        .unique_id = "store",
        .source =
            KernelSpec::SourceCode{"#include \"api/dataflow/dataflow_buffer.h\"\nvoid kernel_main() { "
                                   "*(volatile uint32_t*)get_arg(args::at) = get_arg(args::some) + get_vararg(0) + "
                                   "DataflowBuffer(dfb::ring).get_entry_size(); }"},
        .dfb_bindings = {ProducerOf("buffer", "ring")},
        .compile_time_args = {{"some", 7}},
        .runtime_arg_schema = {{"at"}},
        .hw_config = CreateReaderDataMovementConfig(),
        .advanced_options = {.num_runtime_varargs = 1}};
    Program program = MakeProgramFromSpec(
        *mesh,
        {.kernels = {kernel}, .dataflow_buffers = {{"buffer", 800, 2}}, .work_units = {{"all", {"store"}, core}}});
    EXPECT_REFUSED(detail::LaunchProgram(mesh.get(), program), "SetProgramRunArgs has not been called");
    KernelRunArgs arguments{"store"};
    arguments.runtime_arg_values["at"][core] = static_cast<uint32_t>(counter.address());
    arguments.advanced_options.runtime_varargs[core] = {60};
    SetProgramRunArgs(program, {{arguments}});
    detail::LaunchProgram(mesh.get(), program);
    EXPECT_EQ(l1_at(core, counter.address()), Words{867});
}

TEST_F(Metalium, ACaptureLeavesReusedMemoryUndefined) {
    const std::filesystem::path folder =
        std::filesystem::path(testing::TempDir()) / fmt::format("capture-{}", getpid());
    const BufferConfig config{mesh.get(), 64, 64, BufferType::DRAM};
    EnqueueWriteBuffer(queue, CreateBuffer(config), Words(16, 5), true);
    const auto reused = CreateBuffer(config);
    Program program = adder(1);
    setenv("TENSIM_CAPTURE", folder.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): there is one thread.
    EnqueueProgram(queue, program, true);
    unsetenv("TENSIM_CAPTURE");  // NOLINT(concurrency-mt-unsafe)
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "launch-0001" / "data")) {
        files.insert(entry.path().filename());
    }
    EXPECT_EQ(files, (std::set<std::string>{"t1.npy", "t1.expected.npy"}));  // Only the counter.
    std::filesystem::remove_all(folder);
}

TEST_F(Metalium, MisuseIsRefusedByName) {
    Program program = adder(1);
    const auto buffer = CreateBuffer({mesh.get(), 64, 64, BufferType::DRAM});
    EXPECT_REFUSED(CreateKernel(program, "nowhere.cpp", core, ComputeConfig{}), "nowhere.cpp is not in");
    EXPECT_REFUSED(SetRuntimeArgs(program, 0, core, {1}), "cannot change to 1");
    EXPECT_REFUSED(SetRuntimeArgs(program, 1, core, {1}), "has no kernel 1");
    EXPECT_REFUSED(SetRuntimeArgs(program, 0, CoreCoord(5, 5), {1}), "does not run on core");
    EXPECT_REFUSED(CreateBuffer({mesh.get(), 100, 64, BufferType::DRAM}), "does not divide");
    EXPECT_REFUSED(CreateBuffer({mesh.get(), 1 << 30, 1024, BufferType::L1}), "too large");
    EXPECT_REFUSED(EnqueueWriteBuffer(queue, buffer, Words(2), true), "the vector has 8 bytes");
    EXPECT_REFUSED(CircularBufferConfig(64, {{0, DataFormat::UInt32}}, *buffer), "only over a buffer in L1");
    EXPECT_REFUSED(distributed::MeshDeviceConfig(distributed::MeshShape(2, 4)), "more than one chip");
    EXPECT_REFUSED(tensim::metalium::configure(*mesh, {.suppress = {"no-such-kind"}}), "no-such-kind");
    EXPECT_REFUSED(CreateDevice(1), "there is no device 1");
    EXPECT_REFUSED(l1_at(core, 0x18'0000), "past the end of L1");
    CreateCircularBuffer(program, core, CircularBufferConfig(64, {{1, DataFormat::Float16}}).set_page_size(1, 64));
    EXPECT_REFUSED(EnqueueProgram(queue, program, true), "the data format Float16 is not modelled");
    EXPECT_TRUE(mesh->close());
    EXPECT_REFUSED(EnqueueWriteBuffer(queue, buffer, Words(16), true), "has been closed");
}

}  // namespace
}  // namespace tt::tt_metal
