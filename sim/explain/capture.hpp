// The last pass of an explanation: it reads the traced cells from the running machine, and checks every link.
#pragma once

#include <memory>
#include <vector>

#include "sim/explain/journal.hpp"
#include "sim/explain/trace.hpp"

namespace tensim::explain {

uint32_t bits_in(Memories& memories, const Cell& cell);

class Capture : public Pass {
public:
    explicit Capture(Trace& trace);

    void begin_program(Memories& memories) override;
    void on(const BytesWritten& write) override;
    void on(const TileOpRun& run) override;
    void on(const CallMade& call) override;

    // Given what the element finally holds. A value that is not what its source held is marked `Changed`.
    void finish(uint32_t element_bits);

private:
    std::span<const ValueId> values_of_record();
    void read_memory();
    void check_link(ValueId source, uint32_t bits);
    void finish_stage(Value& value);

    Trace& trace_;
    std::vector<ValueId> by_record_;
    std::vector<Stage*> of_this_call_;  // A call is reported after its operations.
    size_t next_ = 0;
    uint64_t record_ = 0;
    Memories* memories_ = nullptr;
    // An operation is run again here with only the operands of its recipes, and must give the same results.
    std::unique_ptr<tensix::Registers> bench_registers_ = std::make_unique<tensix::Registers>();
    L1 bench_l1_{0};
};

}  // namespace tensim::explain
