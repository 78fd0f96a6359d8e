#include "runtime/compiler/translation.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/files.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/strict.hpp"

namespace tensim {
namespace {

constexpr uint64_t kMaxFileBytes = uint64_t{256} << 20;

void append(std::vector<Refusal>& refusals, const std::vector<Refusal>& more) {
    refusals.insert(refusals.end(), more.begin(), more.end());
}

}  // namespace

bool Translation::Attempt::uses_removed_names() const {
    return std::ranges::any_of(uses, [](const OlderUse& use) { return use.fate == OlderUse::Fate::Removed; });
}

Translation::Translation(const BuildRequest& request, const Toolchain& toolchain, fs::path folder)
    : request_(request), toolchain_(toolchain), folder_(std::move(folder)) {
    write_file(folder_ / "settings.h", {settings_header(request)});
    chosen_ = attempt(request.older);
    if (!may_be_older()) {
        return;
    }
    // The errors of a kernel that shows no sign of age are best told by the current headers.
    if (Attempt second = attempt(true); second.uses_removed_names()) {
        chosen_ = std::move(second);
    } else if (second.succeeded() && !request.strict) {
        chosen_ = std::move(second);
        chosen_.uses.push_back({.file = request.kernel->source});
    }
}

bool Translation::may_be_older() const {
    if (chosen_.older || chosen_.result.end == platform::ProcessResult::End::TimedOut) {
        return false;
    }
    const auto shows_age = [](const OlderUse& use) {
        return use.fate != OlderUse::Fate::Deprecated && !is_ttnn_header(use.file);
    };
    return !chosen_.succeeded() || (!request_.strict && std::ranges::any_of(chosen_.uses, shows_age));
}

Command Translation::command() const {
    Command command = compiler_flags(request_);
    command.insert(command.end(), {"-include", (folder_ / "settings.h").string()});
    return command;
}

Translation::Attempt Translation::attempt(bool older) const {
    const fs::path header_list = folder_ / "headers.txt";
    write_file(header_list, {});
    const auto started = std::chrono::system_clock::now();
    Command arguments = request_.strict ? strict_flags() : Command{};
    const Command common = command();
    arguments.insert(arguments.end(), common.begin(), common.end());
    arguments.insert(arguments.end(),
                     {"-Xclang", "-sys-header-deps", "-Xclang", "-header-include-file", "-Xclang", header_list.string(),
                      "-o", (folder_ / (older ? "older.o" : "kernel.o")).string()});
    Attempt attempt{older, toolchain_.compile(arguments, older)};
    attempt.sources = inspect_sources(*request_.kernel, read_file(header_list, kMaxFileBytes), toolchain_, started);
    attempt.uses = older_uses_in(attempt.result.output, toolchain_.system_folders());
    return attempt;
}

void Translation::hold_to_the_card() const {
    const std::vector<fs::path> ours = toolchain_.system_folders();
    const KernelSpec& kernel = *request_.kernel;
    std::vector<Refusal> refusals = refused_warnings(chosen_.result.output, ours);
    for (const OlderUse& use : chosen_.uses) {
        if (use.fate == OlderUse::Fate::Removed) {
            refusals.push_back({{use.file, use.line}, describe(use)});
        }
    }
    if (!chosen_.older) {
        const fs::path text = folder_ / "kernel.ii";
        Command arguments = command();
        arguments.insert(arguments.end(), {"-E", "-w", "-o", text.string()});
        if (const platform::ProcessResult result = toolchain_.compile(arguments, false);
            result.end != platform::ProcessResult::End::Succeeded) {
            throw Error(describe_build_failure(kernel.source, result.output, ours));
        }
        append(refusals, refused_words(read_file(text, kMaxFileBytes),
                                       std::holds_alternative<ComputeConfig>(kernel.config), ours));
        append(refusals, refused_statics(read_file(folder_ / "kernel.o", kMaxFileBytes), kernel.source));
    }
    if (!refusals.empty()) {
        throw Error(describe_refusals(kernel.source, std::move(refusals)));
    }
}

fs::path Translation::accepted_object() const {
    const fs::path& source = request_.kernel->source;
    if (chosen_.sources.foreign_header) {
        throw Error(refuse_header(source, *chosen_.sources.foreign_header));
    }
    if (!chosen_.succeeded()) {
        throw Error(blame_arguments(
            describe_build_failure(source, without_older_uses(chosen_.result.output), toolchain_.system_folders()),
            *request_.kernel));
    }
    if (request_.strict) {
        hold_to_the_card();
    }
    return folder_ / (chosen_.older ? "older.o" : "kernel.o");
}

}  // namespace tensim
