#include "runtime/debug/card_run.hpp"

#include <fmt/format.h>

namespace tensim::debug {
namespace {

// Returns whether the tensor was different.
bool copy_tensor(const Tensor& tensor, Memories& from, Memories& to) {
    std::vector<uint8_t> wanted(tensor.paging.page_bytes());
    std::vector<uint8_t> found(wanted.size());
    bool differed = false;
    for (uint32_t page = 0; page < tensor.paging.pages(); ++page) {
        const Paging::Home home = tensor.paging.home_of(page);
        from.read(home.node, tensor.address + home.offset, wanted);
        to.read(home.node, tensor.address + home.offset, found);
        if (wanted != found) {
            to.write(home.node, tensor.address + home.offset, wanted);
            differed = true;
        }
    }
    return differed;
}

ProgramLaunch with_images_of(ProgramLaunch launch, const BuiltProgram& rebuilt, const BuiltProgram& card) {
    for (CoreLaunch& core : launch.cores) {
        for (size_t slot = 0; slot < core.kernels.size(); ++slot) {
            if (std::optional<KernelLaunch>& kernel = core.kernels[slot]) {
                const size_t index = kernel_at(rebuilt.builds, static_cast<Risc>(slot), kernel->image->entry);
                kernel->image = card.builds.at(index)[slot].value_or(BuiltKernel{}).image;
            }
        }
    }
    return launch;
}

}  // namespace

RunResult run_as_on_card(Target& target, const BuiltProgram& rebuilt, const BuiltProgram& card, Memories& memories) {
    constexpr std::string_view kHelp = "debug with --optimised to see the run that counts";
    Memories own = target.timeline().first_memories().clone();
    const ProgramLaunch launch = with_images_of(target.launch(), rebuilt, card);
    Machine machine(own, launch);
    // The first run has had the checks, and the user's say on each kind.
    machine.findings().set_judge([](const Finding& /*finding*/) { return Treatment::Suppress; });
    ZoneRecorder zones(machine.findings(), target.grid());
    machine.observers().add(zones);
    while (machine.advance() == Machine::Status::Running) {
    }
    RunResult result{!machine.findings().has_error(), machine.cycles(), {}, zones.zones()};
    if (target.timeline().was_edited()) {
        result.finished = true;
        return result;
    }
    Locator locator(machine, target.grid(), card.program, card.builds, card.system_folders);
    for (const Finding& finding : machine.findings().all()) {
        if (finding.severity == Severity::Error) {
            result.diagnostics.push_back(locator.locate(finding));
            result.diagnostics.back().help = kHelp;
            result.diagnostics.back().notes.clear();
        }
    }
    for (const auto& [id, allocation] : target.device().allocations()) {
        if (allocation.live && copy_tensor(allocation.tensor, own, memories) && result.finished) {
            result.diagnostics.push_back(
                {"debug-build",
                 Severity::Note,
                 fmt::format("the rebuilt kernels left other bits in {}; the optimised kernels' are kept",
                             allocation.name),
                 {},
                 std::string(kHelp)});
        }
    }
    return result;
}

}  // namespace tensim::debug
