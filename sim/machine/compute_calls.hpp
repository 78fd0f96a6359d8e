// Each compute thread's share of the compute API.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

// The unpack thread.
void start_unpacker(CallContext& context);
void reconfigure_unpacker(CallContext& context);
void unpack_a(CallContext& context);
void unpack_a_and_b(CallContext& context);

// The math thread.
void start_math(CallContext& context);
void reconfigure_math(CallContext& context);
void init_move(CallContext& context);
void init_fpu_binary(CallContext& context);
void acquire_dest(CallContext& context);
void commit_dest(CallContext& context);
void move_to_dest(CallContext& context);
void fpu_binary(CallContext& context);
void sfpu_binary(CallContext& context);

// The pack thread.
void start_packer(CallContext& context);
void reconfigure_packer(CallContext& context);
void wait_for_dest(CallContext& context);
void release_dest(CallContext& context);
void pack_tile(CallContext& context);

// An init that programs only address counters, which a model of whole tiles has no need of. It takes time.
void init_unit(CallContext& context);

}  // namespace tensim::calls
