#include "runtime/launch/case_runner.hpp"

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {
namespace {

// Results that wait for a slow case take memory.
constexpr size_t kMostAhead = 256;

bool lies_in(const fs::path& folder, const std::optional<fs::path>& file) {
    if (!file) {
        return false;
    }
    const fs::path way = fs::weakly_canonical(*file).lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
    return !way.empty() && *way.begin() != "..";
}

bool reads_from(const fs::path& folder, const LaunchFile& file) {
    const auto by_tensor = [&](const LaunchTensor& tensor) {
        return lies_in(folder, tensor.data) || lies_in(folder, tensor.expect) || lies_in(folder, tensor.stored);
    };
    return std::ranges::any_of(file.tensors, by_tensor) ||
           std::ranges::any_of(file.memory, [&](const auto& range) { return lies_in(folder, range.data); });
}

bool must_take_turns(const CaseOptions& options) {
    return options.backend != nullptr || options.run.printing || options.run.capture ||
           platform::environment("TENSIM_CAPTURE");
}

}  // namespace

CaseRunner::CaseRunner(std::vector<fs::path> cases, CaseOptions options, unsigned threads)
    : cases_(std::move(cases)), options_(std::move(options)), reached_(cases_.size()) {
    threads = threads != 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U);
    const size_t workers = must_take_turns(options_) ? 1 : std::clamp<size_t>(cases_.size(), 1, threads);
    compiling_ = {.threads = static_cast<unsigned>(threads / workers), .cancel = options_.run.cancel};
    options_.run.threads = compiling_.threads;
    if (workers == 1) {
        compiler_.emplace(compiling_);
        return;
    }
    try {
        while (workers_.size() < workers) {
            workers_.emplace_back([this] { work(); });
        }
    } catch (const std::system_error&) {  // The host may allow fewer threads than it has CPUs.
        if (workers_.empty()) {
            compiler_.emplace(compiling_);
        }
    }
}

CaseRunner::~CaseRunner() {
    stop();
    std::ranges::for_each(workers_, &std::thread::join);
}

void CaseRunner::stop() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
}

// A case may read what an earlier one writes to `--out`. It is then refused, and run again in its turn.
CaseResult CaseRunner::run_ahead(size_t index, Compiler& compiler) {
    CaseOptions options = options_;
    options.run.progress = [this, index](Cycles cycles) { reached_[index] = cycles; };
    if (!options.out) {
        return run_case(cases_[index], compiler, options);
    }
    bool may_be_early = true;
    CaseOptions ahead = options;
    ahead.on_parsed = [&](const LaunchFile& file) {
        if (reads_from(*options.out, file)) {
            throw BadInput("", "it has to wait for its turn");
        }
        may_be_early = false;
        if (options.on_parsed) {
            options.on_parsed(file);
        }
    };
    if (CaseResult result = run_case(cases_[index], compiler, ahead); !may_be_early) {
        return result;
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stopping_ || given_ == index; });
    const bool wanted = !stopping_;
    lock.unlock();
    return wanted ? run_case(cases_[index], compiler, options) : CaseResult{};
}

void CaseRunner::work() try {
    Compiler compiler(compiling_);
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return stopping_ || started_ < given_ + kMostAhead; });
        const bool cancelled = options_.run.cancel != nullptr && *options_.run.cancel;
        if (cancelled) {  // The caller may have just missed the flag, and then asks for one more result.
            changed_.wait(lock, [&] { return stopping_ || started_ <= given_; });
        }
        if (stopping_ || started_ == cases_.size()) {
            return;
        }
        const size_t index = started_++;
        lock.unlock();
        CaseResult result = run_ahead(index, compiler);
        lock.lock();
        ready_.emplace(index, std::move(result));
        changed_.notify_all();
    }
} catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
    changed_.notify_all();
}

CaseResult CaseRunner::next(const std::function<void(Cycles)>& progress) {
    if (compiler_) {
        options_.run.progress = progress;
        return run_case(cases_.at(given_++), *compiler_, options_);
    }
    std::unique_lock lock(mutex_);
    while (
        !changed_.wait_for(lock, std::chrono::milliseconds(50), [&] { return failure_ || ready_.contains(given_); })) {
        progress(reached_.at(given_));
    }
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    CaseResult result = std::move(ready_.extract(given_++).mapped());
    changed_.notify_all();
    return result;
}

}  // namespace tensim
