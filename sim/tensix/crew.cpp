#include "sim/tensix/crew.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace tensim::tensix {
namespace {

// Past this many for each helper, the scheduler stops to work. It bounds the memory, and the wait after Ctrl-C.
constexpr size_t kMostBatchesEach = 24;

// About one batch. Sleeping and waking cost as much.
constexpr std::chrono::microseconds kLongestSpin{40};

}  // namespace

Crew::Crew(unsigned threads, Dram& dram) : dram_(dram), most_helpers_(threads - 1) { dram.set_borrower(this); }

Crew::~Crew() {
    dram_.set_borrower(nullptr);
    {
        const Lock lock(mutex_);
        ending_ = true;
        ++changes_;
    }
    work_posted_.notify_all();
    std::ranges::for_each(helpers_, &std::thread::join);
}

Batch& Crew::take_batch() {
    const Lock lock(mutex_);
    if (spare_.empty()) {
        spare_.reserve(2 * batches_.size() + 1);  // Giving one back must not throw.
        return batches_.emplace_back();
    }
    Batch* batch = spare_.back();
    spare_.pop_back();
    return *batch;
}

void Crew::post(Line& line, Batch& batch) {
    Lock lock(mutex_);
    if (line.batches.empty() && !line.running) {
        ready_.push_back(&line);
    }
    line.batches.push_back(&batch);
    ++unfinished_;
    ++changes_;
    while (unfinished_ > kMostBatchesEach * std::max<size_t>(helpers_.size(), 1)) {
        ready_.empty() ? wait_for_change(lock, work_done_, scheduler_asleep_) : run_first(*ready_.back(), lock);
    }
    const size_t awake = helpers_.size() - helpers_asleep_;
    if (ready_.size() <= awake || unfinished_ < 2) {
        return;
    }
    const bool any_asleep = helpers_asleep_ != 0;
    lock.unlock();
    any_asleep ? work_posted_.notify_one() : start_helper();
}

void Crew::start_helper() try {
    if (helpers_.size() < most_helpers_) {
        helpers_.emplace_back([this] { help(); });
    }
} catch (const std::system_error&) {
    most_helpers_ = 0;  // The scheduler does what no helper takes.
}

void Crew::catch_up(Line& line, Batch* last) {
    Lock lock(mutex_);
    while (line.running || !line.batches.empty()) {
        if (!line.running) {
            run_first(line, lock);
        } else if (!ready_.empty()) {
            run_first(*ready_.front(), lock);
        } else {
            wait_for_change(lock, work_done_, scheduler_asleep_);
        }
    }
    if (last != nullptr) {
        run(*last, line, lock);
    }
}

void Crew::finish() {
    std::ranges::for_each(backlogs_, &LateWork::finish);
    const Lock lock(mutex_);
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Crew::help() {
    for (Lock lock(mutex_); !ending_;) {
        ready_.empty() ? wait_for_change(lock, work_posted_, helpers_asleep_) : run_first(*ready_.front(), lock);
    }
}

void Crew::run_first(Line& line, Lock& lock) {
    ready_.erase(std::ranges::find(ready_, &line));
    Batch& batch = *line.batches.front();
    line.batches.pop_front();
    line.running = true;
    run(batch, line, lock);
    line.running = false;
    --unfinished_;
    if (!line.batches.empty()) {
        ready_.push_front(&line);
    }
    ++changes_;
    if (scheduler_asleep_ != 0) {
        work_done_.notify_one();
    }
}

void Crew::run(Batch& batch, const Line& line, Lock& lock) {
    lock.unlock();
    std::exception_ptr failure;
    try {
        batch.run(line.registers, line.l1);
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    batch.clear();
    lock.lock();
    failure_ = failure_ ? failure_ : failure;
    spare_.push_back(&batch);
}

// Yielding gives a loaded host its CPU back.
void Crew::wait_for_change(Lock& lock, std::condition_variable& signal, unsigned& sleepers) {
    const uint64_t seen = changes_;
    lock.unlock();
    const auto end = std::chrono::steady_clock::now() + kLongestSpin;
    while (changes_ == seen && std::chrono::steady_clock::now() < end) {
        std::this_thread::yield();
    }
    lock.lock();
    if (changes_ == seen) {
        ++sleepers;
        signal.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions): every caller loops.
        --sleepers;
    }
}

}  // namespace tensim::tensix
