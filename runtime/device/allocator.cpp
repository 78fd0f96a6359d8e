#include "runtime/device/allocator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"

namespace tensim {
namespace {

// L1 tensors have it too, so that they can be copied to and from DRAM.
constexpr uint32_t kAlignment = p150::kDramAlignment;

uint64_t first_free_l1(uint64_t worker_bytes) {
    constexpr uint64_t kMost = p150::kL1Bytes - p150::kKernelConfigBase.offset;
    if (worker_bytes > kMost) {
        throw BadInput("worker_l1_size", fmt::format("{} is more than the limit of {}", worker_bytes, kMost));
    }
    return worker_bytes == 0 ? p150::kFirstFreeL1.offset : round_up(p150::kL1Bytes - worker_bytes, kAlignment);
}

}  // namespace

std::optional<uint64_t> Allocator::Arena::find_room(uint64_t bytes, bool bottom_up) const {
    const auto fits = [bytes](const auto& gap) { return gap.second - gap.first >= bytes; };
    if (bottom_up) {
        const auto lowest = std::find_if(gaps.begin(), gaps.end(), fits);
        return lowest == gaps.end() ? std::nullopt : std::optional(lowest->first);
    }
    const auto highest = std::find_if(gaps.rbegin(), gaps.rend(), fits);
    return highest == gaps.rend() ? std::nullopt : std::optional(highest->second - bytes);
}

bool Allocator::Arena::take(uint64_t address, uint64_t bytes) {
    const auto after = gaps.upper_bound(address);
    if (after == gaps.begin() || std::prev(after)->second < address + bytes) {
        return false;
    }
    const auto [start, stop] = *std::prev(after);
    gaps.erase(start);
    if (start < address) {
        gaps.emplace(start, address);
    }
    if (address + bytes < stop) {
        gaps.emplace(address + bytes, stop);
    }
    return true;
}

void Allocator::Arena::give_back(uint64_t address, uint64_t bytes) {
    uint64_t stop = address + bytes;
    if (const auto above = gaps.find(stop); above != gaps.end()) {
        stop = above->second;
        gaps.erase(above);
    }
    const auto after = gaps.upper_bound(address);
    const bool joins = after != gaps.begin() && std::prev(after)->second == address;
    gaps[joins ? std::prev(after)->first : address] = stop;
}

Allocator::Allocator(L1Settings settings) : settings_(settings) {
    const uint64_t first = first_free_l1(settings.worker_bytes);
    const uint64_t small = round_up(std::min<uint64_t>(settings.small_bytes, p150::kL1Bytes), kAlignment);
    if (small >= p150::kL1Bytes - first) {
        throw BadInput("l1_small_size", fmt::format("{} leaves nothing of the {} bytes of L1", settings.small_bytes,
                                                    p150::kL1Bytes - first));
    }
    const auto arena = [](uint64_t start, uint64_t end) { return Arena{start, end, {{start, end}}}; };
    dram_ = arena(p150::kFirstFreeDram, p150::kDramBankBytes);
    l1_ = arena(first, p150::kL1Bytes - small);
    l1_small_ = arena(p150::kL1Bytes - small, p150::kL1Bytes);
}

Allocator::Arena& Allocator::arena_of(MemoryKind memory, bool l1_small) {
    if (memory == MemoryKind::Dram) {
        return dram_;
    }
    return l1_small ? l1_small_ : l1_;
}

void Allocator::forget_freed(Arena& arena, uint64_t address, uint64_t bytes) {
    for (auto after = arena.freed.lower_bound(address + bytes); after != arena.freed.begin();) {
        const auto [start, id] = *std::prev(after);
        if (start + allocations_.at(id).bytes <= address) {
            return;
        }
        allocations_.erase(id);
        after = arena.freed.erase(std::prev(after));
    }
}

Tensor Allocator::allocate(Paging paging, const AllocateOptions& options) {
    const TensorSpec& spec = paging.spec();
    const bool in_dram = spec.memory == MemoryKind::Dram;
    if (options.l1_small && (in_dram || !spec.shard)) {
        throw BadInput("memory", "the small region of L1 holds only sharded tensors");
    }
    Arena& arena = arena_of(spec.memory, options.l1_small);
    const uint64_t bytes = round_up(paging.bytes_per_bank(), kAlignment);
    const std::optional<uint64_t> address =
        options.address ? *options.address : arena.find_room(bytes, options.bottom_up.value_or(in_dram));
    if (!address) {
        uint64_t largest = 0;
        for (const auto& [start, end] : arena.gaps) {
            largest = std::max(largest, end - start);
        }
        throw BadInput(
            spec.shard ? "shard.shape" : "shape",
            fmt::format("the tensor is too large: it needs {} bytes in each {}, and {} are free{}", bytes,
                        in_dram ? "DRAM bank" : "core's L1", largest, arena.gaps.size() > 1 ? " in one piece" : ""));
    }
    if (*address % kAlignment != 0 || !arena.take(*address, bytes)) {
        throw BadInput("address", fmt::format("{} bytes at {:#x} must be free, start at a multiple of {}, and lie "
                                              "between {:#x} and {:#x}",
                                              bytes, *address, kAlignment, arena.first, arena.end));
    }
    forget_freed(arena, *address, bytes);
    Tensor tensor{std::move(paging), static_cast<uint32_t>(*address), next_id_++};
    allocations_.emplace(tensor.id, Allocation{options.name.empty() ? fmt::format("t{}", tensor.id) : options.name,
                                               tensor, bytes, options.l1_small});
    return tensor;
}

void Allocator::deallocate(const Tensor& tensor) {
    if (!is_allocated(tensor)) {
        return;
    }
    Allocation& allocation = allocations_.at(tensor.id);
    Arena& arena = arena_of(allocation.tensor.paging.spec().memory, allocation.l1_small);
    allocation.live = false;
    arena.give_back(allocation.tensor.address, allocation.bytes);
    arena.freed.emplace(allocation.tensor.address, tensor.id);
}

bool Allocator::is_allocated(const Tensor& tensor) const {
    const auto found = allocations_.find(tensor.id);
    return found != allocations_.end() && found->second.live;
}

L1Bounds Allocator::l1_bounds() const {
    const auto free_until = [](const Arena& arena) {
        return arena.gaps.contains(arena.first) ? arena.gaps.at(arena.first) : arena.first;
    };
    const uint64_t end = free_until(l1_) == l1_.end ? free_until(l1_small_) : free_until(l1_);
    return {L1Addr{static_cast<uint32_t>(l1_.first)}, L1Addr{static_cast<uint32_t>(end)}};
}

}  // namespace tensim
