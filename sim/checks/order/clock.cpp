#include "sim/checks/order/clock.hpp"

#include <functional>

namespace tensim::order {
namespace {

bool covers(const std::vector<Epoch>& wide, const std::vector<Epoch>& narrow) {
    return wide.size() >= narrow.size() && std::equal(narrow.begin(), narrow.end(), wide.begin(), std::less_equal{});
}

}  // namespace

std::vector<Epoch>& Clock::own_far(size_t size) {
    if (far_.use_count() != 1) {
        far_ = std::make_shared<std::vector<Epoch>>(far_ ? *far_ : std::vector<Epoch>{});
    }
    far_->resize(std::max(far_->size(), size));
    return *far_;
}

void Clock::raise(Agent agent, Epoch epoch) {
    if (!knows(agent, epoch)) {
        (agent.core == core_ ? near_[agent.slot] : own_far(agent.index() + 1)[agent.index()]) = epoch;
    }
}

void Clock::join_far(const Clock& other) {
    if (other.far_ && other.far_ != far_) {
        if (!far_ || covers(*other.far_, *far_)) {
            far_ = other.far_;
        } else if (!covers(*far_, *other.far_)) {
            std::vector<Epoch>& far = own_far(other.far_->size());
            std::transform(other.far_->begin(), other.far_->end(), far.begin(), far.begin(),
                           [](Epoch a, Epoch b) { return std::max(a, b); });
        }
    }
    for (uint8_t slot = 0; slot < kAgentsPerCore; ++slot) {
        near_[slot] = std::max(near_[slot], other.of({core_, slot}));
        if (other.core_ != core_) {
            raise({other.core_, slot}, other.near_[slot]);
        }
    }
}

}  // namespace tensim::order
