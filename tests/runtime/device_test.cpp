// The library as a host program uses it, with real kernels.
#include "runtime/device/device.hpp"

#include <gtest/gtest.h>

#include <map>

#include "runtime/base/files.hpp"
#include "runtime/device/placement.hpp"
#include "sim/machine/machine.hpp"

namespace tensim {
namespace {

constexpr CoreRange kOneCore{};

class DeviceTest : public testing::Test {
protected:
    Program program_of(std::string_view body) {
        const fs::path source = folder.path() / (std::to_string(++kernels) + ".cpp");
        write_file(source, {"void kernel_main() {\n", body, "\n}\n"});
        return {{{source, {kOneCore}, kReaderConfig}}, {{{kOneCore}, 4096, {{0, {}, 2048}}}}};
    }

    ScratchFolder folder{testing::TempDir()};
    Compiler compiler{{TENSIM_TEST_CACHE}};
    Device device{compiler};
    int kernels = 0;
};

TEST_F(DeviceTest, RunsTheNextProgramAfterAnyFailure) {
    const Program good = program_of("cb_reserve_back(0, 2); cb_push_back(0, 2);");
    const Cycles cycles = device.run(good).cycles;
    for (const char* body :
         {"cb_push_back(0, 1); cb_wait_front(0, 2);", "*(volatile int*)0x4000'0000 = 1;", "for (;;) {}",
          "noc_async_read(get_noc_addr(2, 2, 0), get_write_ptr(0), 64); ASSERT(false);"}) {
        const RunResult failed = device.run(program_of(body), {.cycle_limit = Cycles{50'000}});
        EXPECT_FALSE(failed.finished) << body;
        EXPECT_EQ(failed.diagnostics.at(0).locations.at(0).line, 2U) << body;
        EXPECT_EQ(device.run(good).cycles, cycles) << body;
    }
    EXPECT_THROW(device.run(program_of("not C++")), Error);
    EXPECT_TRUE(device.run(good).finished);
}

TEST_F(DeviceTest, TheCycleLimitAdmitsExactlyThatMany) {
    const Program program = program_of("for (volatile int i = 0; i < 9000; ++i) {}");
    const Cycles cycles = device.run(program).cycles;
    EXPECT_TRUE(device.run(program, {.cycle_limit = cycles}).finished);
    EXPECT_EQ(device.run(program, {.cycle_limit = cycles - Cycles{1}}).diagnostics.at(0).kind, "cycle-limit");
}

TEST_F(DeviceTest, CanBeCancelled) {
    std::atomic<bool> cancel{false};
    const RunResult result =
        device.run(program_of("for (;;) {}"),
                   {.cancel = &cancel, .progress = [&](Cycles now) { cancel = now > Cycles{100'000}; }});
    EXPECT_EQ(result.diagnostics.at(0).kind, "interrupted");
    EXPECT_LT(result.cycles, Cycles{200'000});
}

TEST_F(DeviceTest, NewRuntimeArgumentsNeedNoBuild) {
    Program program = program_of("ASSERT(get_common_arg_val<uint32_t>(0) == 2);");
    program.kernels[0].common_runtime_args = {1};
    EXPECT_FALSE(device.run(program).finished);
    program.kernels[0].common_runtime_args = {2};
    EXPECT_TRUE(device.run(program).finished);
    EXPECT_EQ(compiler.builds(), 1U);
}

TEST_F(DeviceTest, AComputeKernelIsBuiltOnceUnlessItTellsItsThreadsApart) {
    Program program = program_of("");
    program.kernels[0].config = ComputeConfig{};
    device.run(program);
    EXPECT_EQ(compiler.builds(), 1U);
    program.kernels[0].defines = {{"WHO", "COMPILE_FOR_TRISC"}};
    device.run(program);
    EXPECT_EQ(compiler.builds(), 1U + 3U);
}

TEST_F(DeviceTest, RefusesABindingToAnUndeclaredCb) {
    Program program = program_of("");
    program.kernels[0].bindings = {{"input", {Binding::Kind::DataflowBuffer, 63}}};
    EXPECT_THROW(device.check(program), BadInput);
}

struct Recorder : Observer<CallMade>, Observer<OrderingEdge> {
    void on(const CallMade& event) override { variables.push_back(event.runtime_arguments); }
    void on(const OrderingEdge& event) override { edges.emplace_back(event.side, event.channel); }

    std::vector<uint32_t> variables;
    std::vector<std::pair<OrderingEdge::Side, OrderingEdge::Channel>> edges;
};

TEST_F(DeviceTest, ObserversSeeRunTimeArgumentsAndOrderingEdges) {
    using Side = OrderingEdge::Side;
    using Channel = OrderingEdge::Channel;
    const Program program =
        program_of("volatile int one = 1; cb_reserve_back(0, one); noc_async_read_barrier(); cb_push_back(0, 1);");
    Placement placement = place_program(program, Grid{}, {});
    const auto slot = static_cast<size_t>(Risc::Ncrisc);
    const KernelBuilds builds =
        compiler.build(std::array{BuildRequest{program.kernels.data(), placement.kernel_formats[0].get()}}).front();
    placement.launch.cores[0].kernels[slot] =
        KernelLaunch{builds[slot].value_or(BuiltKernel{}).image, placement.kernel_formats[0]};
    Memories memories(Grid{});
    Recorder recorder;
    Machine machine(memories, placement.launch);
    machine.observers().add(recorder);
    while (machine.advance() == Machine::Status::Running) {
    }
    EXPECT_EQ(recorder.variables, (std::vector<uint32_t>{0b10, 0, 0, 0}));
    EXPECT_EQ(recorder.edges, (decltype(recorder.edges){{Side::Acquire, Channel::CbFreed},
                                                        {Side::Acquire, Channel::NocBarrier},
                                                        {Side::Release, Channel::CbFilled}}));
}

}  // namespace
}  // namespace tensim
