// What serving a call takes, worked out once for each word that one kind of processor puts in a7.
#pragma once

#include <array>
#include <cstdint>

#include "sim/machine/api.hpp"

namespace tensim {

class CallCache {
public:
    struct Entry {
        uint32_t word = 0;
        bool announced = false;  // Some observer cares about it.
        const ApiCall* call = nullptr;
        Handler handler = nullptr;
        bool (*is_private)(const Core&, const Processor&) = nullptr;
        Cycles cost;
    };

    CallCache() { clear(); }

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
    const Entry* add(uint32_t word, Risc risc, const Observers& observers);

    std::array<Entry, kPlaces> entries_;
    size_t count_ = 0;
    riscv::IdleCalls idle_calls_;
};

}  // namespace tensim
