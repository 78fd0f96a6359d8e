// What the handlers of the three compute threads share: CB operands, and issuing an operation.
#pragma once

#include "sim/machine/address_faults.hpp"
#include "sim/machine/api.hpp"

namespace tensim::calls {

inline tensix::Engine& engine_of(const CallContext& context) { return *context.core().engine; }

// These fault before `compute_kernel_hw_startup`.
tensix::Engine& started_math(const CallContext& context);
CbOperand operand_of(const CallContext& context, uint32_t cb, const std::optional<tensix::UnitFormat>& unit);

// A CB that is only named in a configuration call need not exist, as long as no tile goes through that configuration.
tensix::UnitFormat unit_format(const CallContext& context, uint32_t cb);

// For a call whose arguments are the new CB, and the old one or `kNoCb`: whether their formats differ.
bool reconfigures(const CallContext& context);

abi::CbInterface fifo_of(const CallContext& context, uint32_t cb);

// `position` counts units of 16 bytes.
L1Addr tile_address(const CallContext& context, Access access, uint64_t position, const CbOperand& operand);

// The handshakes have put the operations in order, so each is run on its data as soon as it is issued.
void execute(const CallContext& context, const tensix::TileOp& op, Cycles start, const std::optional<CbOperand>& cb,
             uint32_t highest_slot);

// An init that programs only address counters, which a model of whole tiles has no need of. It takes time.
inline void init_unit(CallContext& /*context*/) {}

}  // namespace tensim::calls
