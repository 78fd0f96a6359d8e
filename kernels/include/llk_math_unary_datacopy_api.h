#pragma once

#ifdef TRISC_MATH
#include "llk_math_common_api.h"

template <DataCopyType type, bool is_fp32_dest_acc_en, BroadcastType bcast_type = BroadcastType::NONE,
          bool is_int_fpu_en = false, PackMode pack_mode = PackMode::Default>
TENSIM_API void llk_math_eltwise_unary_datacopy_init(uint32_t operand) {
    tensim::refuse_if(pack_mode != PackMode::Default || (is_int_fpu_en && !is_fp32_dest_acc_en),
                      "`llk_math_eltwise_unary_datacopy_init` for tilizing, or with is_int_fpu_en and 16-bit DEST");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, operand, 0, 0, bcast_type, 0, tensim::form(type, bcast_type));
}

template <DataCopyType type, bool is_fp32_dest_acc_en, BroadcastType bcast_type = BroadcastType::NONE,
          bool unpack_to_dest = false>
TENSIM_API void llk_math_eltwise_unary_datacopy(uint32_t dst_index, uint32_t operand) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, operand, 0, dst_index, bcast_type, 0,
                                           tensim::form(type, bcast_type, 0, unpack_to_dest));
}

template <DataCopyType type, bool is_fp32_dest_acc_en, BroadcastType bcast_type = BroadcastType::NONE,
          bool unpack_to_dest = false>
TENSIM_API void llk_math_eltwise_unary_datacopy_block(uint32_t start_dst_index, uint32_t ntiles, uint32_t operand) {
    TENSIM_EACH(tile, ntiles) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, operand, 0, start_dst_index + tile, bcast_type, 0,
                                               tensim::form(type, bcast_type, 0, unpack_to_dest));
    }
}

// On Blackhole there is nothing to undo.
template <BroadcastType bcast_type = BroadcastType::NONE, bool unpack_to_dest = false>
TENSIM_API void llk_math_eltwise_unary_datacopy_uninit() {}
#endif
