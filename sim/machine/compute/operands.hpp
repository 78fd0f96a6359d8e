// What the handlers of the three compute threads share: CB operands, and issuing an operation.
#pragma once

#include "sim/machine/address_faults.hpp"
#include "sim/machine/compute/handshakes.hpp"
#include "sim/tensix/data_side.hpp"

namespace tensim::calls {

inline tensix::Engine& engine_of(const CallContext& context) { return *context.core().engine; }

// These fault before `compute_kernel_hw_startup`.
tensix::Engine& started_math(const CallContext& context);
const tensix::UnitFormat& started_unit(const CallContext& context, const std::optional<tensix::UnitFormat>& unit);
CbOperand operand_of(const CallContext& context, uint32_t cb, const std::optional<tensix::UnitFormat>& unit);

// A CB that is only named in a configuration call need not exist, as long as no tile goes through that configuration.
tensix::UnitFormat unit_format(const CallContext& context, uint32_t cb);
TileShape shape_of(const CallContext& context, uint32_t cb);
bool unpacks_to_dest(const CallContext& context, uint32_t cb);

abi::CbInterface fifo_of(const CallContext& context, uint32_t cb);

// CB pointers count units of 16 bytes, and wrap round in 32 bits as the kernel's own arithmetic does.
uint64_t byte_address(uint32_t position);

// Gives a tile its address, once its whole extent is known to lie in L1.
void locate(const CallContext& context, Access access, uint64_t address, tensix::Stored& stored);

// The handshakes have put the operations in order, so each is run on its data as soon as it is issued.
void execute(const CallContext& context, const tensix::TileOp& op, Cycles start, const std::optional<CbOperand>& cb,
             uint32_t highest_slot);

// `how` follows the call's name in each message.
[[noreturn]] void refuse(const CallContext& context, std::string_view how);
void note_unverified(const CallContext& context, std::string_view how, std::string_view help = {});

// An init that programs only address counters, which a model of whole tiles has no need of. It takes time.
inline void init_unit(CallContext& /*context*/) {}

}  // namespace tensim::calls
