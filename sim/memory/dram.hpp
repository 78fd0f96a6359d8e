// The DRAM banks, stored sparsely: only what has been written takes host memory.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "sim/arch/p150.hpp"

namespace tensim {

struct DramAddr {
    uint32_t bank = 0;
    uint64_t offset = 0;
};

struct DramBudgetExceeded : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Dram {
public:
    static constexpr uint64_t kDefaultBudget = uint64_t{8} << 30;

    // Writing more than `budget` bytes throws, so that a runaway kernel cannot exhaust the host.
    explicit Dram(uint64_t budget = kDefaultBudget) : budget_(budget) {}

    static constexpr bool contains(uint64_t offset, uint64_t size) {
        return offset <= p150::kDramBankBytes && size <= p150::kDramBankBytes - offset;
    }

    // The caller checks the range.
    void read(DramAddr from, std::span<uint8_t> bytes) const;
    void write(DramAddr to, std::span<const uint8_t> bytes);

    [[nodiscard]] uint64_t resident_bytes() const { return resident_; }

private:
    static constexpr uint64_t kChunkBytes = uint64_t{64} << 10;
    using Chunk = std::array<uint8_t, kChunkBytes>;

    Chunk& chunk_at(DramAddr address);

    uint64_t budget_;
    uint64_t resident_ = 0;
    std::array<std::vector<std::unique_ptr<Chunk>>, p150::kDramBanks> banks_;
};

}  // namespace tensim
