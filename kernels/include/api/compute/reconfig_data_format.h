#pragma once

#include "api/compute/common_globals.h"
#include "llk_math_common_api.h"
#include "llk_pack_tile_api.h"
#include "llk_unpack_common_api.h"

// Each of these calls passes the old and the new CB of SrcA, and then of SrcB.
#define TENSIM_RECONFIG_BOTH(name)                                                     \
    template <SrcOrder src_order = SrcOrder::Regular>                                  \
    TENSIM_API void name(uint32_t old0, uint32_t new0, uint32_t old1, uint32_t new1) { \
        if constexpr (src_order == SrcOrder::Regular) {                                \
            TENSIM_CALL(old0, new0, old1, new1);                                       \
        } else {                                                                       \
            TENSIM_CALL(old1, new1, old0, new0);                                       \
        }                                                                              \
    }                                                                                  \
    template <SrcOrder src_order = SrcOrder::Regular>                                  \
    TENSIM_API void name(uint32_t new0, uint32_t new1) {                               \
        name<src_order>(tensim::abi::kNoCb, new0, tensim::abi::kNoCb, new1);           \
    }

#define TENSIM_RECONFIG_SRCA(name)                                           \
    TENSIM_API void name(uint32_t old_cb, uint32_t new_cb) {                 \
        TENSIM_CALL(old_cb, new_cb, tensim::abi::kNoCb, tensim::abi::kNoCb); \
    }                                                                        \
    TENSIM_API void name(uint32_t new_cb) { name(tensim::abi::kNoCb, new_cb); }

#define TENSIM_RECONFIG_SRCB(name)                                           \
    TENSIM_API void name(uint32_t old_cb, uint32_t new_cb) {                 \
        TENSIM_CALL(tensim::abi::kNoCb, tensim::abi::kNoCb, old_cb, new_cb); \
    }                                                                        \
    TENSIM_API void name(uint32_t new_cb) { name(tensim::abi::kNoCb, new_cb); }

namespace ckernel {

TENSIM_RECONFIG_BOTH(reconfig_data_format)
TENSIM_RECONFIG_SRCA(reconfig_data_format_srca)
TENSIM_RECONFIG_SRCB(reconfig_data_format_srcb)

TENSIM_RECONFIG_BOTH(reconfig_data_format_skip_int8)
TENSIM_RECONFIG_SRCA(reconfig_data_format_srca_skip_int8)
TENSIM_RECONFIG_SRCB(reconfig_data_format_srcb_skip_int8)

TENSIM_RECONFIG_BOTH(reconfig_full_operand)
TENSIM_RECONFIG_SRCA(reconfig_full_operand_srca)
TENSIM_RECONFIG_SRCB(reconfig_full_operand_srcb)

TENSIM_RECONFIG_BOTH(reconfig_tile_shape)
TENSIM_RECONFIG_SRCA(reconfig_tile_shape_srca)
TENSIM_RECONFIG_SRCB(reconfig_tile_shape_srcb)

template <bool is_tile_dim_reconfig_en = false>
TENSIM_API void pack_reconfig_data_format(uint32_t old_cb_id, uint32_t new_cb_id) {
    TENSIM_CALL(old_cb_id, new_cb_id, is_tile_dim_reconfig_en);
}

template <bool is_tile_dim_reconfig_en = false>
TENSIM_API void pack_reconfig_data_format(uint32_t new_cb_id) {
    pack_reconfig_data_format<is_tile_dim_reconfig_en>(tensim::abi::kNoCb, new_cb_id);
}

}  // namespace ckernel
