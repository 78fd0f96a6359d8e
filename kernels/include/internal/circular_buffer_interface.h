#pragma once

#include "internal/risc_attribs.h"

constexpr uint32_t NUM_CIRCULAR_BUFFERS = 64;

using LocalCBInterface = tensim::abi::CbInterface;

struct CBInterface {
    LocalCBInterface local_cb_interface;
};

extern "C" CBInterface cb_interface[NUM_CIRCULAR_BUFFERS];

#if defined(COMPILE_FOR_BRISC) || defined(COMPILE_FOR_NCRISC)
constexpr uint32_t cb_addr_shift = 0;
#else
constexpr uint32_t cb_addr_shift = 4;
#endif

TENSIM_API LocalCBInterface& get_local_cb_interface(uint32_t cb_id) { return cb_interface[cb_id].local_cb_interface; }
