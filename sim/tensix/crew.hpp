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
class Crew {
public:
    // The scheduler's thread is one of `threads`.
    explicit Crew(unsigned threads) : most_helpers_(threads - 1) {}
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    // Every batch that is taken must be posted, or given to `finish`.
    Batch& take_batch();
    void post(Line& line, Batch& batch);

    // Returns once the line's batches have run, and `last` after them. It works rather than waits, if it can.
    void finish(Line& line, Batch* last);

    // Waits for all that is posted, and throws what any batch has thrown.
    void finish_all();

private:
    using Lock = std::unique_lock<std::mutex>;

    void help();
    void run_first(Line& line, Lock& lock);
    void run(Batch& batch, const Line& line, Lock& lock);
    void wait_for_change(Lock& lock, std::condition_variable& signal, unsigned& sleepers);
    void start_helper();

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
