// What serving a call takes, worked out once for each word that one kind of processor puts in a7.
#pragma once

#include <array>
#include <cstdint>

#include "sim/machine/api.hpp"
#include "sim/numerics/call_site.hpp"

namespace tensim {

// The functions that a program has used so far. A function's place is its site for `call_via`.
struct CallSites {
    std::vector<Handler> handlers;
    std::vector<PrivacyTest> tests;
};

class CallCache {
public:
    struct alignas(64) Entry {
        void serve(CallContext& context) const { call_via<32>(handler_site, handler, context); }

        [[nodiscard]] bool is_private(const Core& core, const Processor& processor) const {
            return test == always || (test != nullptr && call_via<8>(test_site, test, core, processor));
        }

        uint32_t word = 0;
        bool announced = false;  // Some observer cares about it.
        uint8_t handler_site = 0;
        uint8_t test_site = 0;
        const ApiCall* call = nullptr;
        Handler handler = nullptr;
        PrivacyTest test = nullptr;
        Cycles cost;
    };

    explicit CallCache(std::shared_ptr<CallSites> sites) : sites_(std::move(sites)) {}

    // Null if the processor may not make such a call.
    const Entry* find(uint32_t word, Risc risc, const Observers& observers) {
        for (size_t place = place_of(word); entries_[place].call != nullptr; place = (place + 1) % kPlaces) {
            if (entries_[place].word == word) {
                return &entries_[place];
            }
        }
        return add(word, risc, observers);
    }

    [[nodiscard]] const riscv::IdleCalls& idle_calls() const { return idle_calls_; }
    void clear();

private:
    static constexpr size_t kPlaces = 256;

    static size_t place_of(uint32_t word) { return word % kPlaces; }
    [[gnu::noinline]] const Entry* add(uint32_t word, Risc risc, const Observers& observers);

    std::array<Entry, kPlaces> entries_;
    std::shared_ptr<CallSites> sites_;
    size_t count_ = 0;
    riscv::IdleCalls idle_calls_;
};

}  // namespace tensim
