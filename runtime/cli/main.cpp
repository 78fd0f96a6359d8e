// The `tensim` command: its arguments, and nothing else.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "runtime/base/text.hpp"
#include "runtime/cli/compare_command.hpp"
#include "runtime/cli/debug_command.hpp"
#include "runtime/cli/doctor_command.hpp"
#include "runtime/cli/explain_command.hpp"
#include "runtime/cli/new_command.hpp"
#include "runtime/cli/plan_command.hpp"
#include "runtime/cli/profile_command.hpp"
#include "runtime/cli/rounding_command.hpp"
#include "runtime/cli/run_command.hpp"
#include "runtime/debug/words.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim {
namespace {

// Stricter than CLI11, which wraps a negative number and reads 010 as octal.
template <typename T>
T count_of(const std::string& flag, const std::string& text) {
    const T value = parse_number<T>(text).value_or(0);
    if (value == 0) {
        throw BadInput(flag, fmt::format("expected a whole number above 0, found {}", in_quotes(text)));
    }
    return value;
}

std::filesystem::path path_of(const std::string& flag, const std::string& text) {
    if (text.empty()) {
        throw BadInput(flag, "expected a path");
    }
    return text;
}

bool is_ttnn(const std::string& backend) {
    if (backend != "sim" && backend != "ttnn") {
        throw BadInput("--backend", fmt::format("expected sim or ttnn, found {}", in_quotes(backend)));
    }
    return backend == "ttnn";
}

// A flag that the backend would ignore is refused.
void check_flags_apply(const CLI::App& run, bool on_ttnn) {
    const std::vector<std::string_view> for_ttnn =
        split("CASE --out --report --grid --threads --no-checks --backend --timeout", " ");
    for (const CLI::Option* option : run.parse_order()) {
        const std::string flag = option->get_name();
        if (on_ttnn ? std::ranges::count(for_ttnn, flag) == 0 : flag == "--timeout") {
            throw BadInput(flag, fmt::format("this works only with --backend {}", on_ttnn ? "sim" : "ttnn"));
        }
    }
}

CLI::Option* add_option(CLI::App& command, const std::string& flag, const std::string& value, const std::string& help,
                        const std::function<void(const std::string&)>& take) {
    return command.add_option_function<std::string>(flag, take, help)->type_name(value);
}

void add_kinds_option(CLI::App& command, const std::string& flag, const std::string& help, Treatments& treatments,
                      std::vector<std::string> Treatments::*list) {
    const auto take = [&treatments, list](const std::string& text) {
        const std::vector<std::string_view> names = text.empty() ? std::vector{std::string_view()} : split(text, ", ");
        (treatments.*list).insert((treatments.*list).end(), names.begin(), names.end());
        try {
            treatments.check();
        } catch (const BadInput& error) {
            throw BadInput("", fmt::format("--{}", error.what()));
        }
    };
    add_option(command, flag, "KIND,...", help, take)
        ->multi_option_policy(CLI::MultiOptionPolicy::Join)
        ->delimiter(',');
}

void add_machine_options(CLI::App& command, CaseOptions& options, unsigned& threads) {
    add_option(command, "--grid", "WxH", "The worker grid, up to 13x10 (default 11x10)",
               [&](const auto& text) { options.grid = grid_of("--grid", text); });
    add_option(command, "--threads", "N", "Use N host threads (default: one for each CPU)",
               [&](const auto& text) { options.run.threads = threads = count_of<unsigned>("--threads", text); });
    add_option(command, "--max-cycles", "N",
               "Stop a program after N cycles (default: 1000000000 divided by its cores, and at least 100000000)",
               [&](const auto& text) { options.run.cycle_limit = Cycles{count_of<uint64_t>("--max-cycles", text)}; });
    add_option(command, "--seed", "N", "Vary the latencies; the same N gives the same run", [&](const auto& text) {
        options.run.seed = parse_number<uint64_t>(text);
        if (!options.run.seed) {
            throw BadInput("--seed", fmt::format("expected a whole number, found {}", in_quotes(text)));
        }
    });
    add_kinds_option(command, "--suppress", "Do not report these kinds, and go on", options.run.treatments,
                     &Treatments::suppress);
    add_kinds_option(command, "--error", "Report these kinds as errors", options.run.treatments, &Treatments::error);
    command.add_flag_callback(
        "--no-checks", [&] { options.run.checks = false; }, "Report only the faults after which a kernel cannot go on");
}

void add_case_options(CLI::App& command, RunArguments& arguments) {
    command
        .add_option_function<std::vector<std::string>>(
            "CASE", [&](const std::vector<std::string>& cases) { arguments.cases.assign(cases.begin(), cases.end()); },
            "A launch file, or a folder of them")
        ->required()
        ->type_name("");
    add_option(command, "--timeout", "SECONDS", "Stop ttnn if a case takes longer (default 600)",
               [&](const auto& text) {
                   arguments.ttnn.time_limit = std::chrono::seconds(count_of<uint32_t>("--timeout", text));
               });
}

void add_run_options(CLI::App& run, RunArguments& arguments) {
    CaseOptions& options = arguments.options;
    add_case_options(run, arguments);
    add_option(run, "--out", "DIR", "Write the results to DIR/<case>/<tensor>.npy",
               [&](const auto& text) { options.out = path_of("--out", text); });
    add_option(run, "--report", "FILE", "Write a JSON report",
               [&](const auto& text) { arguments.report = path_of("--report", text); });
    add_machine_options(run, options, arguments.threads);
    run.add_flag("--strict", options.run.strict,
                 "Refuse what a card's build would: removed names, its warnings, and C++ newer than 17");
    run.add_flag("--rounding-summary", options.run.count_rounding,
                 "Count the elements that each kernel line rounds, flushes or saturates");
    run.add_flag("--stop-on-nonfinite", options.run.stop_at_non_finite,
                 "Stop where a NaN or an infinity is first produced");
    add_option(run, "--trace", "FILE", "Write a trace for Perfetto",
               [&](const auto& text) { arguments.trace = path_of("--trace", text); });
    run.add_flag("--timing-only", options.run.timing_only, "Count cycles, and skip tile arithmetic and bulk copies");
}

void add_profile_options(CLI::App& command, ProfileArguments& arguments) {
    add_run_options(command, arguments.run);
    command.remove_option(command.get_option("--timeout"));
    command.get_option("CASE")->description("A launch file, or two to compare");
    add_option(command, "--html", "FILE", "Write the page there (default: <case>.profile.html)",
               [&](const auto& text) { arguments.page = path_of("--html", text); });
    add_option(command, "--core", "X,Y", "Show one core, and not the mean of all",
               [&](const auto& text) { arguments.core = at_key("--core", [&] { return debug::core_of(text); }); });
}

void add_explain_options(CLI::App& command, ExplainArguments& arguments) {
    explain::Question& question = arguments.question;
    add_option(command, "CASE", "", "A launch file", [&](const auto& text) {
        question.path = path_of("CASE", text);
    })->required();
    add_option(command, "TENSOR", "", "The name of one of its tensors", [&](const auto& text) {
        question.tensor = text;
    })->required();
    const auto take_index = [&](const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            const std::vector<std::string_view> numbers = split(word, "[], ");
            question.index.insert(question.index.end(), numbers.begin(), numbers.end());
        }
    };
    command
        .add_option_function<std::vector<std::string>>("INDEX", take_index, "One for each dimension, or one flat index")
        ->type_name("");
    command.add_flag("--unfold", arguments.story.unfold, "Show each stage of a long accumulation");
    command.add_flag("--primitives", arguments.story.primitives, "Show each instruction of an SFPU routine");
    add_option(command, "--depth", "N", "Follow N matmuls or reductions in a row (default 1)",
               [&](const auto& text) { question.depth = count_of<uint32_t>("--depth", text); });
    add_machine_options(command, arguments.options, arguments.threads);
}

void add_debug_options(CLI::App& command, DebugArguments& arguments) {
    debug::SessionOptions& session = arguments.session;
    add_option(command, "CASE", "", "A launch file", [&](const auto& text) {
        arguments.path = path_of("CASE", text);
    })->required();
    command.add_option("ARGUMENTS", session.client_arguments, "After --, these go to the debugger")->type_name("");
    add_option(command, "--core", "X,Y", "Focus on one core",
               [&](const auto& text) { session.core = at_key("--core", [&] { return debug::core_of(text); }); });
    add_option(
        command, "--listen", "PORT",
        "Only serve, on 127.0.0.1, and print the command that attaches; 0 is any free port", [&](const auto& text) {
            session.port =
                at_key("--listen", [&] { return static_cast<uint16_t>(debug::Words(text).number("a port", 1 << 16)); });
        });
    command.add_flag("--optimised,--optimized", session.optimised,
                     "Keep the card's optimisation level, and so its cycles");
    command.add_flag_callback(
        "--lldb", [&] { session.client = debug::Client::Lldb; }, "Use lldb rather than gdb");
    add_option(command, "--script", "FILE", "Write the debugger's script there, for an editor",
               [&](const auto& text) { session.script = path_of("--script", text); });
    add_machine_options(command, arguments.options, arguments.threads);
}

// CLI11 would take these for flags, so they pass it behind a space.
bool is_negative_word(const std::string& word) {
    const std::string lower = lower_case(word);
    return lower.starts_with("-inf") || lower.starts_with("-nan") || lower.starts_with("-.");
}

void add_rounding_options(CLI::App& rounding, RoundingArguments& arguments) {
    const auto into = [](auto& target) {
        return [&target](const std::string& text) { target = text.substr(text.starts_with(' ') ? 1 : 0); };
    };
    add_option(rounding, "OPERATION", "", "add, sub or mul", into(arguments.operation))->required();
    add_option(rounding, "A", "", "A decimal, a hex float (0x1.8p-3), raw bits (0x3f80), inf or nan",
               into(arguments.a));
    add_option(rounding, "B", "", "The same", into(arguments.b));
    add_option(rounding, "--fidelity", "NAME", "LoFi, HiFi2, HiFi3 or HiFi4 (the default)", into(arguments.fidelity));
    add_option(rounding, "--dest", "BITS", "The width of DEST: 16 (the default) or 32", into(arguments.dest));
    add_option(rounding, "--format", "NAME", "Of the operands: bfloat16 (the default) or float32",
               into(arguments.format));
    rounding.add_flag("--sweep", arguments.sweep, "Count disagreements, where A and B may be LOW:HIGH or all");
    add_option(rounding, "--svg", "FILE", "Draw the sweep",
               [&](const auto& text) { arguments.svg = path_of("--svg", text); });
}

void add_plan_options(CLI::App& plan, PlanArguments& arguments) {
    const auto into = [](auto& target) { return [&target](const std::string& text) { target = text; }; };
    add_option(plan, "OP", "", std::string(kPlannedOperations), into(arguments.operation))->required();
    add_option(plan, "SHAPE", "", "Such as 32x8192; for matmul, MxKxN", into(arguments.shape))->required();
    add_option(plan, "--dtype", "NAME", "bfloat16 by default", into(arguments.dtype));
    add_option(plan, "--dim", "N,...", "The dimensions to reduce (default: the last), or all", into(arguments.dims));
    add_option(plan, "--memory", "NAME", "Where the tensors lie: dram (the default) or l1", into(arguments.memory));
    add_option(plan, "--grid", "WxH", "The worker grid, up to 13x10 (default 11x10)",
               [&](const auto& text) { arguments.grid = grid_of("--grid", text); });
    plan.add_flag("--tune", arguments.tune, "Simulate each alternative, and keep the best");
}

int run_tensim(int argc, char** argv) {
    CLI::App app("Runs Tenstorrent kernels on a model of a Blackhole p150.", "tensim");
    app.set_version_flag("--version", "tensim " TENSIM_VERSION);
    RunArguments arguments;
    CLI::App* run = app.add_subcommand("run", "Run launch files, and compare their output bits");
    add_run_options(*run, arguments);
    add_option(*run, "--backend", "NAME", "sim (the default), or ttnn for a card or ttsim",
               [&](const auto& text) { arguments.on_ttnn = is_ttnn(text); });
    ProfileArguments profile_arguments;
    CLI::App* profile = app.add_subcommand("profile", "Show the cycles of each source line, as text and as a page");
    add_profile_options(*profile, profile_arguments);
    ExplainArguments explain_arguments;
    CLI::App* explain = app.add_subcommand("explain", "Trace one element of a tensor back to the inputs");
    add_explain_options(*explain, explain_arguments);
    DebugArguments debug_arguments;
    CLI::App* debugger = app.add_subcommand("debug", "Step through the kernels of a launch file in gdb");
    add_debug_options(*debugger, debug_arguments);
    RoundingArguments rounding_arguments;
    CLI::App* rounding = app.add_subcommand("rounding", "Compare the FPU, the SFPU and IEEE on one operation");
    add_rounding_options(*rounding, rounding_arguments);
    CLI::App* compare = app.add_subcommand("compare", "Run launch files here and through ttnn, and show what differs");
    add_case_options(*compare, arguments);
    add_machine_options(*compare, arguments.options, arguments.threads);
    std::filesystem::path project;
    CLI::App* create =
        app.add_subcommand("new", "Write a reader, a compute kernel, a writer, a launch file and a test");
    add_option(*create, "NAME", "", "A new or empty folder", [&](const auto& text) {
        project = path_of("NAME", text);
    })->required();
    const CLI::App* doctor = app.add_subcommand("doctor", "Say what is missing, and how to get it");
    PlanArguments plan_arguments;
    CLI::App* plan = app.add_subcommand("plan", "Show how the kernel library would lay out and split an operation");
    add_plan_options(*plan, plan_arguments);
    app.require_subcommand(0, 1);
    try {
        std::vector<std::string> words;  // CLI11 takes them last first.
        for (int index = argc - 1; index > 0; --index) {
            words.push_back((is_negative_word(argv[index]) ? " " : "") + std::string(argv[index]));
        }
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kExitPassed : kExitRefused;
    }
    if (profile->parsed()) {
        return profile_command(std::move(profile_arguments));
    }
    if (explain->parsed()) {
        return explain_command(std::move(explain_arguments));
    }
    if (debugger->parsed()) {
        return debug_command(std::move(debug_arguments));
    }
    if (rounding->parsed()) {
        rounding_command(rounding_arguments);
        return kExitPassed;
    }
    if (plan->parsed()) {
        return plan_command(plan_arguments);
    }
    if (compare->parsed()) {
        return compare_command(std::move(arguments));
    }
    if (create->parsed()) {
        new_command(project);
        return kExitPassed;
    }
    if (doctor->parsed()) {
        return doctor_command();
    }
    if (!run->parsed()) {
        fmt::print(stderr, "{}", app.help());
        return kExitRefused;
    }
    check_flags_apply(*run, arguments.on_ttnn);
    return run_command(std::move(arguments));
}

int report(const Diagnostic& diagnostic) {
    (void)std::fputs(render(diagnostic).c_str(), stderr);
    return kExitRefused;
}

}  // namespace
}  // namespace tensim

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only if a message cannot be allocated.
    using namespace tensim;
    try {
        return run_tensim(argc, argv);
    } catch (const Error& error) {
        return report(error.diagnostic());
    } catch (const BadInput& error) {
        return report({std::string(kind::kBadInput), Severity::Error, error.what()});
    } catch (const std::exception& error) {
        return report({std::string(kind::kEnvironment), Severity::Error, error.what()});
    }
}
