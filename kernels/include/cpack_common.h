#pragma once

#include "ckernel.h"

namespace ckernel::packer {

TENSIM_API uint32_t get_packer_dest_offset() { return get_dest_buffer_base(); }

}  // namespace ckernel::packer
