// A p150 as a host sees it: it holds tensors and runs programs. After any fault or error it can run the next.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <vector>

#include "runtime/base/diagnostic.hpp"
#include "runtime/compiler/compiler.hpp"
#include "runtime/device/allocator.hpp"
#include "runtime/device/bottleneck.hpp"
#include "runtime/device/treatments.hpp"
#include "runtime/program/program.hpp"
#include "runtime/tensor/host_tensor.hpp"
#include "sim/checks/data/shadow.hpp"
#include "sim/explain/number.hpp"
#include "sim/machine/memories.hpp"
#include "sim/trace/prints.hpp"
#include "sim/trace/zones.hpp"

namespace tensim {

struct MemoryRange {
    Node node;
    uint64_t address = 0;
    uint64_t bytes = 0;
};

class Locator;
class Machine;
struct ProgramLaunch;
struct Recording;

// Is shown each program before it starts, when it may add observers, and after it has stopped.
class RunWatcher {
public:
    RunWatcher() = default;
    RunWatcher(const RunWatcher&) = delete;
    RunWatcher& operator=(const RunWatcher&) = delete;
    virtual ~RunWatcher() = default;

    virtual void begin(Machine& machine, Memories& memories, const ProgramLaunch& launch) = 0;
    virtual void end(Machine& machine, Memories& memories, Locator& locator) = 0;
};

// What to keep of where the cycles went.
struct RecordOptions {
    bool markers = false;  // What tt-metal's device profiler logs. Kernels are then built with PROFILE_KERNEL.
    bool lines = false;    // The cycles of each source line, and a sampled timeline.
    std::optional<size_t> events{};  // Each stall, transfer and change of a CB, up to this many.
};

struct RunOptions {
    bool checks = true;
    std::optional<Cycles> cycle_limit{};  // For each program; see `default_cycle_limit`.
    const std::atomic<bool>* cancel = nullptr;
    std::function<void(Cycles)> progress{};  // Called every few thousand cycles.
    // The kernels are then built with their prints. These take no time, but may change the code around them.
    std::optional<PrintOptions> printing{};
    bool count_rounding = false;
    bool stop_at_non_finite = false;
    RunWatcher* watcher = nullptr;
    std::optional<std::filesystem::path> capture{};  // A folder, in place of TENSIM_CAPTURE.
    RecordOptions record{};
    DebugBuild debug{};
    Treatments treatments{};
    std::optional<uint64_t> seed{};  // Varies the latencies, and the same seed gives the same run.
    bool strict = false;             // Refuses a kernel that a card's build would, as far as can be told.
    bool timing_only = false;        // Skips tile arithmetic and bulk copies. What they would write cannot be read.
    unsigned threads = 0;            // Host threads. Zero is one for each CPU.
};

// More cores take longer to simulate, so they get fewer cycles, and an endless loop still ends in seconds.
Cycles default_cycle_limit(size_t cores);

// What one stage of one call did to the elements that it wrote.
struct LineRounding {
    Location place;
    std::string_view call;
    std::string_view stage;
    std::array<uint64_t, explain::kOutcomes> elements{};  // For each `Outcome`.

    [[nodiscard]] uint64_t total() const { return std::accumulate(elements.begin(), elements.end(), uint64_t{0}); }
};

// Keeps the lines in the order of their files and numbers, and each once.
void add_to(std::vector<LineRounding>& lines, const LineRounding& line);

struct RunResult {
    bool finished = false;  // If not, the last diagnostic says why.
    Cycles cycles{};
    std::vector<Diagnostic> diagnostics{};
    std::vector<Zone> zones{};
    std::vector<LineRounding> rounding{};
    std::optional<std::filesystem::path> captured{};  // The launch file.
    std::optional<Bottleneck> bottleneck{};           // If the program ran to its end.
    std::shared_ptr<const Recording> recording{};     // If one was asked for.
};

// What it takes to find the source line of an address.
struct BuiltProgram {
    Program program;  // Every kernel of it has a file.
    std::vector<KernelBuilds> builds;
    std::vector<std::filesystem::path> system_folders;
};

// Bad descriptions throw `BadInput`. A kernel that cannot be built throws `Error`. A kernel's fault is a result.
class Device {
public:
    explicit Device(Compiler& compiler, Grid grid = {}, L1Settings l1 = {});

    [[nodiscard]] const std::filesystem::path& cache_folder() const { return compiler_.cache_folder(); }
    [[nodiscard]] const Grid& grid() const { return memories_.grid; }

    Tensor allocate(const TensorSpec& spec, const AllocateOptions& options = {});
    void deallocate(const Tensor& tensor) { allocator_.deallocate(tensor); }
    [[nodiscard]] bool is_allocated(const Tensor& tensor) const { return allocator_.is_allocated(tensor); }
    [[nodiscard]] const Allocations& allocations() const { return allocator_.allocations(); }
    [[nodiscard]] const Allocator& allocator() const { return allocator_; }

    void write(const Tensor& tensor, const BandHandler& fill);
    void read(const Tensor& tensor, const BandHandler& use);

    // A tensor's pages as the device stores them, end to end.
    void write_stored(const Tensor& tensor, uint64_t first_byte, std::span<const uint8_t> bytes);
    void read_stored(const Tensor& tensor, uint64_t first_byte, std::span<uint8_t> bytes);

    void write_memory(const Node& node, uint64_t offset, std::span<const uint8_t> bytes);
    void read_memory(const Node& node, uint64_t offset, std::span<uint8_t> bytes);
    [[nodiscard]] std::vector<MemoryRange> direct_writes() const;  // Where `write_memory` has been used.

    // Throws what `run` would, short of building the kernels.
    void check(const Program& program) const;

    // The kernels that `run` would use.
    BuiltProgram build(const Program& program, const RunOptions& options);

    RunResult run(const Program& program, const RunOptions& options = {});

private:
    void require_allocated(const Tensor& tensor) const;

    // All data from the host comes this way.
    void store(const Node& node, uint64_t offset, std::span<const uint8_t> bytes);

    void load(const Node& node, uint64_t offset, std::span<uint8_t> bytes);
    void mark_real(const Node& node, uint64_t offset, uint64_t bytes);

    Compiler& compiler_;
    Memories memories_;
    Allocator allocator_;
    std::shared_ptr<sfpu::ProgramCache> sfpu_programs_;
    undefined::Shadow shadow_;
    std::optional<undefined::Shadow> skipped_;  // From the first timing-only run on.
    std::map<std::tuple<Node::Kind, uint32_t, uint64_t>, uint64_t> direct_writes_;  // Sizes, by place.
};

}  // namespace tensim
