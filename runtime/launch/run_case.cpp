#include "runtime/launch/run_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/device/recording.hpp"
#include "runtime/launch/json_value.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/launch/launch_memory.hpp"
#include "runtime/tensor/npy.hpp"

namespace tensim {
namespace {

Diagnostic about_file(const fs::path& path, std::string_view kind, std::string_view cause, uint32_t line = 0) {
    return {std::string(kind), Severity::Error, fmt::format("{}: {}", path.string(), cause), {{path, line}}};
}

// Several programs may share a kernel.
bool repeats_porting_note(const Diagnostic& note, const std::vector<Diagnostic>& earlier) {
    return note.kind == kind::kOlderApi && std::ranges::any_of(earlier, [&](const Diagnostic& other) {
               return other.message == note.message && other.locations[0].file == note.locations[0].file &&
                      other.locations[0].line == note.locations[0].line;
           });
}

class CaseRun {
public:
    CaseRun(const JsonValue& root, Compiler& compiler, const CaseOptions& options, CaseResult& result)
        : options_(options),
          result_(result),
          device_(open_device_for(root, compiler, options.grid)),
          file_(parse_launch_file(root, fs::weakly_canonical(fs::absolute(result.path)).parent_path(), device_)) {}

    // Some faults keep a program from being built or launched. A case may declare those too.
    void run() {
        try {
            run_and_judge();
        } catch (const Error& error) {
            if (!accept_if_declared(error.diagnostic())) {
                throw;
            }
        } catch (const BadInput& error) {
            if (!accept_if_declared(about_file(result_.path, error.kind_name(), error.what()))) {
                throw;
            }
        }
    }

private:
    [[nodiscard]] bool is_declared(const Diagnostic& diagnostic) const {
        return std::ranges::any_of(file_.diagnostics,
                                   [&](const DeclaredDiagnostic& declared) { return matches(declared, diagnostic); });
    }

    bool accept_if_declared(const Diagnostic& refusal) {
        const bool declared = is_declared(refusal);
        if (declared) {
            result_.diagnostics.push_back(refusal);
            judge(false);
        }
        return declared;
    }

    // Everything that can be refused is, before any kernel is built.
    void run_and_judge() {
        if (options_.on_parsed) {
            options_.on_parsed(file_);
        }
        for (size_t i = 0; i < file_.programs.size(); ++i) {
            at_key(fmt::format("programs[{}]", i), [&] { device_.check(file_.programs[i]); });
        }
        for (const LaunchTensor& tensor : file_.tensors) {
            at_key("tensors." + tensor.name, [&] { prepare(tensor); });
        }
        for (size_t i = 0; i < file_.memory.size(); ++i) {
            at_key(fmt::format("memory[{}].data", i),
                   [&] { load_range(device_, file_.memory[i].range, file_.memory[i].data); });
        }
        const bool finished =
            options_.backend != nullptr
                ? run_on_backend()
                : std::ranges::all_of(file_.programs, [&](const Program& program) { return run_program(program); });
        if (finished && options_.on_finished) {
            options_.on_finished(file_,
                                 [this](const LaunchTensor& tensor, const BandHandler& use) { read(tensor, use); });
        }
        if (finished && !options_.run.timing_only) {
            std::for_each(file_.tensors.begin(), file_.tensors.end(),
                          [&](const LaunchTensor& tensor) { collect(tensor); });
        }
        judge(finished);
    }

    [[nodiscard]] bool is_written_out(const LaunchTensor& tensor) const {
        return options_.out && (tensor.expect || (!tensor.data && !tensor.stored));
    }

    [[nodiscard]] fs::path output_path(const LaunchTensor& tensor) const {
        return options_.out.value_or("") / result_.path.stem() / (tensor.name + ".npy");
    }

    void check_output(const LaunchTensor& tensor) const {
        host_bytes_of(tensor.tensor.paging);
        if (tensor.name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos) {
            throw BadInput("", "--out makes a file of this name, so it cannot hold a slash");
        }
        for (const LaunchTensor& other : file_.tensors) {
            for (const std::optional<fs::path>& input : {other.data, other.expect, other.stored}) {
                if (std::error_code ignored; input && fs::equivalent(*input, output_path(tensor), ignored)) {
                    throw BadInput("", fmt::format("--out would overwrite {}, which this case reads", shown(*input)));
                }
            }
        }
    }

    void prepare(const LaunchTensor& tensor) {
        const Paging& paging = tensor.tensor.paging;
        if (is_written_out(tensor)) {
            check_output(tensor);
        }
        if (tensor.data) {
            at_key("data", [&] {
                NpyReader reader(*tensor.data, paging);
                device_.write(tensor.tensor, [&reader](const Band& band) { reader.read(band); });
            });
        }
        if (tensor.stored) {
            at_key("stored", [&] { load_stored(device_, tensor.tensor, *tensor.stored); });
        }
        if (tensor.expect) {
            at_key("expect", [&] { return NpyReader(*tensor.expect, paging); });
        }
    }

    bool run_program(const Program& program) {
        RunOptions options = options_.run;
        if (options.record.events) {  // The limit is the whole case's.
            *options.record.events -= events_kept_;
        }
        const RunResult run =
            options_.launcher ? options_.launcher(device_, file_, program, options) : device_.run(program, options);
        result_.cycles += run.cycles;
        ++result_.programs;
        if (!run.finished ||
            (run.bottleneck && (!result_.bottleneck || run.cycles > result_.bottleneck->program_cycles))) {
            result_.bottleneck = run.bottleneck;
        }
        if (run.recording) {
            result_.recordings.push_back(run.recording);
            events_kept_ += run.recording->events.size();
        }
        for (const Diagnostic& diagnostic : run.diagnostics) {
            if (!repeats_porting_note(diagnostic, result_.diagnostics)) {
                result_.diagnostics.push_back(diagnostic);
            }
        }
        result_.zones.insert(result_.zones.end(), run.zones.begin(), run.zones.end());
        if (options_.run.count_rounding) {
            std::vector<LineRounding>& lines = result_.rounding ? *result_.rounding : result_.rounding.emplace();
            for (const LineRounding& line : run.rounding) {
                add_to(lines, line);
            }
        }
        return run.finished;
    }

    bool run_on_backend() {
        const std::optional<Diagnostic> stop = options_.backend->run(result_.path, file_, device_);
        file_.diagnostics.clear();  // Only the model looks for them.
        if (stop) {
            result_.diagnostics.push_back(*stop);
        }
        return !stop;
    }

    void read(const LaunchTensor& tensor, const BandHandler& use) {
        options_.backend != nullptr ? options_.backend->read(tensor, use) : device_.read(tensor.tensor, use);
    }

    void compare_with(const fs::path& expect, const LaunchTensor& tensor) {
        const Paging& paging = tensor.tensor.paging;
        Mismatch mismatch{tensor.name, paging.spec().format, paging.spec().layout, paging.elements()};
        NpyReader reader(expect, paging);
        std::vector<uint8_t> buffer;
        read(tensor, [&](const Band& got) {
            buffer.resize(got.bytes.size());
            const Band expected{got.format, got.first_element, buffer};
            reader.read(expected);
            compare(paging, got, expected, mismatch);
        });
        ++result_.tensors_compared;
        if (mismatch.different != 0) {
            result_.mismatches.push_back(std::move(mismatch));
        }
    }

    void write_out(const LaunchTensor& tensor) {
        const TensorSpec& spec = tensor.tensor.paging.spec();
        save_npy(output_path(tensor), spec.format, spec.shape,
                 gather_bands(tensor.tensor.paging, [&](const BandHandler& use) { read(tensor, use); }));
    }

    void collect(const LaunchTensor& tensor) {
        if (tensor.expect) {
            at_key(fmt::format("tensors.{}.expect", tensor.name), [&] { compare_with(*tensor.expect, tensor); });
        }
        if (is_written_out(tensor)) {
            at_key("--out", [&] { write_out(tensor); });
        }
    }

    void fail(CaseStatus status, std::string_view kind, const std::string& message) {
        result_.status = std::max(result_.status, status);
        result_.diagnostics.push_back({std::string(kind), Severity::Error, message, {{result_.path}}});
    }

    void judge(bool finished) {
        result_.status = result_.mismatches.empty() ? CaseStatus::Passed : CaseStatus::Mismatch;
        const std::vector<Diagnostic> reported = result_.diagnostics;
        for (const Diagnostic& diagnostic : reported) {
            if (diagnostic.kind == kind::kUnsupported || diagnostic.kind == kind::kInterrupted) {
                result_.status = diagnostic.kind == kind::kUnsupported ? CaseStatus::Unsupported : CaseStatus::Fault;
                return;  // The run says nothing about what was declared.
            }
            if (diagnostic.severity != Severity::Note && !is_declared(diagnostic)) {
                result_.status = CaseStatus::Fault;
            }
        }
        for (const DeclaredDiagnostic& declared : file_.diagnostics) {
            if (std::none_of(reported.begin(), reported.end(),
                             [&](const Diagnostic& diagnostic) { return matches(declared, diagnostic); })) {
                report_missing(declared);
            }
        }
        const bool expects = std::any_of(file_.tensors.begin(), file_.tensors.end(),
                                         [](const LaunchTensor& tensor) { return tensor.expect.has_value(); });
        if (!finished && expects && result_.status == CaseStatus::Passed) {
            fail(CaseStatus::Fault, kind::kMissingDiagnostic,
                 "the declared error stopped the run, so the tensors that have `expect` cannot be compared");
        }
    }

    void report_missing(const DeclaredDiagnostic& declared) {
        if (declared.kind == "print-dropped") {  // Stored cases declare it for any print, and it now takes 64 MiB.
            return;
        }
        if (options_.run.timing_only || options_.run.treatments.of(declared.kind) == Treatment::Suppress) {
            return;
        }
        if (!is_ever_reported(declared.kind)) {
            fail(CaseStatus::Unsupported, kind::kUnsupported,
                 fmt::format("diagnostics: the case declares `{}`, which only `tensim explain` shows", declared.kind));
            return;
        }
        fail(CaseStatus::Fault, kind::kMissingDiagnostic,
             fmt::format("diagnostics: the case declares {}[{}]{}{}, which was not reported",
                         name_of(declared.severity), declared.kind, declared.file.empty() ? "" : " in " + declared.file,
                         declared.lines.empty() ? "" : fmt::format(" at line {}", fmt::join(declared.lines, " or "))));
    }

    const CaseOptions& options_;
    CaseResult& result_;
    Device device_;
    LaunchFile file_;
    size_t events_kept_ = 0;
};

CaseStatus status_of(const Diagnostic& refusal) {
    if (refusal.kind == kind::kInterrupted) {
        return CaseStatus::Fault;
    }
    return refusal.kind == kind::kUnsupported ? CaseStatus::Unsupported : CaseStatus::Invalid;
}

CaseResult run_once(const fs::path& path, Compiler& compiler, const CaseOptions& options) {
    CaseResult result{path};
    result.backend = options.backend != nullptr ? options.backend->name() : "";
    result.timing_only = options.run.timing_only;
    Diagnostic refusal;
    try {
        CaseRun(JsonValue::parse(read_file(path, kMaxLaunchFileBytes)), compiler, options, result).run();
        return result;
    } catch (const Error& error) {
        refusal = error.diagnostic();
    } catch (const JsonSyntaxError& error) {
        refusal = about_file(path, kind::kBadInput, error.what(), error.line);
    } catch (const BadInput& error) {
        refusal = about_file(path, error.kind_name(), error.what());
    } catch (const fs::filesystem_error& error) {
        refusal = about_file(path, kind::kEnvironment, error.what());
    } catch (const std::bad_alloc&) {
        refusal = about_file(path, kind::kEnvironment, "the host has run out of memory");
    } catch (const std::exception& error) {
        refusal = about_file(path, kind::kInternal, fmt::format("a fault in tensim itself: {}", error.what()));
    }
    result.status = status_of(refusal);
    result.diagnostics.push_back(std::move(refusal));
    return result;
}

// What went wrong only with printing on.
void add_print_troubles(const CaseResult& printed, CaseResult& result) {
    for (Diagnostic diagnostic : printed.diagnostics) {
        const bool known = std::any_of(result.diagnostics.begin(), result.diagnostics.end(),
                                       [&](const Diagnostic& other) { return other.kind == diagnostic.kind; });
        if (!known && (diagnostic.severity == Severity::Error || diagnostic.kind == kind::kPrintDropped)) {
            diagnostic.message = fmt::format("with printing on, {}", diagnostic.message);
            result.status =
                std::max(result.status, diagnostic.severity == Severity::Error ? printed.status : result.status);
            result.diagnostics.push_back(std::move(diagnostic));
        }
    }
}

}  // namespace

std::string_view name_of(CaseStatus status) {
    constexpr std::array<std::string_view, 5> kNames{"passed", "mismatch", "fault", "unsupported", "invalid"};
    return kNames[static_cast<size_t>(status)];
}

// Prints change how the code around them is compiled, so the text comes from a run of its own.
CaseResult run_case(const fs::path& path, Compiler& compiler, const CaseOptions& options) {
    if (!options.run.printing) {
        return run_once(path, compiler, options);
    }
    CaseOptions printing{options.grid, options.run};
    printing.run.record = {};
    const CaseResult printed = run_once(path, compiler, printing);
    CaseOptions silent = options;
    silent.run.printing.reset();
    CaseResult result = run_once(path, compiler, silent);
    add_print_troubles(printed, result);
    return result;
}

}  // namespace tensim
