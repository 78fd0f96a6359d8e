// Ranges over a tensor. Each is a run of numbers, and a `Walk` that says which of them exist and what they stand for.
#pragma once

#include "api/tensor/page.h"

namespace tensim {

template <typename Walk>
class WalkIterator {
public:
    using value_type = decltype(std::declval<Walk>().at(0));
    using difference_type = ptrdiff_t;

    struct Arrow {
        value_type value;
        TENSIM_API const value_type* operator->() const { return &value; }
    };

    TENSIM_API WalkIterator(const Walk& walk, uint32_t position, uint32_t end)
        : walk_(walk), position_(position), end_(end) {
        settle(1);
    }

    // Constant, so that `auto&` can bind to it.
    TENSIM_API const value_type operator*() const { return walk_.at(position_); }
    TENSIM_API Arrow operator->() const { return {**this}; }
    TENSIM_API const value_type operator[](difference_type steps) const { return *(*this + steps); }
    TENSIM_API uint32_t page_id() const { return (**this).page_id(); }

    TENSIM_API WalkIterator& operator+=(difference_type steps) {
        position_ += steps;
        settle(steps);
        return *this;
    }
    TENSIM_API WalkIterator operator+(difference_type steps) const { return WalkIterator(*this) += steps; }
    TENSIM_API WalkIterator& operator++() { return *this += 1; }
    TENSIM_API WalkIterator operator++(int) { return std::exchange(*this, *this + 1); }

    TENSIM_API bool operator==(const WalkIterator& other) const { return position_ == other.position_; }
    TENSIM_API auto operator<=>(const WalkIterator& other) const { return position_ <=> other.position_; }

private:
    // As in tt-metal, a step that lands on padding is repeated.
    TENSIM_API void settle(uint32_t steps) {
        while (position_ < end_ && !walk_.has(position_)) {
            position_ += steps;
        }
        position_ = position_ < end_ ? position_ : end_;
    }

    Walk walk_;
    uint32_t position_;
    uint32_t end_;
};

template <typename Walk>
struct WalkRange {
    using iterator = WalkIterator<Walk>;
    using const_iterator = iterator;

    TENSIM_API iterator begin() const { return {walk, first, last}; }
    TENSIM_API iterator end() const { return {walk, last, last}; }
    TENSIM_API iterator cbegin() const { return begin(); }
    TENSIM_API iterator cend() const { return end(); }

    Walk walk;
    uint32_t first;
    uint32_t last;  // One past the end.
};

template <typename Accessor>
struct PageWalk {
    const Accessor* accessor;
    uint8_t noc;

    TENSIM_API bool has(uint32_t /*page*/) const { return true; }
    TENSIM_API tensor_accessor::AccessorPage<Accessor> at(uint32_t page) const {
        return {{accessor->get_noc_addr(page, 0, noc), page}, accessor};
    }
};

// A shard at the tensor's edge has places that hold no page.
template <typename Accessor>
struct ShardWalk {
    static constexpr uint32_t kPadding = UINT32_MAX;

    const Accessor* accessor;
    uint32_t shard;
    uint8_t noc;

    TENSIM_API uint32_t page_at(uint32_t place) const {
        const auto& spec = accessor->dspec();
        const auto grid = spec.shard_grid();
        uint32_t page = 0;
        uint32_t stride = 1;
        for (uint32_t dim = spec.rank(), rest = shard; dim-- > 0;) {
            const uint32_t extent = spec.shard_shape()[dim];
            const uint32_t position = rest % grid[dim] * extent + place % extent;
            if (position >= spec.tensor_shape()[dim]) {
                return kPadding;
            }
            page += position * stride;
            stride *= spec.tensor_shape()[dim];
            rest /= grid[dim];
            place /= extent;
        }
        return page;
    }

    TENSIM_API bool has(uint32_t place) const { return page_at(place) != kPadding; }
    TENSIM_API tensor_accessor::ShardPage<Accessor> at(uint32_t place) const {
        const uint64_t address = accessor->get_shard_noc_addr(shard, place * accessor->get_aligned_page_size(), noc);
        return {{address, page_at(place)}, accessor, shard, place};
    }
};

template <typename Accessor>
struct AllShardsWalk {
    const Accessor* accessor;
    uint8_t noc;

    TENSIM_API bool has(uint32_t /*shard*/) const { return true; }
    TENSIM_API WalkRange<ShardWalk<Accessor>> at(uint32_t shard) const {
        return accessor->shard_pages(shard, 0, 0, noc);
    }
};

}  // namespace tensim

namespace tensor_accessor {

template <typename Accessor>
using Pages = tensim::WalkRange<tensim::PageWalk<Accessor>>;
template <typename Accessor>
using ShardPages = tensim::WalkRange<tensim::ShardWalk<Accessor>>;
template <typename Accessor>
using StridedShardPages = tensim::WalkRange<tensim::AllShardsWalk<Accessor>>;

}  // namespace tensor_accessor
