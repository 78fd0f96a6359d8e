// The address generators, which deal pages to the banks in turn. They differ only in how they find a page's size.
#pragma once

#include "tensim/dataflow/addresses.h"
#include "tensix_types.h"

namespace interleaved_addr_gen {

template <bool DRAM>
TENSIM_API uint32_t get_bank_offset_index(uint32_t id) {
    return id / (DRAM ? NUM_DRAM_BANKS : NUM_L1_BANKS);
}

template <bool DRAM>
TENSIM_API uint32_t get_bank_index(uint32_t id, uint32_t bank_offset_index) {
    return id - (DRAM ? NUM_DRAM_BANKS : NUM_L1_BANKS) * bank_offset_index;
}

template <bool DRAM>
TENSIM_API uint32_t get_noc_xy(uint32_t bank_index, uint8_t noc = noc_index) {
    return get_noc_addr_from_bank_id<DRAM>(bank_index, 0, noc) >> NOC_ADDR_LOCAL_BITS;
}

// On Blackhole no two banks share a node.
template <bool DRAM>
TENSIM_API uint32_t get_bank_offset(uint32_t /*bank_index*/) {
    return 0;
}

template <bool DRAM>
TENSIM_API constexpr uint32_t get_allocator_alignment() {
    return DRAM ? DRAM_ALIGNMENT : L1_ALIGNMENT;
}

template <bool DRAM>
TENSIM_API constexpr uint32_t get_log_base2_of_allocator_alignment() {
    return __builtin_ctzl(get_allocator_alignment<DRAM>());
}

}  // namespace interleaved_addr_gen

// The bytes of `index` tiles. A size that no tile has counts as 32 x 32, and an unlisted format as bfloat8.
template <uint32_t tile_hw = 1024>
TENSIM_API constexpr uint32_t MUL_WITH_TILE_SIZE(uint32_t format, uint32_t index) {
    constexpr uint32_t kValues = is_power_of_2(tile_hw) && tile_hw >= 16 && tile_hw < 1024 ? tile_hw : 1024;
    constexpr uint32_t kExponents = align_power_of_2(kValues / 16, L1_ALIGNMENT);
    using enum DataFormat;
    const auto type = static_cast<DataFormat>(format % 32);
    uint32_t bytes = kValues + kExponents;
    if (type == Float32 || type == Int32 || type == UInt32) {
        bytes = 4 * kValues;
    } else if (type == Float16_b || type == Float16 || type == UInt16) {
        bytes = 2 * kValues;
    } else if (type == UInt8) {
        bytes = kValues;
    } else if (type == Bfp4_b || type == Bfp4) {
        bytes = kValues / 2 + kExponents;
    } else if (type == Bfp2_b || type == Bfp2) {
        bytes = kValues / 4 + kExponents;
    }
    return index * bytes;
}

// A base class would spoil the designated initialisers with which kernels build these structures.
#define TENSIM_ADDRESS_GENERATOR(stride)                                                                \
    static constexpr bool is_dram = DRAM;                                                               \
    TENSIM_API uint32_t get_addr(uint32_t /*id*/, uint32_t bank_offset_index, uint32_t /*bank_index*/,  \
                                 uint32_t offset = 0) const {                                           \
        return ::tensim::address_from(bank_base_address, bank_offset_index * (stride) + offset);        \
    }                                                                                                   \
    TENSIM_API uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0, uint8_t noc = noc_index) const { \
        constexpr uint32_t kBanks = DRAM ? NUM_DRAM_BANKS : NUM_L1_BANKS;                               \
        return get_noc_addr_from_bank_id<DRAM>(id % kBanks, get_addr(id, id / kBanks, 0, offset), noc); \
    }

template <bool DRAM>
struct InterleavedAddrGen {
    uint32_t bank_base_address;
    const uint32_t page_size;
    const uint32_t aligned_page_size =
        align_power_of_2(page_size, interleaved_addr_gen::get_allocator_alignment<DRAM>());

    TENSIM_ADDRESS_GENERATOR(aligned_page_size)
};

template <bool DRAM, uint32_t tile_hw = 1024>
struct InterleavedAddrGenFast {
    uint32_t bank_base_address;
    uint32_t page_size;
    DataFormat data_format;

    TENSIM_ADDRESS_GENERATOR(MUL_WITH_TILE_SIZE<tile_hw>(static_cast<uint32_t>(data_format), 1))
};

#define TENSIM_POWER_OF_2_GENERATOR(Name)                                                                          \
    template <bool DRAM>                                                                                           \
    struct Name {                                                                                                  \
        uint32_t bank_base_address;                                                                                \
        const uint32_t log_base_2_of_page_size;                                                                    \
        const uint32_t aligned_log_base_2_of_page_size =                                                           \
            std::max(log_base_2_of_page_size, interleaved_addr_gen::get_log_base2_of_allocator_alignment<DRAM>()); \
        TENSIM_ADDRESS_GENERATOR(1UL << aligned_log_base_2_of_page_size)                                           \
    }

TENSIM_POWER_OF_2_GENERATOR(InterleavedPow2AddrGen);
TENSIM_POWER_OF_2_GENERATOR(InterleavedPow2AddrGenFast);

#undef TENSIM_POWER_OF_2_GENERATOR
#undef TENSIM_ADDRESS_GENERATOR

template <typename T>
inline constexpr bool has_get_noc_addr_v = requires(T generator) {
    generator.get_noc_addr(0UL, 0UL, uint8_t{});
};
template <typename T>
inline constexpr bool has_page_size_v = requires(T generator) {
    generator.page_size;
};
template <typename T>
inline constexpr bool has_get_aligned_page_size_v = requires(T generator) {
    generator.get_aligned_page_size();
};
template <typename T>
inline constexpr bool has_log_base_2_of_page_size_v = requires(T generator) {
    generator.log_base_2_of_page_size;
};
template <typename T>
inline constexpr bool has_required_addrgen_traits_v = has_get_noc_addr_v<T> &&
                                                      (has_page_size_v<T> || has_get_aligned_page_size_v<T> ||
                                                       has_log_base_2_of_page_size_v<T>);

template <typename AddrGen>
requires has_get_noc_addr_v<AddrGen> TENSIM_API uint64_t get_noc_addr(uint32_t id, const AddrGen& addrgen,
                                                                      uint32_t offset = 0, uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}

// For kernels that name the kind of memory.
template <bool DRAM, typename AddrGen>
requires has_get_noc_addr_v<AddrGen> TENSIM_API uint64_t get_noc_addr(uint32_t id, const AddrGen& addrgen,
                                                                      uint32_t offset = 0, uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}

TENSIM_API uint64_t get_dram_noc_addr(uint32_t id, uint32_t page_size, uint32_t bank_base_address, uint32_t offset = 0,
                                      uint8_t noc = noc_index) {
    return InterleavedAddrGen<true>{bank_base_address, page_size}.get_noc_addr(id, offset, noc);
}

TENSIM_API uint64_t get_l1_noc_addr(uint32_t id, uint32_t page_size, uint32_t bank_base_address, uint32_t offset = 0,
                                    uint8_t noc = noc_index) {
    return InterleavedAddrGen<false>{bank_base_address, page_size}.get_noc_addr(id, offset, noc);
}

template <bool DRAM, bool is_size_pow2>
TENSIM_API auto get_interleaved_addr_gen(uint32_t base_addr, uint32_t page_size, uint32_t log2_page_size) {
    using Generator = std::conditional_t<is_size_pow2, InterleavedPow2AddrGen<DRAM>, InterleavedAddrGen<DRAM>>;
    return Generator{base_addr, is_size_pow2 ? log2_page_size : page_size};
}

template <bool DRAM, bool is_size_pow2>
TENSIM_API auto get_interleaved_addr_gen(uint32_t base_addr, uint32_t size) {
    return get_interleaved_addr_gen<DRAM, is_size_pow2>(base_addr, size, size);
}

template <bool DRAM, uint32_t page_size>
TENSIM_API auto get_interleaved_addr_gen(uint32_t base_addr) {
    constexpr uint32_t kLog = std::countr_zero(page_size);
    if constexpr (is_power_of_2(page_size) && page_size <= NOC_MAX_BURST_SIZE) {
        return InterleavedPow2AddrGenFast<DRAM>{base_addr, kLog};
    } else {
        return get_interleaved_addr_gen<DRAM, is_power_of_2(page_size)>(base_addr, page_size, kLog);
    }
}
