// Host threads that do the tile arithmetic of one run, behind the scheduler's back.
//
// An engine's operations run in their order, on one thread at a time, and whoever needs a result waits for it. So the
// threads change no bit, cycle or diagnostic. They start when there is work for them, and none outlives the run.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "sim/memory/dram.hpp"
#include "sim/tensix/batch.hpp"

namespace tensim::tensix {

// The batches of one engine that wait for a thread. The crew's lock guards it.
struct Line {
    Registers& registers;
    L1& l1;
    std::deque<Batch*> batches{};
    bool running = false;
};

// Only the scheduler's thread calls this.
class Crew final : public LateWork {
public:
    // The scheduler's thread is one of `threads`.
    Crew(unsigned threads, Dram& dram);
    ~Crew() override;

    [[nodiscard]] Dram& dram() const { return dram_; }
    void enlist(LateWork& backlog) { backlogs_.push_back(&backlog); }

    // Every batch that is taken must be posted, or given to `catch_up`.
    Batch& take_batch();
    void post(Line& line, Batch& batch);

    // Returns once the line's batches have run, and `last` after them. It works rather than waits, if it can.
    void catch_up(Line& line, Batch* last);

    // Finishes every backlog, and throws what any batch has thrown.
    void finish() override;

private:
    using Lock = std::unique_lock<std::mutex>;

    void help();
    void run_first(Line& line, Lock& lock);
    void run(Batch& batch, const Line& line, Lock& lock);
    void wait_for_change(Lock& lock, std::condition_variable& signal, unsigned& sleepers);
    void start_helper();

    Dram& dram_;
    std::vector<LateWork*> backlogs_;
    unsigned most_helpers_;
    std::vector<std::thread> helpers_;
    std::deque<Batch> batches_;
    std::mutex mutex_;
    std::condition_variable work_posted_;
    std::condition_variable work_done_;
    std::atomic<uint64_t> changes_ = 0;  // What a thread watches for a moment before it sleeps.
    std::deque<Line*> ready_;            // Those that have batches and no thread.
    std::vector<Batch*> spare_;
    size_t unfinished_ = 0;  // Batches.
    unsigned helpers_asleep_ = 0;
    unsigned scheduler_asleep_ = 0;
    bool ending_ = false;
    std::exception_ptr failure_;
};

}  // namespace tensim::tensix
