// Reverses the order of a buffer's rows on four cores, through the older device API.
#include <fmt/format.h>

#include <numeric>
#include <tt-metalium/command_queue.hpp>
#include <tt-metalium/device.hpp>
#include <tt-metalium/host_api.hpp>

using namespace tt::tt_metal;

namespace {

constexpr uint32_t kCores = 4;
constexpr uint32_t kRows = 24;
constexpr uint32_t kRowWords = 64;
constexpr uint32_t kRowBytes = kRowWords * sizeof(uint32_t);

bool run(IDevice* device) {
    const InterleavedBufferConfig config{
        .device = device, .size = kRows * kRowBytes, .page_size = kRowBytes, .buffer_type = BufferType::DRAM};
    const std::shared_ptr<Buffer> in = CreateBuffer(config);
    const std::shared_ptr<Buffer> out = CreateBuffer(config);
    std::vector<uint32_t> words(kRows * kRowWords);
    std::iota(words.begin(), words.end(), 0U);
    EnqueueWriteBuffer(device->command_queue(), in, words, false);

    Program program = CreateProgram();
    const CoreRange cores({0, 0}, {kCores - 1, 0});
    CreateCircularBuffer(program, cores,
                         CircularBufferConfig(kRowBytes, {{0, tt::DataFormat::UInt32}}).set_page_size(0, kRowBytes));
    const KernelHandle kernel = CreateKernel(program, EXAMPLES "/cpp/kernels/reverse.cpp", cores,
                                             DataMovementConfig{.compile_args = {kRows, kRowBytes, kCores}});
    for (uint32_t core = 0; core < kCores; ++core) {
        SetRuntimeArgs(program, kernel, CoreCoord(core, 0), std::vector{in->address(), out->address(), core});
    }
    EnqueueProgram(device->command_queue(), program, false);

    EnqueueReadBuffer(device->command_queue(), out, words, true);
    size_t wrong = 0;
    for (uint32_t i = 0; i < words.size(); ++i) {
        wrong += words[i] == (kRows - 1 - i / kRowWords) * kRowWords + i % kRowWords ? 0U : 1U;
    }
    fmt::print("{} of {} words are wrong\n", wrong, words.size());
    return wrong == 0;
}

}  // namespace

int main() try {
    IDevice* device = CreateDevice(0);
    const bool right = run(device);
    return CloseDevice(device) && right ? 0 : 1;
} catch (const std::exception& error) {
    (void)std::fputs(error.what(), stderr);
    return 1;
}
