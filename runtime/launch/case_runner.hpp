// Runs many launch files at once, and gives their results in order, as if they had run in turn.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "runtime/launch/run_case.hpp"

namespace tensim {

class CaseRunner {
public:
    // The cases share `threads`, where 0 is one for each CPU. Those that run on a backend, print or are captured take
    // turns, since their order would show.
    CaseRunner(std::vector<std::filesystem::path> cases, CaseOptions options, unsigned threads);
    CaseRunner(const CaseRunner&) = delete;
    CaseRunner& operator=(const CaseRunner&) = delete;
    ~CaseRunner();  // It lets the cases that have started end.

    // Call it once for each case. `progress` hears on this thread how far that case has got.
    CaseResult next(const std::function<void(Cycles)>& progress);

private:
    void work();
    CaseResult run_ahead(size_t index, Compiler& compiler);
    void stop();

    std::vector<std::filesystem::path> cases_;
    CaseOptions options_;
    CompilerOptions compiling_;
    std::optional<Compiler> compiler_;  // Only if the cases take turns.
    std::vector<std::atomic<Cycles>> reached_;

    std::mutex mutex_;
    std::condition_variable changed_;
    size_t started_ = 0;
    size_t given_ = 0;
    bool stopping_ = false;
    std::map<size_t, CaseResult> ready_;
    std::exception_ptr failure_;
    std::vector<std::thread> workers_;
};

}  // namespace tensim
