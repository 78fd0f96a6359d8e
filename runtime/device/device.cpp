#include "runtime/device/device.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/compiler/api_status.hpp"
#include "runtime/device/budgets.hpp"
#include "runtime/device/buffers.hpp"
#include "runtime/device/capture/capture.hpp"
#include "runtime/device/locate.hpp"
#include "runtime/device/placement.hpp"
#include "runtime/device/profiler.hpp"
#include "runtime/platform/platform.hpp"
#include "sim/checks/checks.hpp"
#include "sim/checks/data/skipped.hpp"
#include "sim/checks/unverified_calls.hpp"
#include "sim/explain/census.hpp"
#include "sim/machine/machine.hpp"
#include "sim/sfpu/program_cache.hpp"
#include "sim/tensix/crew.hpp"

namespace tensim {
namespace {

Grid checked(Grid grid) {
    if (!grid.valid()) {
        throw BadInput("", fmt::format("a grid of {} x {} does not exist; the largest is {} x {}", grid.width,
                                       grid.height, Grid::kMaxWidth, Grid::kMaxHeight));
    }
    return grid;
}

// The steps before a run.
struct Preparation {
    Preparation(const Program& given, const Device& device, Compiler& used)
        : compiler(used),
          grid(device.grid()),
          placement(place_program(given, grid, device.allocator().l1_bounds())),
          program(given) {
        for (KernelSpec& kernel : program.kernels) {
            if (kernel.source_code) {
                kernel.source = compiler.source_file(*kernel.source_code);
            }
        }
    }

    // Also puts the images in the placement.
    std::vector<KernelBuilds> build(const RunOptions& options) {
        std::vector<BuildRequest> requests;
        requests.reserve(program.kernels.size());
        for (uint32_t index = 0; index < program.kernels.size(); ++index) {
            requests.push_back({.kernel = &program.kernels[index],
                                .formats = placement.kernel_formats[index].get(),
                                .grid = grid,
                                .index = index,
                                .printing = options.printing.has_value(),
                                .debug = options.debug,
                                .strict = options.strict,
                                .profiling = options.record.markers});
        }
        std::vector<KernelBuilds> builds = compiler.build(requests, &files);
        for (size_t index = 0; index < builds.size(); ++index) {
            for (const CoreCoord core : placement.kernel_cores[index]) {
                for (size_t slot = 0; slot < p150::kRiscsPerCore; ++slot) {
                    std::optional<KernelLaunch>& kernel = placement.launch.cores[grid.index_of(core)].kernels[slot];
                    if (const std::optional<BuiltKernel>& built = builds[index][slot]; built && kernel) {
                        kernel->image = built->image;
                    }
                }
            }
        }
        return builds;
    }

    Compiler& compiler;
    Grid grid;
    Placement placement;
    Program program;                        // Every kernel of it has a file.
    std::set<std::filesystem::path> files;  // That `build` has read, even if it threw.
};

Treatment treatment_of(const Diagnostic& diagnostic, const Treatments& treatments) {
    return treatments.of(diagnostic.kind, treatment_at(diagnostic.locations, diagnostic.kind));
}

std::optional<Diagnostic> check_budgets(const Program& program, const std::vector<KernelBuilds>& builds,
                                        const Placement& placement, const Grid& grid, const RunOptions& options) {
    const auto is_suppressed = [&](const Diagnostic& fault) {
        return treatment_of(fault, options.treatments) == Treatment::Suppress;
    };
    if (std::optional<Diagnostic> fault = check_globals(program, builds, placement, grid)) {
        if (is_suppressed(*fault)) {
            fault->notes.emplace_back(kCannotBeSuppressed);
        }
        return fault;
    }
    if (options.checks && !options.printing && !options.debug.visible_variables) {
        for (const Diagnostic& fault : check_constants_and_code(program, builds, placement, grid)) {
            if (!is_suppressed(fault)) {
                return fault;
            }
        }
    }
    return std::nullopt;
}

std::vector<Diagnostic> porting_notes_of(const std::vector<KernelBuilds>& builds, const Treatments& treatments) {
    std::vector<OlderUse> uses;
    for (const KernelBuilds& kernel : builds) {
        for (const std::optional<BuiltKernel>& built : kernel) {
            if (built) {
                uses.insert(uses.end(), built->older_uses.begin(), built->older_uses.end());
            }
        }
    }
    std::vector<Diagnostic> notes;
    for (Diagnostic& note : porting_notes(std::move(uses))) {
        const Treatment treatment = treatment_of(note, treatments);
        note.severity = treatment == Treatment::Error ? Severity::Error : note.severity;
        if (treatment != Treatment::Suppress) {
            notes.push_back(std::move(note));
        }
    }
    return notes;
}

Treatment judge(const Finding& finding, const Treatments& treatments, Locator& locator) {
    const Treatment treatment = treatments.of(finding.kind, locator.treatment_by_comment(finding));
    return treatment == Treatment::Default && finding.harmless && treatments.harmless_only_warns ? Treatment::Warn
                                                                                                 : treatment;
}

void check_timing_only(const RunOptions& options) {
    const bool captures = !options.capture.value_or(platform::environment("TENSIM_CAPTURE").value_or("")).empty();
    if (options.timing_only && (options.count_rounding || options.stop_at_non_finite || captures)) {
        throw BadInput("", fmt::format("a timing-only run computes no values, so it cannot {}",
                                       captures ? "be captured or explained" : "count roundings or look for NaNs"));
    }
}

// Those that watch the registers need them to be current.
unsigned threads_for(const RunOptions& options) {
    if (options.watcher != nullptr || options.count_rounding || options.stop_at_non_finite) {
        return 1;
    }
    return options.threads != 0 ? options.threads : std::max(std::thread::hardware_concurrency(), 1U);
}

void run_to_end(Machine& machine, const RunOptions& options) {
    while (machine.advance() == Machine::Status::Running) {
        if (options.cancel != nullptr && *options.cancel) {
            machine.interrupt();
        } else if (options.progress) {
            options.progress(machine.cycles());
        }
    }
}

std::vector<LineRounding> rounding_of(const explain::Census& census, Locator& locator) {
    std::vector<LineRounding> lines;
    for (const explain::Census::Entry& entry : census.entries()) {
        add_to(lines, {locator.lines_of(entry.origin).front(), entry.call, entry.stage, entry.elements});
    }
    return lines;
}

size_t busy_cores(const ProgramLaunch& launch) {
    return static_cast<size_t>(std::count_if(launch.cores.begin(), launch.cores.end(), [](const CoreLaunch& core) {
        return std::any_of(core.kernels.begin(), core.kernels.end(),
                           [](const auto& kernel) { return kernel.has_value(); });
    }));
}

}  // namespace

Cycles default_cycle_limit(size_t cores) {
    return std::max(Cycles{1'000'000'000} / std::max<size_t>(cores, 1), Cycles{100'000'000});
}

void add_to(std::vector<LineRounding>& lines, const LineRounding& line) {
    const auto place_of = [](const LineRounding& of) { return std::tie(of.place.file, of.place.line); };
    const auto [first, last] = std::ranges::equal_range(lines, place_of(line), {}, place_of);
    const auto same = std::find_if(
        first, last, [&](const LineRounding& other) { return other.call == line.call && other.stage == line.stage; });
    if (same == last) {
        lines.insert(last, line);
    } else {
        std::ranges::transform(same->elements, line.elements, same->elements.begin(), std::plus{});
    }
}

Device::Device(Compiler& compiler, Grid grid, L1Settings l1)
    : compiler_(compiler),
      memories_(checked(grid), {.advise_huge_pages = platform::advise_huge_pages}),
      allocator_(l1) {}

void Device::check(const Program& program) const { place_program(program, grid(), allocator_.l1_bounds()); }

BuiltProgram Device::build(const Program& program, const RunOptions& options) {
    Preparation prepared(program, *this, compiler_);
    return {prepared.program, prepared.build(options), compiler_.system_folders()};
}

RunResult Device::run(const Program& program, const RunOptions& options) {
    options.treatments.check();
    check_timing_only(options);
    Preparation prepared(program, *this, compiler_);
    Placement& placement = prepared.placement;
    std::vector<KernelBuilds> builds;
    try {
        builds = prepared.build(options);
    } catch (const Error& error) {
        LaunchCapture(*this, shadow_, prepared.program, prepared.files, options)
            .finish({.diagnostics = {error.diagnostic()}});
        throw;
    }
    LaunchCapture capture(*this, shadow_, prepared.program, prepared.files, options);
    if (std::optional<Diagnostic> fault = check_budgets(prepared.program, builds, placement, grid(), options)) {
        RunResult refused{.diagnostics = {std::move(*fault)}};
        capture.finish(refused);
        return refused;
    }
    placement.launch.seed = options.seed;
    placement.launch.timing_only = options.timing_only;
    placement.launch.cycle_limit = options.cycle_limit.value_or(default_cycle_limit(busy_cores(placement.launch)));
    for (const L1Write& write : placement.writes) {
        for (uint32_t i = 0; i < write.words.size(); ++i) {
            memories_.l1[write.core].set_word(write.address + i * 4, write.words[i]);
        }
        shadow_.fill(l1_of(write.core), write.address.offset, write.words.size() * 4, undefined::kDefined);
        mark_real(l1_of(write.core), write.address.offset, write.words.size() * 4);
    }

    const unsigned threads = threads_for(options);
    tensix::Crew crew(threads, memories_.dram);
    placement.launch.crew = threads > 1 ? &crew : nullptr;
    sfpu_programs_ = sfpu_programs_ ? sfpu_programs_ : std::make_shared<sfpu::ProgramCache>();
    placement.launch.sfpu_programs = sfpu_programs_;
    Machine machine(memories_, placement.launch);
    Locator locator(machine, grid(), prepared.program, builds,
                    builds.empty() ? std::vector<std::filesystem::path>{} : compiler_.system_folders());
    machine.findings().set_judge([&](const Finding& finding) { return judge(finding, options.treatments, locator); });
    ZoneRecorder zones(machine.findings(), grid());
    machine.observers().add(zones);
    Printer printer(machine.findings(), grid(), options.printing.value_or(PrintOptions{}));
    if (options.printing) {
        machine.observers().add(printer);
    }
    UnverifiedCalls unverified(machine.findings());
    for (const ApiFunction& function : unverified_functions()) {
        unverified.watch(std::string(function.name));
    }
    machine.observers().add(unverified);
    if (!options.checks || options.timing_only) {
        shadow_.assume_defined();
    }
    std::optional<Checks> checks;
    if (options.checks) {
        checks.emplace(machine, memories_, placement.launch,
                       HostMemory{buffers_of(allocations()), shadow_, !direct_writes_.empty(), placement.scratchpads});
    }
    std::optional<undefined::SkippedData> skipped_data;
    std::optional<undefined::SkippedInputs> skipped_inputs;
    if (options.timing_only) {
        if (!skipped_) {
            skipped_.emplace().assume_defined();
        }
        machine.observers().add(skipped_data.emplace(machine, placement.launch, grid(), *skipped_));
    } else if (skipped_) {
        machine.observers().add(skipped_inputs.emplace(machine.findings(), placement.launch, *skipped_));
    }
    std::optional<explain::Census> census;
    if (options.count_rounding || options.stop_at_non_finite) {
        machine.observers().add(
            census.emplace(memories_, machine.findings(),
                           explain::Census::Options{options.count_rounding, options.stop_at_non_finite}));
    }
    Profiler profiler(machine, options.record);
    if (options.watcher != nullptr) {
        options.watcher->begin(machine, memories_, placement.launch);
    }
    run_to_end(machine, options);

    crew.finish();
    printer.finish();
    if (checks) {
        checks->finish();
    }

    RunResult result{!machine.findings().has_error(), machine.cycles(), locator.locate(machine.findings()),
                     zones.zones()};
    const std::vector<Diagnostic> notes = porting_notes_of(builds, options.treatments);
    result.diagnostics.insert(result.diagnostics.begin(), notes.begin(), notes.end());
    if (census && options.count_rounding) {
        result.rounding = rounding_of(*census, locator);
    }
    profiler.finish(locator, result);
    if (options.watcher != nullptr) {
        options.watcher->end(machine, memories_, locator);
    }
    capture.finish(result);
    result.captured = capture.launch_file();
    return result;
}

}  // namespace tensim
