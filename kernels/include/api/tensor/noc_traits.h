// Lets `Noc` address tensors.
#pragma once

#include "api/dataflow/noc.h"

namespace tensim {

struct PageArgs {
    uint32_t page_id{};
    uint32_t offset_bytes{};

    template <typename Tensor>
    TENSIM_API uint64_t locate(const Tensor& tensor, uint8_t noc) const {
        return tensor.get_noc_addr(page_id, offset_bytes, noc);
    }
};

struct ShardArgs {
    uint32_t shard_id{};
    uint32_t offset_bytes{};

    template <typename View>
    TENSIM_API uint64_t locate(const View& view, uint8_t noc) const {
        return view.get_noc_addr(shard_id, offset_bytes, noc);
    }
};

struct WithinPageArgs {
    uint32_t offset_bytes{};

    TENSIM_API uint64_t locate(const tensor_accessor::Page& page, uint8_t /*noc*/) const {
        return page.noc_addr() + offset_bytes;
    }
};

}  // namespace tensim

template <typename DSpec>
struct noc_traits_t<TensorAccessor<DSpec>> : tensim::RemoteTraits<tensim::PageArgs> {};

template <>
struct noc_traits_t<AbstractTensorAccessorWrapper> : tensim::RemoteTraits<tensim::PageArgs> {};

template <typename Accessor>
struct noc_traits_t<PageView<Accessor>> : tensim::RemoteTraits<tensim::PageArgs> {};

template <typename Accessor>
struct noc_traits_t<ShardView<Accessor>> : tensim::RemoteTraits<tensim::ShardArgs> {};

template <std::derived_from<tensor_accessor::Page> Page>
struct noc_traits_t<Page> : tensim::RemoteTraits<tensim::WithinPageArgs> {};
