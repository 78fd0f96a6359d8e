// What `dfb::name` is in a Metal 2.0 kernel.
#pragma once

#include "api/dataflow/dfb_access.h"
#include "internal/llk_metadata.h"
#include "tensim/call.h"

template <dfb::AccessPattern Pap = dfb::UNKNOWN, dfb::AccessPattern Cap = dfb::UNKNOWN>
struct DFBBindingToken {
    TENSIM_API constexpr explicit DFBBindingToken(uint16_t id, binding_details::LLKMetadata llk = {})
        : id_(id), llk_metadata_(llk) {}

    TENSIM_API constexpr operator uint32_t() const { return id_; }

    uint16_t id_;
    binding_details::LLKMetadata llk_metadata_;
};
