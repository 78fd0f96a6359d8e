#include "runtime/cli/progress.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "runtime/base/text.hpp"
#include "runtime/platform/platform.hpp"

namespace tensim {

Progress::Progress(const std::string& label) {
    constexpr size_t kLongestLabel = 40;  // A line that wraps cannot be redrawn.
    if (platform::errors_go_to_terminal()) {
        painter_ = std::thread([this, done = done_.get_future(), text = printable(label.substr(0, kLongestLabel))] {
            draw_until(done, text);
        });
    }
}

Progress::~Progress() {
    if (painter_.joinable()) {
        done_.set_value();
        painter_.join();
    }
}

void Progress::draw_until(const std::future<void>& done, const std::string& label) const {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    if (done.wait_for(500ms) == std::future_status::ready) {
        return;
    }
    for (bool finished = false; !finished; finished = done.wait_for(100ms) == std::future_status::ready) {
        const uint64_t cycles = cycles_.load(std::memory_order_relaxed);
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        const std::string line =
            fmt::format("\r{}: {}, {:.1f} s\033[K", label, cycles == 0 ? "preparing" : fmt::format("cycle {}", cycles),
                        elapsed.count());
        (void)std::fputs(line.c_str(), stderr);
    }
    (void)std::fputs("\r\033[K", stderr);
}

}  // namespace tensim
