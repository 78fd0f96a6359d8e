#include "runtime/debug/target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/device/recording.hpp"
#include "runtime/report/text_report.hpp"
#include "sim/machine/waits.hpp"

namespace tensim::debug {
namespace {

constexpr uint32_t kIdsPerProgram = 1024;
static_assert(Grid::kMaxWidth * Grid::kMaxHeight * p150::kRiscsPerCore < kIdsPerProgram);

}  // namespace

Target::Target(Machine& machine, const ProgramLaunch& launch, const BuiltProgram& built, const Device& device,
               Conditions& conditions, uint32_t number, std::function<bool()> interrupts)
    : launch_(launch),
      built_(built),
      device_(device),
      first_id_(number * kIdsPerProgram + 1),
      timeline_(
          machine, launch, conditions,
          {[this](const Machine& run, const Hit& hit) { return describe(run, hit); },
           [this](Machine& run, const Finding& finding) { return describe(run, finding); }, std::move(interrupts)}) {
    for (const Core& core : machine.chip().cores) {
        for (const Processor& processor : core.processors) {
            if (processor.kernel.image) {
                threads_.push_back(processor.id);
            }
        }
    }
}

uint32_t Target::id_of(ProcessorId thread) const {
    return first_id_ + thread.core * p150::kRiscsPerCore + static_cast<uint32_t>(thread.risc);
}

std::optional<ProcessorId> Target::thread_of(uint32_t id) const {
    const auto found = std::ranges::find(threads_, id, [this](ProcessorId thread) { return id_of(thread); });
    return found != threads_.end() ? std::optional(*found) : std::nullopt;
}

std::string Target::role_of(ProcessorId thread) const {
    const std::optional<KernelLaunch>& kernel = launch_.cores[thread.core].kernels[static_cast<size_t>(thread.risc)];
    if (kernel && !is_compute(thread.risc)) {
        const KernelSpec& spec = built_.program.kernels.at(kernel_at(built_.builds, thread.risc, kernel->image->entry));
        const bool reads = thread.risc == kReaderConfig.processor;
        if (std::get<DataMovementConfig>(spec.config).noc == (reads ? kReaderConfig : kWriterConfig).noc) {
            return reads ? "reader" : "writer";
        }
    }
    return std::string(tensim::role_of(thread.risc));
}

std::string Target::name_of(ProcessorId thread) const {
    return fmt::format("{} {}", name_of(grid().worker(grid().core_at(thread.core))), role_of(thread));
}

std::string Target::name_of(const Node& node) const {
    return node.kind == Node::Kind::Dram ? fmt::format("DRAM bank {}", node.index)
                                         : to_string(grid().core_at(node.index));
}

std::string Target::state_of(ProcessorId thread) {
    Chip& chip = timeline_.now().chip();
    const Processor& processor = chip.processor(thread);
    if (processor.state != Processor::State::Blocked) {
        return processor.state == Processor::State::Finished ? "finished" : "running";
    }
    return describe_wait(chip, thread, processor.wait).substr(tensim::role_of(thread.risc).size() + 1);
}

Locator Target::locator_for(const Machine& machine) const {
    return {machine, grid(), built_.program, built_.builds, built_.system_folders};
}

std::string Target::line_of(const Origin& origin) {
    const Machine& machine = timeline_.now().machine();
    std::string& line = lines_[machine.frames(origin)];
    if (line.empty()) {
        line = short_name(locator_for(machine).lines_of(origin).front());
    }
    return line;
}

std::string Target::describe(const Machine& machine, const Hit& hit) const {
    if (!hit.origin) {
        return hit.what + "\n";
    }
    const Location place = locator_for(machine).lines_of(*hit.origin).front();
    return fmt::format("{}\n  on {}, at {}, cycle {}\n  {} | {}\n", hit.what, name_of(hit.origin->processor),
                       short_name(place), hit.origin->cycle.count, place.line, source_at(place).value_or(""));
}

std::string Target::describe(Machine& machine, const Finding& finding) const {
    Locator locator = locator_for(machine);
    // Only all the findings together know which other cores have the error.
    return render(finding.severity == Severity::Error ? locator.locate(machine.findings()).back()
                                                      : locator.locate(finding));
}

}  // namespace tensim::debug
