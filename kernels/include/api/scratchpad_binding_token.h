// What `scratch::name` is in a Metal 2.0 kernel.
#pragma once

#include "internal/llk_metadata.h"

struct ScratchpadBindingToken {
    uint32_t crta_offset_;  // The common argument that holds its address.
    uint32_t size_in_bytes_;
    binding_details::LLKMetadata llk_metadata_;
};
