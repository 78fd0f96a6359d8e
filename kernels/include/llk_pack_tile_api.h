#pragma once

#ifdef TRISC_PACK
#include "llk_pack_common_api.h"

// From then on, every call that packs a tile packs `num_tiles` of them.
template <PackMode pack_mode = PackMode::Default, bool zero_output = false, bool skip_addrmod_config = false,
          bool skip_packer_strides = false>
TENSIM_API void llk_pack_init(uint32_t pack_output, uint32_t num_tiles = 1, uint32_t /*input_operand*/ = 0) {
    tensim::refuse_if(pack_mode != PackMode::Default || zero_output,
                      "`llk_pack_init` for tilizing, untilizing or zero_output");
    TENSIM_CALL(pack_output, num_tiles, skip_addrmod_config, skip_packer_strides);
}

template <bool is_fp32_dest_acc_en, bool out_of_order_output = false, PackMode pack_mode = PackMode::Default>
TENSIM_API void llk_pack(uint32_t tile_index, uint32_t output, uint32_t output_tile_index = 0) {
    static_assert(pack_mode == PackMode::Default, "only whole tiles can be packed this way");
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, tile_index, output, output_tile_index, out_of_order_output);
}

// As on the card, out of order all the tiles go to the same place.
template <bool is_fp32_dest_acc_en, bool out_of_order_output = false, PackMode pack_mode = PackMode::Default>
TENSIM_API void llk_matmul_pack(uint32_t start_tile_index, uint32_t output, uint32_t ntiles,
                                uint32_t output_tile_index = 0) {
    static_assert(pack_mode == PackMode::Default, "only whole tiles can be packed this way");
    TENSIM_EACH(tile, ntiles) {
        tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, start_tile_index + tile, output, output_tile_index,
                                               out_of_order_output);
    }
}
#endif
