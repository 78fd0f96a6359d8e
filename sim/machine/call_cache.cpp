#include "sim/machine/call_cache.hpp"

#include <algorithm>
#include <bit>

#include "sim/arch/timing/movement.hpp"

namespace tensim {
namespace {

template <typename Function>
uint8_t site_of(Function function, std::vector<Function>& known) {
    const auto site = static_cast<size_t>(std::ranges::find(known, function) - known.begin());
    if (site == known.size() && function != nullptr) {
        known.push_back(function);
    }
    return static_cast<uint8_t>(site);
}

}  // namespace

void CallCache::clear() {
    entries_ = {};
    count_ = 0;
    idle_calls_ = {};
}

const CallCache::Entry* CallCache::add(uint32_t word, Risc risc, const Observers& observers) {
    const ApiCall* call = find_call(static_cast<abi::Call>(word % (1U << abi::kCallBits)));
    if (call == nullptr || !call->shares.admits(risc)) {
        return nullptr;
    }
    if (count_ == kPlaces * 3 / 4) {
        clear();
    }
    ++count_;
    size_t place = place_of(word);
    while (entries_[place].call != nullptr) {
        place = (place + 1) % kPlaces;
    }
    const auto cares = [&](const Observer<CallMade>* observer) { return observer->cares_about(call->id, risc); };
    const auto variables = static_cast<uint64_t>(std::popcount(word >> abi::kCallBits));
    entries_[place] = {word,
                       std::ranges::any_of(observers.of<CallMade>(), cares),
                       site_of(call->shares.of(risc), sites_->handlers),
                       site_of(call->is_private == always ? nullptr : call->is_private, sites_->tests),
                       call,
                       call->shares.of(risc),
                       call->is_private,
                       call->cost->cycles + timing::kRuntimeArgument.cycles * variables};
    if (entries_[place].handler == nullptr) {
        idle_calls_.add(word);
    }
    return &entries_[place];
}

}  // namespace tensim
