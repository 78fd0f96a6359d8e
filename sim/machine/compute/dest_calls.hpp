// The handshake by which math and pack pass DEST between them, for calls that contain it.
#pragma once

#include "sim/machine/api.hpp"

namespace tensim::calls {

// Each of these blocks the thread if its answer is no.
bool dest_is_free(const CallContext& context);
bool dest_is_committed(const CallContext& context);
bool dest_is_drained(const CallContext& context);

// Math orders DEST's rows for tilizing and untilizing, once pack has drained. Nothing but a remap undoes that.
bool remap_dest(const CallContext& context, bool remapped = true);
void check_remapped(const CallContext& context, std::string_view init);

void acquire_dest(CallContext& context);
void commit_dest(CallContext& context);
void wait_for_dest(CallContext& context);
void release_dest(CallContext& context);

}  // namespace tensim::calls
