#include "runtime/compiler/build_errors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/api_status.hpp"
#include "runtime/compiler/compiler_output.hpp"
#include "runtime/program/arguments.hpp"
#include "sim/machine/api.hpp"

namespace tensim {
namespace {

constexpr size_t kNone = std::string_view::npos;

// An `llk_*` call that is modelled, and so only out of sight.
std::optional<Risc> thread_that_declares(std::string_view name) {
    const ApiCall* call = name.starts_with("llk_") ? find_call(abi::call_named(std::string(name).c_str())) : nullptr;
    for (const Risc thread : {Risc::Unpack, Risc::Math, Risc::Pack}) {
        if (call != nullptr && call->shares.of(thread) != nullptr) {
            return thread;
        }
    }
    return std::nullopt;
}

// Such as "no type named 'vFloat' in namespace 'sfpi'", where either name may be one that we lack.
std::optional<std::string> unmodelled_part(std::string_view error) {
    constexpr std::string_view kUndefined = "undefined symbol: ";
    if (const size_t at = error.find(kUndefined);
        at != kNone && is_unmodelled_name(error.substr(at + kUndefined.size()))) {
        return fmt::format("`{}`", error.substr(at + kUndefined.size()));
    }
    const std::vector<std::string_view> pieces = split(error.substr(error.find("error: ")), "'");
    if (error.ends_with("' file not found") && pieces.size() == 3 && is_unmodelled_header(pieces[1])) {
        return fmt::format("the header `{}`", pieces[1]);
    }
    constexpr std::array<std::string_view, 6> kComplaints{"undeclared identifier", "unknown type name",
                                                          "no member named",       "no type named",
                                                          "no template named",     "no matching function"};
    const bool about_a_name = std::any_of(kComplaints.begin(), kComplaints.end(),
                                          [&](std::string_view words) { return pieces[0].find(words) != kNone; });
    for (size_t quoted = 1; about_a_name && quoted < pieces.size() && !pieces[quoted - 1].ends_with("did you mean ");
         quoted += 2) {
        if (is_unmodelled_name(pieces[quoted]) && !thread_that_declares(pieces[quoted])) {
            return fmt::format("`{}`", pieces[quoted]);
        }
    }
    return std::nullopt;
}

std::string help_for(std::string_view error) {
    const auto says = [error](const std::string& words) { return error.find(words) != kNone; };
    if (says("undefined symbol: kernel_main")) {
        return "a kernel must define `void kernel_main()`";
    }
    if (says("'ttnn/") || says("'cpp/ttnn/")) {
        return "for ttnn's own headers, set TT_METAL_HOME to the folder of the installed ttnn package";
    }
    const std::vector<std::string_view> pieces = split(error, "'");
    const std::optional<Risc> thread = thread_that_declares(pieces.size() > 1 ? pieces[1] : "");
    if (thread && says("undeclared identifier")) {
        const std::string_view others = *thread == Risc::Math ? "MATH" : "PACK";
        return fmt::format("only one thread has `{}`: include its header, and call it inside `{}(...)`", pieces[1],
                           *thread == Risc::Unpack ? "UNPACK" : others);
    }
    for (const std::string_view space : {"args", "dfb", "sem", "tensor", "scratch"}) {
        if (says(fmt::format("in namespace '{}'", space)) || says(fmt::format("undeclared identifier '{}'", space))) {
            return "a Metal 2.0 kernel gets its names from `bindings` and the named arguments of the launch file";
        }
    }
    return {};
}

}  // namespace

bool is_user_file(const fs::path& file, const std::vector<fs::path>& system_folders) {
    return std::none_of(system_folders.begin(), system_folders.end(),
                        [&](const fs::path& folder) { return file.native().starts_with((folder / "").native()); });
}

Diagnostic describe_build_failure(const fs::path& source, std::string_view output,
                                  const std::vector<fs::path>& system_folders) {
    const std::vector<std::string_view> lines = split(output, "\r\n");
    const auto is_error = [](std::string_view line) { return !line.starts_with(' ') && line.find("error: ") != kNone; };
    const auto first_error = std::find_if(lines.begin(), lines.end(), is_error);
    // An error in a header of ours is followed by notes that lead to the user's line, or preceded by the include chain.
    std::vector<std::string_view> candidates(
        first_error, first_error == lines.end() ? lines.end() : std::find_if(first_error + 1, lines.end(), is_error));
    candidates.insert(candidates.end(), std::make_reverse_iterator(first_error), lines.rend());
    Diagnostic diagnostic{std::string(kind::kCompileError),
                          Severity::Error,
                          fmt::format("{} does not compile", shown(source)),
                          {{source}}};
    for (const std::string_view line : candidates) {
        if (const std::optional<Location> location = location_in(line);
            location && is_user_file(location->file, system_folders)) {
            diagnostic.locations = {*location};
            break;
        }
    }
    if (const auto part = first_error == lines.end() ? std::nullopt : unmodelled_part(*first_error)) {
        const KernelFault fault = not_modelled(*part);
        diagnostic.kind = fault.kind;
        diagnostic.message = fmt::format("{}\n{}", fault.what(), *first_error);
        diagnostic.help = fault.help;
        return diagnostic;
    }
    constexpr size_t kMostShown = size_t{64} << 10;
    output = output.substr(0, kMostShown);
    diagnostic.message += lines.empty() ? "\nthe compiler ended without a message"
                                        : fmt::format("\n{}", output.substr(0, output.find_last_not_of('\n') + 1));
    diagnostic.help = help_for(first_error == lines.end() ? "" : *first_error);
    return diagnostic;
}

Diagnostic blame_arguments(Diagnostic failure, const KernelSpec& kernel) {
    const std::string_view output = failure.message;
    const std::string_view first = output.substr(std::min(output.find("error: "), output.size()));
    const std::string_view error = first.substr(0, first.find('\n'));
    if (!error.ends_with("no compile-time argument with this index")) {
        return failure;
    }
    // "static assertion failed due to requirement '3UL < ...".
    const std::string_view condition = error.substr(error.find('\'') + 1);
    const std::string index(condition.substr(0, condition.find_first_not_of("0123456789")));
    return {std::string(kind::kArgRange),
            Severity::Error,
            fmt::format("the kernel reads compile-time argument {}, and it was given {}, so it does not compile", index,
                        compile_time_words(kernel).size()),
            failure.locations,
            "give the kernel that argument, or correct the index",
            {fmt::format("the kernel is for cores {}", to_string(kernel.cores))}};
}

Diagnostic refuse_header(const fs::path& source, const fs::path& header) {
    const KernelFault fault = not_modelled(fmt::format("tt-metal's header `{}`", shown(header.lexically_normal())));
    return {std::string(fault.kind), Severity::Error, fault.what(), {{source}}, fault.help};
}

}  // namespace tensim
