// What the iterators of a tensor yield.
#pragma once

#include "tensim/call.h"

namespace tensor_accessor {

class Page {
public:
    TENSIM_API Page(uint64_t noc_addr, uint32_t global_page_id) : address_(noc_addr), id_(global_page_id) {}

    TENSIM_API uint64_t noc_addr() const { return address_; }
    TENSIM_API uint32_t page_id() const { return id_; }

private:
    uint64_t address_;
    uint32_t id_;
};

template <typename Accessor>
class AccessorPage : public Page {
public:
    TENSIM_API AccessorPage(Page page, const Accessor* accessor) : Page(page), accessor_(accessor) {}

    TENSIM_API const Accessor& accessor() const { return *accessor_; }

private:
    const Accessor* accessor_;
};

template <typename Accessor>
class ShardPage : public AccessorPage<Accessor> {
public:
    TENSIM_API ShardPage(Page page, const Accessor* accessor, uint32_t shard, uint32_t place)
        : AccessorPage<Accessor>(page, accessor), shard_(shard), place_(place) {}

    TENSIM_API uint32_t shard_id() const { return shard_; }
    TENSIM_API uint32_t page_in_shard() const { return place_; }

private:
    uint32_t shard_;
    uint32_t place_;
};

}  // namespace tensor_accessor
