// The handshake by which math and pack pass DEST between them, for calls that contain it.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

// Each of these blocks the thread if its answer is no.
bool dest_is_free(const CallContext& context);
bool dest_is_committed(const CallContext& context);
bool dest_is_drained(const CallContext& context);

void acquire_dest(CallContext& context);
void commit_dest(CallContext& context);
void wait_for_dest(CallContext& context);
void release_dest(CallContext& context);

}  // namespace tensim::calls
