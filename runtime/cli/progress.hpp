// A line on the terminal that shows how far a long case has got. Elsewhere it writes nothing.
#pragma once

#include <atomic>
#include <future>
#include <string>
#include <thread>

#include "sim/arch/units.hpp"

namespace tensim {

class Progress {
public:
    explicit Progress(const std::string& label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void reached(Cycles cycles) { cycles_.store(cycles.count, std::memory_order_relaxed); }

private:
    void draw_until(const std::future<void>& done, const std::string& label) const;

    std::atomic<uint64_t> cycles_{0};
    std::promise<void> done_;
    std::thread painter_;  // A thread, so that the line also moves while kernels are compiled.
};

}  // namespace tensim
