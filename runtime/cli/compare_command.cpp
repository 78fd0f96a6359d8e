#include "runtime/cli/compare_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <map>

#include "runtime/backend/ttnn_backend.hpp"
#include "runtime/base/table.hpp"
#include "runtime/base/text.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim {
namespace {

using Bytes = std::vector<uint8_t>;

class Comparison {
public:
    Comparison(fs::path path, Compiler& compiler, CaseOptions options)
        : path_(std::move(path)), compiler_(compiler), options_(std::move(options)) {}

    // A case that faults on the model is not sent on, since it could hang a card.
    int run(Backend& ttnn) {
        options_.on_finished = [this](const LaunchFile& file, const TensorReader& read) { keep(file, read); };
        if (const int status = run_side("tensim"); status != kExitPassed) {
            return status;
        }
        options_.backend = &ttnn;
        options_.on_finished = [this](const LaunchFile& file, const TensorReader& read) { check(file, read); };
        if (const int status = run_side("ttnn"); status != kExitPassed) {
            return status;
        }
        fmt::print("{}", printable(summary()));
        return mismatches_.empty() ? kExitPassed : kExitFailed;
    }

private:
    int run_side(std::string_view side) {
        finished_ = false;
        const CaseResult result = run_case(path_, compiler_, options_);
        for (const Diagnostic& diagnostic : result.diagnostics) {
            fmt::print(stderr, "{}", render(diagnostic));
        }
        if (finished_ && result.status < CaseStatus::Unsupported) {
            return kExitPassed;
        }
        fmt::print("{:<11} {}  on {}, so nothing was compared\n", name_of(std::max(result.status, CaseStatus::Fault)),
                   printable(path_.string()), side);
        return result.status >= CaseStatus::Unsupported ? kExitRefused : kExitFailed;
    }

    void keep(const LaunchFile& file, const TensorReader& read) {
        for (const LaunchTensor& tensor : file.tensors) {
            ours_[tensor.name] = gather_bands(tensor.tensor.paging, [&](const BandHandler& use) { read(tensor, use); });
        }
        finished_ = true;
    }

    void check(const LaunchFile& file, const TensorReader& read) {
        for (const LaunchTensor& tensor : file.tensors) {
            const Paging& paging = tensor.tensor.paging;
            Mismatch mismatch{tensor.name, paging.spec().format, paging.spec().layout, paging.elements()};
            read(tensor, [&](const Band& theirs) {
                const size_t offset = theirs.first_element * host_element_bytes(theirs.format);
                const std::span bytes = std::span(ours_.at(tensor.name)).subspan(offset, theirs.bytes.size());
                compare(paging, {theirs.format, theirs.first_element, bytes}, theirs, mismatch);
            });
            if (mismatch.different != 0) {
                mismatches_.push_back(std::move(mismatch));
            }
        }
        finished_ = true;
    }

    [[nodiscard]] std::string summary() const {
        if (mismatches_.empty()) {
            return fmt::format("{:<11} {}  {} equal in every bit on tensim and ttnn\n", "same", path_.string(),
                               counted(ours_.size(), "tensor"));
        }
        std::string text = fmt::format("{:<11} {}\n", "different", path_.string());
        for (const Mismatch& mismatch : mismatches_) {
            text += render(mismatch, {"tensim", "ttnn"});
        }
        const Mismatch& first = mismatches_.front();
        return fmt::format("{}help: `tensim explain CASE {} {}` shows how tensim came to the first\n", text,
                           first.tensor, fmt::join(first.first.front().index, " "));
    }

    fs::path path_;
    Compiler& compiler_;
    CaseOptions options_;
    bool finished_ = false;
    std::map<std::string, Bytes> ours_;
    std::vector<Mismatch> mismatches_;
};

}  // namespace

int compare_command(RunArguments arguments) {
    const std::vector<fs::path> cases = cases_of(arguments);
    const std::atomic<bool>& interrupted = platform::catch_interrupts();
    TtnnBackend ttnn({.time_limit = arguments.ttnn.time_limit, .every_tensor = true, .cancel = &interrupted});
    Compiler compiler({.threads = arguments.threads, .cancel = &interrupted});
    arguments.options.run.cancel = &interrupted;
    int status = kExitPassed;
    for (size_t i = 0; i < cases.size() && !interrupted; ++i) {
        status = std::max(status, Comparison(cases[i], compiler, arguments.options).run(ttnn));
        (void)std::fflush(stdout);
    }
    return interrupted ? kExitInterrupted : status;
}

}  // namespace tensim
