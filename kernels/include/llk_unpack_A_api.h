#pragma once

#ifdef TRISC_UNPACK
#include "llk_unpack_common_api.h"

namespace tensim {

// It is a share of an elementwise operation with DEST, or else of a copy.
template <bool kWithDest, BroadcastType kSpread>
TENSIM_API void unpack_one(Call id, uint32_t cb, uint32_t tile, uint32_t form) {
    kWithDest ? call(id, cb, cb, tile, tile, 0, form) : call(id, cb, tile, 0, kSpread, 0, form);
}

}  // namespace tensim

template <BroadcastType BType = BroadcastType::NONE, bool acc_to_dest = false,
          EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::NONE, bool unpack_to_dest = false>
TENSIM_API void llk_unpack_A_init(uint32_t transpose_of_faces, uint32_t within_face_16x16_transpose, uint32_t operand) {
    constexpr uint32_t kForm = tensim::form(acc_to_dest, BType, binary_reuse_dest, unpack_to_dest);
    TENSIM_CALL(operand, acc_to_dest ? kForm : transpose_of_faces, within_face_16x16_transpose, BType,
                transpose_of_faces | within_face_16x16_transpose, kForm);
}

template <BroadcastType BType = BroadcastType::NONE, bool acc_to_dest = false,
          EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::NONE, bool unpack_to_dest = false>
TENSIM_API void llk_unpack_A(uint32_t operand, uint32_t tile_index, uint32_t /*dst_tile_index*/ = 0) {
    tensim::unpack_one<acc_to_dest, BType>(TENSIM_SELF, operand, tile_index,
                                           tensim::form(acc_to_dest, BType, binary_reuse_dest, unpack_to_dest));
}

template <BroadcastType BType = BroadcastType::NONE, bool acc_to_dest = false,
          EltwiseBinaryReuseDestType binary_reuse_dest = EltwiseBinaryReuseDestType::NONE, bool unpack_to_dest = false>
TENSIM_API void llk_unpack_A_block(uint32_t operand, uint32_t start_tile_index, uint32_t ntiles,
                                   uint32_t /*start_dst_tile_index*/ = 0) {
    TENSIM_EACH(tile, ntiles) {
        tensim::unpack_one<acc_to_dest, BType>(TENSIM_SELF, operand, start_tile_index + tile,
                                               tensim::form(acc_to_dest, BType, binary_reuse_dest, unpack_to_dest));
    }
}

// On Blackhole there is nothing to undo.
template <BroadcastType BType = BroadcastType::NONE>
TENSIM_API void llk_unpack_A_uninit() {}
#endif
