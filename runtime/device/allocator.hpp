// Gives tensors the addresses that tt-metal would. A tensor has one address, and takes the same range of every bank.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "runtime/tensor/tensor_spec.hpp"

namespace tensim {

struct Tensor {
    Paging paging;
    uint32_t address = 0;
    uint64_t id = 0;  // Never used twice on one device.
};

// The `l1_small_size` and `worker_l1_size` with which a device is opened. Zero is the default of each.
struct L1Settings {
    uint64_t small_bytes = 0;
    uint64_t worker_bytes = 0;
};

struct AllocateOptions {
    std::string name{};  // For messages. By default the tensor is numbered.
    std::optional<uint32_t> address{};
    std::optional<bool> bottom_up{};  // By default DRAM fills upwards, and L1 downwards.
    bool l1_small = false;
};

struct Allocation {
    std::string name;
    Tensor tensor;
    uint64_t bytes = 0;  // Of each bank.
    bool l1_small = false;
    bool live = true;
};

// By id. One that was freed stays until any of its addresses is given out again.
using Allocations = std::map<uint64_t, Allocation>;

// The part of L1 that is left for CBs.
struct L1Bounds {
    L1Addr first = p150::kFirstFreeL1;
    L1Addr end{p150::kL1Bytes};
};

// Failures throw `BadInput`.
class Allocator {
public:
    explicit Allocator(L1Settings settings = {});

    Tensor allocate(Paging paging, const AllocateOptions& options);
    void deallocate(const Tensor& tensor);

    [[nodiscard]] bool is_allocated(const Tensor& tensor) const;
    [[nodiscard]] const Allocations& allocations() const { return allocations_; }
    [[nodiscard]] const L1Settings& settings() const { return settings_; }
    [[nodiscard]] L1Bounds l1_bounds() const;

private:
    using Ranges = std::map<uint64_t, uint64_t>;  // From where each starts to where it ends.

    struct Arena {
        uint64_t first = 0;
        uint64_t end = 0;
        Ranges gaps{};
        std::map<uint64_t, uint64_t> freed{};  // Ids, by address.

        [[nodiscard]] std::optional<uint64_t> find_room(uint64_t bytes, bool bottom_up) const;
        [[nodiscard]] bool take(uint64_t address, uint64_t bytes);
        void give_back(uint64_t address, uint64_t bytes);
    };

    Arena& arena_of(MemoryKind memory, bool l1_small);
    void forget_freed(Arena& arena, uint64_t address, uint64_t bytes);

    L1Settings settings_;
    Arena dram_;
    Arena l1_;
    Arena l1_small_;
    Allocations allocations_;
    uint64_t next_id_ = 1;
};

}  // namespace tensim
