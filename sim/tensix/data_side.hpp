// When an engine's operations touch data: at once, later on another host thread, or never.
#pragma once

#include "sim/tensix/engine.hpp"

namespace tensim::tensix {

// The operation's range of L1 must exist.
void submit(const TileOp& op, Engine& engine, L1& l1);

// The registers after all that has been submitted. Null in a timing-only run.
const Registers* values_of(const Engine& engine);

}  // namespace tensim::tensix
