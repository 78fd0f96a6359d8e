// The words that describe a tensor: flags and page size, and if it is sharded also rank, banks, its shape and a shard's
// in pages, and the banks' coordinates, two to a word. A flag moves a part to the common runtime arguments.
#pragma once

#include "api/compile_time_args.h"
#include "hostdevcommon/tensor_accessor/arg_config.hpp"
#include "tensim/core.h"

namespace tensor_accessor {
constexpr size_t MAX_RANK = 8;
constexpr size_t UNKNOWN = SIZE_MAX;
}  // namespace tensor_accessor

namespace tensim {

template <bool kPresent, size_t kIndex>
TENSIM_API constexpr uint32_t compile_time_word_if() {
    if constexpr (kPresent) {
        return get_compile_time_arg_val(kIndex);
    }
    return 0;
}

}  // namespace tensim

template <size_t CTA_OFFSET, size_t CRTA_OFFSET = tensor_accessor::UNKNOWN>
struct TensorAccessorArgs {
private:
    using Flag = tensor_accessor::ArgConfig;

public:
    static constexpr tensor_accessor::ArgsConfig args_config{
        static_cast<uint8_t>(get_compile_time_arg_val(CTA_OFFSET))};
    static constexpr bool is_sharded = args_config.test(Flag::Sharded);
    static constexpr bool is_dram = args_config.test(Flag::IsDram);
    static constexpr bool page_size_is_crta = args_config.test(Flag::RuntimePageSize);
    static constexpr bool rank_is_crta = args_config.test(Flag::RuntimeRank);
    static constexpr bool num_banks_is_crta = args_config.test(Flag::RuntimeNumBanks);
    static constexpr bool tensor_shape_is_crta = args_config.test(Flag::RuntimeTensorShape);
    static constexpr bool shard_shape_is_crta = args_config.test(Flag::RuntimeShardShape);
    static constexpr bool bank_coords_is_crta = args_config.test(Flag::RuntimeBankCoords);

    static constexpr uint32_t AlignedPageSizeCTAOffset = CTA_OFFSET + 1;
    static constexpr uint32_t RankCTAOffset = AlignedPageSizeCTAOffset + !page_size_is_crta;
    static constexpr uint32_t NumBanksCTAOffset = RankCTAOffset + !rank_is_crta;
    static constexpr uint32_t TensorShapeCTAOffset = NumBanksCTAOffset + !num_banks_is_crta;

    // Each is zero if it is not known at compile time.
    static constexpr uint32_t AlignedPageSize =
        tensim::compile_time_word_if<!page_size_is_crta, AlignedPageSizeCTAOffset>();
    static constexpr uint32_t RankCT = tensim::compile_time_word_if<(is_sharded && !rank_is_crta), RankCTAOffset>();
    static constexpr uint32_t NumBanksRawCT =
        tensim::compile_time_word_if<(is_sharded && !num_banks_is_crta), NumBanksCTAOffset>();
    static constexpr uint32_t NumBanksCT = NumBanksRawCT % tensor_accessor::ShardContiguousBit;
    static constexpr bool is_shard_contiguous = NumBanksRawCT != NumBanksCT;

    static constexpr uint32_t ShardShapeCTAOffset = TensorShapeCTAOffset + RankCT * !tensor_shape_is_crta;
    static constexpr uint32_t BankCoordsCTAOffset = ShardShapeCTAOffset + RankCT * !shard_shape_is_crta;
    static constexpr uint32_t NumArgsCT =
        (is_sharded ? BankCoordsCTAOffset + (NumBanksCT + 1) / 2 * !bank_coords_is_crta : RankCTAOffset) - CTA_OFFSET;

    static_assert(!is_sharded || (!page_size_is_crta &&
                                  (RankCT != 0 || (rank_is_crta && tensor_shape_is_crta && shard_shape_is_crta)) &&
                                  (NumBanksCT != 0 || (num_banks_is_crta && bank_coords_is_crta))),
                  "these compile-time words are not a tensor's");

    TENSIM_API constexpr TensorAccessorArgs() : first_common_(0) {}
    TENSIM_API constexpr explicit TensorAccessorArgs(uint32_t crta_offset) : first_common_(crta_offset) {
        static_assert(CRTA_OFFSET == tensor_accessor::UNKNOWN, "the offset of the common arguments is given twice");
    }

    TENSIM_API constexpr uint32_t crta_offset() const {
        return CRTA_OFFSET == tensor_accessor::UNKNOWN ? first_common_ : CRTA_OFFSET;
    }
    TENSIM_API constexpr uint32_t rank_crta_offset() const { return crta_offset(); }
    TENSIM_API constexpr uint32_t num_banks_crta_offset() const { return rank_crta_offset() + rank_is_crta; }
    TENSIM_API constexpr uint32_t tensor_shape_crta_offset() const {
        return num_banks_crta_offset() + num_banks_is_crta;
    }
    TENSIM_API constexpr uint32_t shard_shape_crta_offset() const {
        return past(tensor_shape_crta_offset(), tensor_shape_is_crta);
    }
    TENSIM_API constexpr uint32_t bank_coords_crta_offset() const {
        return past(shard_shape_crta_offset(), shard_shape_is_crta);
    }

    TENSIM_API constexpr uint32_t get_aligned_page_size() const {
        return word(page_size_is_crta, crta_offset(), AlignedPageSize);
    }
    TENSIM_API constexpr uint32_t get_rank() const { return word(rank_is_crta, rank_crta_offset(), RankCT); }
    TENSIM_API constexpr uint32_t get_num_banks() const { return banks_word() % tensor_accessor::ShardContiguousBit; }
    TENSIM_API constexpr bool resolve_shard_contiguous() const {
        return banks_word() >= tensor_accessor::ShardContiguousBit;
    }
    TENSIM_API constexpr uint32_t get_physical_num_banks() const { return (get_num_banks() + 1) / 2; }

    TENSIM_API static constexpr uint32_t num_compile_time_args() { return NumArgsCT; }
    TENSIM_API static constexpr uint32_t next_compile_time_args_offset() { return CTA_OFFSET + NumArgsCT; }
    TENSIM_API constexpr uint32_t num_common_runtime_args() const {
        return next_common_runtime_args_offset() - crta_offset();
    }
    TENSIM_API constexpr uint32_t next_common_runtime_args_offset() const {
        return is_sharded ? bank_coords_crta_offset() + (bank_coords_is_crta ? get_physical_num_banks() : 0)
                          : crta_offset() + page_size_is_crta;
    }

private:
    TENSIM_API static constexpr uint32_t word(bool is_common, uint32_t index, uint32_t constant) {
        return is_common ? get_common_arg_val<uint32_t>(index) : constant;
    }
    TENSIM_API constexpr uint32_t banks_word() const {
        return word(num_banks_is_crta, num_banks_crta_offset(), NumBanksRawCT);
    }
    TENSIM_API constexpr uint32_t past(uint32_t shape, bool is_common) const {
        return is_common ? shape + get_rank() : shape;
    }

    uint32_t first_common_;
};

// These are for tensors whose words follow each other.
namespace tensor_accessor::detail {

template <uint32_t TENSOR_IDX, uint32_t CTA_OFFSET>
constexpr uint32_t get_tensor_accessor_args_cta_offset() {
    if constexpr (TENSOR_IDX != 0) {
        return get_tensor_accessor_args_cta_offset<TENSOR_IDX - 1,
                                                   TensorAccessorArgs<CTA_OFFSET>::next_compile_time_args_offset()>();
    }
    return CTA_OFFSET;
}

}  // namespace tensor_accessor::detail

template <uint32_t NUM_TENSORS, uint32_t CTA_OFFSET>
constexpr auto make_tensor_accessor_args_tuple() {
    if constexpr (NUM_TENSORS == 0) {
        return std::tuple<>{};
    } else {
        using First = TensorAccessorArgs<CTA_OFFSET>;
        return std::tuple_cat(
            std::tuple<First>{},
            make_tensor_accessor_args_tuple<NUM_TENSORS - 1, First::next_compile_time_args_offset()>());
    }
}
