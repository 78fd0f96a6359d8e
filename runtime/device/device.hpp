// A p150 as a host sees it: it holds tensors and runs programs. After any fault or error it can run the next.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "runtime/compiler/compiler.hpp"
#include "runtime/program/program.hpp"
#include "runtime/tensor/host_tensor.hpp"
#include "sim/machine/memories.hpp"
#include "sim/trace/prints.hpp"
#include "sim/trace/zones.hpp"

namespace tensim {

struct Tensor {
    Paging paging;
    uint32_t address = 0;
};

struct RunOptions {
    bool checks = true;
    std::optional<Cycles> cycle_limit{};  // For each program; see `default_cycle_limit`.
    const std::atomic<bool>* cancel = nullptr;
    std::function<void(Cycles)> progress{};  // Called every few thousand cycles.
    // The kernels are then built with their prints. These take no time, but may change the code around them.
    std::optional<PrintOptions> printing{};
};

// More cores take longer to simulate, so they get fewer cycles, and an endless loop still ends in seconds.
Cycles default_cycle_limit(size_t cores);

struct RunResult {
    bool finished = false;  // If not, the last diagnostic says why.
    Cycles cycles{};
    std::vector<Diagnostic> diagnostics{};
    std::vector<Zone> zones{};
};

// Bad descriptions throw `BadInput`. A kernel that cannot be built throws `Error`. A kernel's fault is a result.
class Device {
public:
    explicit Device(Compiler& compiler, Grid grid = {});

    [[nodiscard]] const Grid& grid() const { return memories_.grid; }

    Tensor allocate(const TensorSpec& spec);
    void write(const Tensor& tensor, const BandHandler& fill);
    void read(const Tensor& tensor, const BandHandler& use);

    // Throws what `run` would, short of building the kernels.
    void check(const Program& program) const;

    RunResult run(const Program& program, const RunOptions& options = {});

private:
    Compiler& compiler_;
    Memories memories_;
    uint64_t dram_end_ = p150::kFirstFreeDram;  // DRAM tensors grow upwards, and L1 tensors downwards.
    L1Addr l1_start_{p150::kL1Bytes};
};

}  // namespace tensim
