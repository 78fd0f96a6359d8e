// Finds the pages of a tensor. As on a card without the watcher, an index past the end is not an error in itself.
#pragma once

#include "api/debug/assert.h"
#include "api/kernel_thread_globals.h"
#include "api/tensor/tensor_binding_token.h"
#include "internal/dataflow/dataflow_api_addrgen.h"
#include "internal/tensor/dspec.h"
#include "tensim/dataflow/ranges.h"

namespace tensim {

template <typename T>
concept Coordinates = requires(T list) {
    list[0];
};

// A bound tensor's runtime words follow its address.
template <uint32_t kOffset, uint32_t kAddressBytes>
using BoundArgs = TensorAccessorArgs<kOffset, kAddressBytes / 4 + 1>;

}  // namespace tensim

// Shards are dealt to the banks in turn, or in runs. Within one, pages are in row-major order.
template <typename DSpecT>
struct TensorAccessor {
    using DSpec = DSpecT;

    static constexpr bool is_dram = DSpec::is_dram;

    struct PageMapping {
        size_t bank_id;
        size_t bank_page_offset;
    };

    TENSIM_API constexpr explicit TensorAccessor(const DSpec& spec, size_t base_address, uint32_t page_bytes = 0)
        : bank_base_address(base_address), page_size(page_bytes), spec_(spec) {}

    TENSIM_API TensorAccessor(size_t base_address = 0, uint32_t page_bytes = 0) requires DSpec::is_static
        : TensorAccessor(DSpec{}, base_address, page_bytes) {}

    template <size_t kOffset, size_t kCommonOffset>
    TENSIM_API TensorAccessor(const TensorAccessorArgs<kOffset, kCommonOffset>& args, size_t base_address,
                              uint32_t page_bytes = TensorAccessorArgs<kOffset, kCommonOffset>::AlignedPageSize)
        : TensorAccessor(DSpec(args), base_address, page_bytes) {}

    template <uint32_t kOffset, uint32_t kAddressBytes>
    TENSIM_API TensorAccessor(tensor_accessor::TensorBindingToken<kOffset, kAddressBytes> /*token*/)
        : TensorAccessor(tensim::BoundArgs<kOffset, kAddressBytes>{}, get_common_arg_val<uint32_t>(kAddressBytes / 4)) {
    }

    TENSIM_API explicit TensorAccessor(const tensor_accessor::NullTensorBindingToken& /*token*/)
        : TensorAccessor(DSpec{}, 0) {}

    TENSIM_API constexpr const DSpec& dspec() const { return spec_; }
    TENSIM_API constexpr uint32_t get_aligned_page_size() const { return page_size; }
    TENSIM_API constexpr uint32_t get_bank_base_address() const { return bank_base_address; }

    TENSIM_API PageMapping get_bank_and_offset(uint32_t page_id) const {
        typename DSpec::Shape position = spec_.tensor_shape();
        for (size_t dim = position.size(); dim-- > 0;) {
            const uint32_t extent = position[dim];
            position[dim] = page_id % extent;
            page_id /= extent;
        }
        return get_bank_and_offset(position);
    }

    template <tensim::Coordinates Position>
    TENSIM_API PageMapping get_bank_and_offset(const Position& page_coord) const {
        const typename DSpec::Shape grid = spec_.shard_grid();
        uint32_t shard = 0;
        uint32_t place = 0;
        for (size_t dim = 0; dim < grid.size(); ++dim) {
            const uint32_t extent = spec_.shard_shape()[dim];
            shard = shard * grid[dim] + page_coord[dim] / extent;
            place = place * extent + page_coord[dim] % extent;
        }
        return locate(shard, place);
    }

    TENSIM_API uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return address_of(get_bank_and_offset(page_id), offset, noc);
    }

    template <tensim::Coordinates Position>
    TENSIM_API uint64_t get_noc_addr(const Position& page_coord, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return address_of(get_bank_and_offset(page_coord), offset, noc);
    }

    TENSIM_API uint64_t get_shard_noc_addr(uint32_t shard_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return address_of(locate(shard_id, 0), offset, noc);
    }

    template <tensim::Coordinates Position>
    TENSIM_API uint64_t get_shard_noc_addr(const Position& shard_coord, uint32_t offset = 0,
                                           uint8_t noc = noc_index) const {
        const typename DSpec::Shape grid = spec_.shard_grid();
        uint32_t shard = 0;
        for (size_t dim = 0; dim < grid.size(); ++dim) {
            shard = shard * grid[dim] + shard_coord[dim];
        }
        return get_shard_noc_addr(shard, offset, noc);
    }

    TENSIM_API bool is_local_bank(uint32_t virtual_x, uint32_t virtual_y, uint8_t noc = noc_index) const {
        return tensim::is_this_core(virtual_x, virtual_y, noc);
    }
    TENSIM_API bool is_local_addr(uint64_t noc_addr, uint8_t noc = noc_index) const {
        return tensim::is_on_this_core(noc_addr, noc);
    }
    TENSIM_API bool is_local_page(uint32_t page_id, uint8_t noc = noc_index) const {
        return is_local_addr(get_noc_addr(page_id, 0, noc), noc);
    }
    TENSIM_API bool is_local_shard(uint32_t shard_id, uint8_t noc = noc_index) const {
        return is_local_addr(get_shard_noc_addr(shard_id, 0, noc), noc);
    }

    // An end of 0 stands for the last.
    TENSIM_API auto pages(uint32_t start_page_id = 0, uint32_t end_page_id = 0, uint8_t noc = noc_index) const {
        const uint32_t end = end_page_id != 0 ? end_page_id : spec_.tensor_volume();
        return tensor_accessor::Pages<TensorAccessor>{{this, noc}, start_page_id, end};
    }

    TENSIM_API auto shard_pages(uint32_t shard_id, uint32_t start_page_offset = 0, uint32_t end_page_offset = 0,
                                uint8_t noc = noc_index) const {
        const uint32_t end = end_page_offset != 0 ? end_page_offset : spec_.shard_volume();
        return tensor_accessor::ShardPages<TensorAccessor>{{this, shard_id, noc}, start_page_offset, end};
    }

    // These share the work among a kernel's threads, and Blackhole has one.
    TENSIM_API auto strided_pages(uint8_t noc = noc_index) const { return pages(0, 0, noc); }

    // tt-metal counts the shards as if none held padding.
    TENSIM_API auto strided_shard_pages(uint8_t noc = noc_index) const {
        const uint32_t shards = (spec_.tensor_volume() + spec_.shard_volume() - 1) / spec_.shard_volume();
        return tensor_accessor::StridedShardPages<TensorAccessor>{{this, noc}, 0, shards};
    }

    uint32_t bank_base_address;
    uint32_t page_size;

private:
    TENSIM_API PageMapping locate(uint32_t shard, uint32_t place) const {
        const uint32_t banks = spec_.num_banks();
        if (spec_.resolve_shard_contiguous()) {
            const uint32_t run = spec_.num_shards() / banks;
            return {shard / run, shard % run * spec_.shard_volume() + place};
        }
        return {shard % banks, shard / banks * spec_.shard_volume() + place};
    }

    TENSIM_API uint64_t address_of(PageMapping page, uint32_t offset, uint8_t noc) const {
        const uint32_t coord = spec_.packed_xy_coords()[page.bank_id];
        const uint32_t address = ::tensim::address_from(bank_base_address, page.bank_page_offset * page_size + offset);
        return is_dram ? get_noc_addr_from_bank_id<true>(coord >> 8, address, noc)
                       : ::get_noc_addr(coord >> 8, coord & 0xFF, address, noc);
    }

    DSpec spec_;
};

template <typename DSpecT>
requires DSpecT::is_interleaved struct TensorAccessor<DSpecT> : InterleavedAddrGen<DSpecT::is_dram> {
    using DSpec = DSpecT;

    TENSIM_API constexpr explicit TensorAccessor(const DSpec& /*spec*/, size_t base_address, uint32_t page_bytes = 0)
        : InterleavedAddrGen<DSpec::is_dram>{base_address, page_bytes} {}

    template <size_t kOffset, size_t kCommonOffset>
    TENSIM_API TensorAccessor(
        const TensorAccessorArgs<kOffset, kCommonOffset>& /*args*/, uint32_t base_address,
        uint32_t page_bytes = TensorAccessorArgs<kOffset, kCommonOffset>{}.get_aligned_page_size())
        : InterleavedAddrGen<DSpec::is_dram>{base_address, page_bytes} {}

    template <uint32_t kOffset, uint32_t kAddressBytes>
    TENSIM_API TensorAccessor(tensor_accessor::TensorBindingToken<kOffset, kAddressBytes> /*token*/)
        : TensorAccessor(tensim::BoundArgs<kOffset, kAddressBytes>{}, get_common_arg_val<uint32_t>(kAddressBytes / 4)) {
    }

    // As the kernel gave it, which need not be aligned.
    TENSIM_API constexpr uint32_t get_aligned_page_size() const { return this->page_size; }
    TENSIM_API constexpr uint32_t get_bank_base_address() const { return this->bank_base_address; }

    TENSIM_API auto pages(uint32_t start_page_id, uint32_t end_page_id, uint8_t noc = noc_index) const {
        return tensor_accessor::Pages<TensorAccessor>{{this, noc}, start_page_id, end_page_id};
    }
    TENSIM_API auto strided_pages(uint32_t total_pages, uint8_t noc = noc_index) const {
        return pages(0, total_pages, noc);
    }
};

template <size_t kOffset, size_t kCommonOffset, typename... Rest>
TensorAccessor(const TensorAccessorArgs<kOffset, kCommonOffset>&, Rest...)
    -> TensorAccessor<typename tensim::SpecOf<TensorAccessorArgs<kOffset, kCommonOffset>>::Type>;

template <uint32_t kOffset, uint32_t kAddressBytes>
TensorAccessor(tensor_accessor::TensorBindingToken<kOffset, kAddressBytes>)
    -> TensorAccessor<typename tensim::SpecOf<TensorAccessorArgs<kOffset>>::Type>;

TensorAccessor(const tensor_accessor::NullTensorBindingToken&)->TensorAccessor<tensor_accessor::NullDSpec>;

// The addresses are consecutive runtime arguments.
template <typename... Args>
TENSIM_API auto make_tensor_accessor_tuple(const std::tuple<Args...>& args, uint32_t address_rt_arg_index_start) {
    uint32_t index = address_rt_arg_index_start;
    return std::apply(
        [&index](const Args&... one) {
            return std::tuple<decltype(TensorAccessor(one, 0))...>{
                TensorAccessor(one, get_arg_val<uint32_t>(index++))...};
        },
        args);
}

template <typename... Tokens>
TENSIM_API auto make_tensor_accessors(const std::tuple<Tokens...>& tokens) {
    return std::apply([](const Tokens&... token) { return std::make_tuple(TensorAccessor(token)...); }, tokens);
}

// Refers to an accessor of any type, so that a kernel can choose among tensors at run time.
class AbstractTensorAccessorWrapper {
public:
    AbstractTensorAccessorWrapper() = default;

    template <typename Accessor>
    TENSIM_API AbstractTensorAccessorWrapper(const Accessor& accessor)
        : accessor_(&accessor), locate_(locate<Accessor>) {}

    TENSIM_API uint64_t get_noc_addr(uint32_t page_idx, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return locate_(accessor_, page_idx, offset, noc);
    }

private:
    template <typename Accessor>
    static uint64_t locate(const void* accessor, uint32_t page, uint32_t offset, uint8_t noc) {
        return static_cast<const Accessor*>(accessor)->get_noc_addr(page, offset, noc);
    }

    const void* accessor_ = nullptr;
    uint64_t (*locate_)(const void*, uint32_t, uint32_t, uint8_t) = nullptr;
};

template <typename... Accessors>
TENSIM_API auto make_abstract_tensor_accessor_wrappers(const std::tuple<Accessors...>& accessors) {
    using Wrappers = std::array<AbstractTensorAccessorWrapper, sizeof...(Accessors)>;
    return std::apply([](const Accessors&... accessor) { return Wrappers{accessor...}; }, accessors);
}

// For `Noc`: a tensor that is addressed by page, or by shard.
template <typename Accessor>
struct PageView {
    TENSIM_API explicit PageView(const Accessor& viewed) : accessor(viewed) {}

    TENSIM_API uint64_t get_noc_addr(uint32_t page_id, uint32_t offset, uint8_t noc) const {
        return accessor.get_noc_addr(page_id, offset, noc);
    }

    const Accessor& accessor;
};

template <typename Accessor>
struct ShardView {
    TENSIM_API explicit ShardView(const Accessor& viewed) : accessor(viewed) {}

    TENSIM_API bool is_local_shard(uint32_t shard_id, uint8_t noc) const {
        return accessor.is_local_shard(shard_id, noc);
    }
    TENSIM_API uint64_t get_noc_addr(uint32_t shard_id, uint32_t offset, uint8_t noc) const {
        return accessor.get_shard_noc_addr(shard_id, offset, noc);
    }

    const Accessor& accessor;
};
