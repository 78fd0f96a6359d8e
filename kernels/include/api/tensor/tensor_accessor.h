#pragma once

#include "api/debug/assert.h"
#include "api/tensor/tensor_accessor_args.h"
#include "tensim/dataflow/addresses.h"

namespace tensim {

// The layouts are types apart from the position of their words, so that equal tensors share an accessor's type.
template <bool kDram>
struct Interleaved {
    static constexpr bool is_dram = kDram;

    TENSIM_API static uint64_t locate(uint32_t base, uint32_t page_size, uint32_t page, uint32_t offset, uint8_t noc) {
        return interleaved_page_address<kDram>(base, page_size, page, offset, noc);
    }
};

// Shards are dealt to the banks in turn. Within one, pages are in row-major order.
template <bool kDram, auto kTensorShape, auto kShardShape, auto kCoords, uint32_t kBanks>
struct Sharded {
    static constexpr bool is_dram = kDram;

    TENSIM_API static uint64_t locate(uint32_t base, uint32_t page_size, uint32_t page, uint32_t offset, uint8_t noc) {
        uint32_t shard = 0;
        uint32_t shards = 1;
        uint32_t page_in_shard = 0;
        uint32_t shard_pages = 1;
        for (size_t dim = kTensorShape.size(); dim-- > 0;) {
            const uint32_t position = page % kTensorShape[dim];
            page /= kTensorShape[dim];
            shard += position / kShardShape[dim] * shards;
            page_in_shard += position % kShardShape[dim] * shard_pages;
            shards *= (kTensorShape[dim] + kShardShape[dim] - 1) / kShardShape[dim];
            shard_pages *= kShardShape[dim];
        }
        const uint32_t bank = shard % kBanks;
        const uint32_t coord = kCoords[bank / 2] >> (bank % 2 * 16);
        const uint32_t x = coord >> 8 & 0xFF;
        const uint32_t address = base + (shard / kBanks * shard_pages + page_in_shard) * page_size + offset;
        return kDram ? get_noc_addr_from_bank_id<true>(x, address, noc) : get_noc_addr(x, coord & 0xFF, address, noc);
    }
};

template <size_t kFirst, size_t kCount>
constexpr std::array<uint32_t, kCount> compile_time_words() {
    static_assert(kFirst + kCount <= kernel_compile_time_args.size(),
                  "the compile-time arguments end within a tensor's words");
    std::array<uint32_t, kCount> words{};
    std::copy_n(kernel_compile_time_args.begin() + kFirst, kCount, words.begin());
    return words;
}

template <typename Args>
constexpr auto layout_of() {
    if constexpr (Args::is_sharded) {
        return Sharded<Args::is_dram, compile_time_words<Args::TensorShapeCTAOffset, Args::RankCT>(),
                       compile_time_words<Args::ShardShapeCTAOffset, Args::RankCT>(),
                       compile_time_words<Args::BankCoordsCTAOffset, (Args::NumBanksCT + 1) / 2>(), Args::NumBanksCT>{};
    } else {
        return Interleaved<Args::is_dram>{};
    }
}

}  // namespace tensim

template <typename Layout>
struct TensorAccessor {
    static constexpr bool is_dram = Layout::is_dram;

    template <size_t kOffset, size_t kCommonOffset>
    TENSIM_API TensorAccessor(const TensorAccessorArgs<kOffset, kCommonOffset>& /*args*/, uint32_t base_address,
                              uint32_t page_bytes = TensorAccessorArgs<kOffset, kCommonOffset>::AlignedPageSize)
        : bank_base_address(base_address), page_size(page_bytes) {}

    TENSIM_API uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return Layout::locate(bank_base_address, page_size, page_id, offset, noc);
    }

    TENSIM_API uint32_t get_aligned_page_size() const { return page_size; }
    TENSIM_API uint32_t get_bank_base_address() const { return bank_base_address; }

    uint32_t bank_base_address;
    uint32_t page_size;
};

template <size_t kOffset, size_t kCommonOffset, typename... Rest>
TensorAccessor(const TensorAccessorArgs<kOffset, kCommonOffset>&, Rest...)
    -> TensorAccessor<decltype(tensim::layout_of<TensorAccessorArgs<kOffset, kCommonOffset>>())>;

template <typename Layout>
TENSIM_API uint64_t get_noc_addr(uint32_t id, const TensorAccessor<Layout>& accessor, uint32_t offset = 0,
                                 uint8_t noc = noc_index) {
    return accessor.get_noc_addr(id, offset, noc);
}
