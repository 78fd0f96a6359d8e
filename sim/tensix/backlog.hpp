// Decides which of an engine's operations go to other host threads, and brings its data up to date on demand.
#pragma once

#include "sim/tensix/crew.hpp"

namespace tensim::tensix {

// A pack or a landing borrows its pages of L1, so that the first access to one finishes it. An unpack from other pages
// takes a copy.
class Backlog final : public LateWork {
public:
    Backlog(Crew& crew, Registers& registers, L1& l1) : crew_(crew), line_{registers, l1} { crew.enlist(*this); }
    ~Backlog() override;

    void submit(const TileOp& op);

    // Takes on the copy of a read that has landed, if the engine is behind. Its bytes then never pass the scheduler.
    bool takes_landing(DramAddr from, L1Addr to, uint32_t bytes);

    void finish() override;

private:
    Batch& open_batch();
    uint8_t* bytes_for(const Unpack& op);
    void post();

    Crew& crew_;
    Line line_;
    Batch* open_ = nullptr;
    uint32_t open_cost_ = 0;
    uint32_t waits_since_pack_ = 0;
    bool behind_ = false;  // If not, every operation has run.
};

}  // namespace tensim::tensix
