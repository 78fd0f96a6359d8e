// Decides which of an engine's operations go to other host threads, and brings its data up to date on demand.
#pragma once

#include "sim/tensix/crew.hpp"

namespace tensim::tensix {

// An unpack takes a copy of its bytes. A pack borrows its pages of L1, so that the first access to one finishes it.
class Backlog final : public LateWork {
public:
    Backlog(Crew& crew, Registers& registers, L1& l1) : crew_(crew), line_{registers, l1} {}
    ~Backlog() override;

    void submit(const TileOp& op);
    void finish() override;

private:
    Batch& open_batch();
    uint8_t* bytes_for(const Unpack& op);
    void post();

    Crew& crew_;
    Line line_;
    Batch* open_ = nullptr;
    uint32_t open_cost_ = 0;
    bool behind_ = false;  // If not, every operation has run.
};

}  // namespace tensim::tensix
