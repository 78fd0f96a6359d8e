#include "runtime/ops/context.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/base/host_files.hpp"
#include "runtime/compiler/cache.hpp"
#include "runtime/device/device.hpp"

namespace tensim {

// Defined in a file that the build generates. They are no part of the API's hash, so they rebuild only themselves.
std::span<const EmbeddedFile> library_files();

namespace ops {
namespace {

fs::path install_kernels(const fs::path& cache) try {
    std::vector<std::string> pieces;
    for (const EmbeddedFile& file : library_files()) {
        pieces.insert(pieces.end(), {std::string(file.path), std::string(file.contents)});
    }
    fs::path folder = cache / "library" / hash_of(pieces) / "ops";
    for (const EmbeddedFile& file : library_files()) {
        if (dependency_on(folder / file.path).hash != hash_of(file.contents)) {
            write_file(folder / file.path, {file.contents});
        }
    }
    return folder;
} catch (const BadInput& error) {
    throw Error(kind::kEnvironment, fmt::format("cannot unpack the library's kernels: {}", error.what()),
                fmt::format("the cache is {}; set TENSIM_CACHE_DIR to use another folder", cache.string()));
}

}  // namespace

Context::Context(Device& device, Compiler& compiler, Launcher launcher, Choices choices,
                 const std::atomic<bool>* cancel)
    : device_(device), compiler_(compiler), launcher_(std::move(launcher)), choices_(choices), cancel_(cancel) {
    if (cores() == 0 || cores() > grid().cores()) {
        throw BadInput("cores", fmt::format("expected 1 to {}, found {}", grid().cores(), cores()));
    }
}

const Grid& Context::grid() const { return device_.grid(); }

fs::path Context::kernel_file(std::string_view name) {
    if (kernels_.empty()) {
        kernels_ = install_kernels(compiler_.cache_folder());
    }
    return kernels_ / name;
}

Context::~Context() {
    for (const uint64_t id : owned_) {
        device_.deallocate(Tensor(device_.allocations().at(id).tensor));
    }
}

Held Context::allocate(const Shape& shape, DataFormat format, Layout layout, const Memory& memory) {
    Held tensor = borrow(device_.allocate({shape, format, layout, memory.kind, memory.shard}));
    owned_.push_back(tensor->id);
    return tensor;
}

Held Context::view(const Held& tensor, const Shape& shape) const {
    TensorSpec spec = tensor->paging.spec();
    spec.shape = shape;
    return borrow({{spec, grid()}, tensor->address, tensor->id});
}

Tensor Context::keep(const Held& tensor) {
    std::erase(owned_, tensor->id);
    return *tensor;
}

// On another device, so that the caller's tensors, checks and captures know nothing of it.
Cycles Context::simulate(const Program& program) const {
    Device spare(compiler_, grid());
    const RunResult result = spare.run(
        program,
        {.checks = false, .cycle_limit = kNever, .cancel = cancel_, .capture = fs::path(), .timing_only = true});
    if (!result.finished) {
        throw Error(result.diagnostics.back());
    }
    return result.cycles;
}

void Context::run(Step step, const std::function<Program(const Plan&)>& program_for) {
    if (choices_.tune) {
        for (Plan& plan : step.plans) {
            plan.simulated = simulate(program_for(plan));
        }
    } else if (step.simulates_close_calls) {
        for (Plan* plan : close_calls(step.plans)) {
            plan->simulated = simulate(program_for(*plan));
        }
    }
    step.chosen = best_of(step.plans);
    steps_.push_back(std::move(step));
    if (launcher_) {
        launcher_(program_for(steps_.back().plans[steps_.back().chosen]));
    }
}

void refuse(const std::string& what) { throw Error(kind::kUnsupported, what); }

}  // namespace ops
}  // namespace tensim
