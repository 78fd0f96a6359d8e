#pragma once

#include "api/compile_time_args.h"

// The compile-time words that describe a tensor: flags and page size, and if it is sharded also
// rank, banks, its shape and a shard's in pages, and the banks' coordinates, two to a word.
template <size_t CTA_OFFSET, size_t CRTA_OFFSET = 0>
struct TensorAccessorArgs {
    static constexpr uint32_t kFlags = get_compile_time_arg_val(CTA_OFFSET);
    static_assert(
        kFlags < 4,
        "these compile-time words are not a tensor's, or leave a part to runtime arguments, which is not modelled");

    static constexpr bool is_sharded = (kFlags & 1) != 0;
    static constexpr bool is_dram = (kFlags & 2) != 0;
    static constexpr uint32_t AlignedPageSize = get_compile_time_arg_val(CTA_OFFSET + 1);
    static constexpr uint32_t RankCT = is_sharded ? get_compile_time_arg_val(CTA_OFFSET + (is_sharded ? 2 : 0)) : 0;
    static constexpr uint32_t NumBanksCT = is_sharded ? get_compile_time_arg_val(CTA_OFFSET + (is_sharded ? 3 : 0)) : 0;
    static constexpr uint32_t TensorShapeCTAOffset = CTA_OFFSET + 4;
    static constexpr uint32_t ShardShapeCTAOffset = TensorShapeCTAOffset + RankCT;
    static constexpr uint32_t BankCoordsCTAOffset = ShardShapeCTAOffset + RankCT;

    TENSIM_API constexpr TensorAccessorArgs() : crta_offset_(CRTA_OFFSET) {}
    TENSIM_API constexpr explicit TensorAccessorArgs(uint32_t crta_offset) : crta_offset_(crta_offset) {}

    TENSIM_API static constexpr uint32_t get_aligned_page_size() { return AlignedPageSize; }
    TENSIM_API static constexpr uint32_t get_rank() { return RankCT; }
    TENSIM_API static constexpr uint32_t get_num_banks() { return NumBanksCT; }
    TENSIM_API static constexpr uint32_t num_compile_time_args() {
        return is_sharded ? 4 + 2 * RankCT + (NumBanksCT + 1) / 2 : 2;
    }
    TENSIM_API static constexpr uint32_t next_compile_time_args_offset() {
        return CTA_OFFSET + num_compile_time_args();
    }
    TENSIM_API static constexpr uint32_t num_common_runtime_args() { return 0; }
    TENSIM_API constexpr uint32_t next_common_runtime_args_offset() const { return crta_offset_; }

private:
    uint32_t crta_offset_;
};
