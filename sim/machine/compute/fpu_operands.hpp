// What the handlers of the FPU's arithmetic share.
#pragma once

#include <span>

#include "sim/machine/compute/inits.hpp"
#include "sim/machine/compute/sources.hpp"

namespace tensim::calls {

// A stub passes its template arguments as the bytes of one word, its form (kernels/include/tensim/compute/forms.h).
constexpr uint8_t byte_of(uint32_t form, unsigned index) { return static_cast<uint8_t>(form >> (8 * index)); }

// For the value of a kernel's `MathFidelity`.
constexpr uint8_t phases_of(uint8_t fidelity) { return std::clamp<uint8_t>(fidelity, 1, 4); }

tensix::FaceGrid grid_of(const CallContext& context, uint32_t cb);

// The two shares of every init.
void program_math(const CallContext& context, Operation operation, const tensix::FpuSetup& setup,
                  std::optional<tensix::Mode3> mode3 = tensix::Mode3::Unknown);
void program_unpacker(const CallContext& context, Operation operation, const tensix::FpuSetup& setup = {});

// Whether the sources hold floats or integers. Formats that the FPU cannot compute with are refused.
bool sources_hold_integers(const CallContext& context);

// The bits that a value of DEST keeps on its way through a source, which depend on that source's format.
uint32_t bits_kept_in(const tensix::Engine& engine, tensix::Source source);

tensix::MoveToSource move_to_source(const CallContext& context, uint32_t slot, tensix::Source source);

// Unlike `math_from_sources`, it leaves the sources as they are.
void continue_fpu(const CallContext& context, const tensix::TileOp& op, uint32_t slot);

}  // namespace tensim::calls
