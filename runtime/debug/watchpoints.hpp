// A debugger's watchpoints. It gives only an address, which every core has, so each is tied to the selected thread.
#pragma once

#include <optional>
#include <vector>

#include "runtime/debug/target.hpp"

namespace tensim::debug {

class Watchpoints {
public:
    explicit Watchpoints(Conditions& conditions) : conditions_(conditions) {}

    // Returns false for a range that is neither in L1 nor in local memory.
    bool insert(const Target& target, ProcessorId selected, uint32_t address, uint32_t bytes);
    void remove(uint32_t address, uint32_t bytes);
    void clear();

    // On RISC-V a debugger expects a stop before the write, so it takes one more step and then reads the value.
    // Our stops come after the write, which may be another core's. So that step is not taken, and reads are steered
    // until the debugger has shown the stop.
    void fired(const Watch& watch);
    bool takes_no_step();
    void shown() { steers_ = owes_step_; }
    ProcessorId reader_of(ProcessorId selected, uint32_t address);

private:
    Conditions& conditions_;
    std::vector<Watch> removed_;  // They keep their core if they come back before the next resume.
    std::optional<Watch> fired_;
    bool owes_step_ = false;
    bool steers_ = false;
};

}  // namespace tensim::debug
