#include "sim/tensix/data_side.hpp"

#include "sim/tensix/backlog.hpp"

namespace tensim::tensix {

void submit(const TileOp& op, Engine& engine, L1& l1) {
    engine.written.note(op);
    if (engine.backlog != nullptr) {
        engine.backlog->submit(op);
    } else if (!engine.timing_only) {
        execute(op, engine.registers, l1);
    }
}

const Registers* values_of(const Engine& engine) {
    if (engine.backlog != nullptr) {
        engine.backlog->finish();
    }
    return engine.timing_only ? nullptr : &engine.registers;
}

}  // namespace tensim::tensix
