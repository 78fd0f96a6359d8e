// Attention keeps a statistic for each row in a tile's first column. These routines cover only a face's even columns.
#pragma once

#include "ckernel_sfpu.h"

#define TENSIM_EVEN_COLUMNS _Pragma("nounroll") for (int band = 0; band < 4; ++band, dst_reg += 2)

namespace ckernel::sfpu {

template <bool is_fp32_dest_acc_en>
TENSIM_API void calculate_recip_first_column() {
    constexpr int kSteps = APPROX ? 0 : 1 + is_fp32_dest_acc_en;
    TENSIM_EVEN_COLUMNS {
        dst_reg[0] = tensim::vector::round_unless<kSteps != 1>(sfpu_reciprocal_iter<kSteps>(dst_reg[0]));
    }
}

template <bool SDPA_EXP_APPROX_MODE, uint16_t scale_bf16, bool is_fp32_dest_acc_en>
TENSIM_API void calculate_exponential_first_column() {
    if constexpr (SDPA_EXP_APPROX_MODE) {
        TENSIM_EVEN_COLUMNS {
            dst_reg[0] = _ckernel_sfpu_exp_accurate_<true, is_fp32_dest_acc_en>(dst_reg[0], scale_bf16);
        }
    } else {
        addr_mod_t{}.set(ADDR_MOD_7);
        TENSIM_EVEN_COLUMNS {
            const vFloat x = dst_reg[0];
            const vFloat scaled =
                __builtin_rvtt_sfpmad(x.get(), vFloat(sFloat16b(scale_bf16)).get(), vFloat(0.0F).get(), 0);
            dst_reg[0].mode<is_fp32_dest_acc_en ? sfpi::DataLayout::F32 : sfpi::DataLayout::F16b>() =
                tensim::vector::round_unless<is_fp32_dest_acc_en>(
                    TENSIM_HELP(ExpPolynomial, scaled, is_fp32_dest_acc_en));
        }
    }
}

// Merges two running softmaxes. Slots 0 and 1 have their maxima, which give way to their weights, and slot 2 gets the
// greater. The first's sum is in slot 3, which gets the total, and the second's is in slot 4 or 2.
template <bool is_fp32_dest_acc_en, bool reuse_cur_max_tile = false>
TENSIM_API void calculate_fused_max_sub_exp_add_tile(int scale_bf16) {
    static_assert(is_fp32_dest_acc_en || !reuse_cur_max_tile);
    const auto slot = [](int index) { return dst_reg[index * tensim::vector::kEntriesInTile]; };
    const auto through = [&](int index, vFloat value) -> vFloat {
        slot(index) = value;
        return slot(index);
    };
    TENSIM_EVEN_COLUMNS {
        const vFloat maxima[] = {slot(0), slot(1)};
        const vFloat sums[] = {slot(3), slot(reuse_cur_max_tile ? 2 : 4)};
        const vFloat greater = through(2, max(maxima[0], maxima[1]));
        const vFloat first = _ckernel_sfpu_exp_accurate_<true, is_fp32_dest_acc_en>(maxima[0] - greater, scale_bf16);
        const vFloat second = _ckernel_sfpu_exp_accurate_<true, is_fp32_dest_acc_en>(maxima[1] - greater, scale_bf16);
        slot(0) = first;
        slot(1) = second;
        const vFloat share = through(3, first * sums[0]);
        slot(3) = (reuse_cur_max_tile ? second * sums[1] : through(4, second * sums[1])) + share;
    }
}

template <bool is_fp32_dest_acc_en>
TENSIM_API void calculate_softplus_first_column(uint32_t beta, uint32_t beta_reciprocal, uint32_t threshold) {
    TENSIM_EVEN_COLUMNS {
        calculate_softplus_body<APPROX, is_fp32_dest_acc_en>(
            Converter::as_float(beta), Converter::as_float(beta_reciprocal), Converter::as_float(threshold));
    }
}

}  // namespace ckernel::sfpu

#undef TENSIM_EVEN_COLUMNS
