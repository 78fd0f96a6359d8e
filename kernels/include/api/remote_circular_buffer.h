// CBs that span cores need a global CB, which a program cannot describe. Kernels include this whether they use one or
// not.
#pragma once

#include "api/alignment.h"
#include "tensim/classes.h"

namespace experimental {

TENSIM_UNMODELLED(align_local_cbs_to_remote_cb)
TENSIM_UNMODELLED(remote_cb_pop_front)
TENSIM_UNMODELLED(remote_cb_push_back_and_write_pages)
TENSIM_UNMODELLED(remote_cb_reserve_back)
TENSIM_UNMODELLED(remote_cb_sender_barrier)
TENSIM_UNMODELLED(remote_cb_wait_front)
TENSIM_UNMODELLED(resize_remote_receiver_cb_interface)
TENSIM_UNMODELLED(resize_remote_sender_cb_interface)
TENSIM_UNMODELLED(update_remote_cb_config_in_l1)

}  // namespace experimental
