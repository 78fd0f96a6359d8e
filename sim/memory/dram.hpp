// The DRAM banks, stored sparsely: only what has been written takes host memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "sim/arch/p150.hpp"

namespace tensim {

class LateWork;

struct DramAddr {
    uint32_t bank = 0;
    uint64_t offset = 0;
};

struct DramBudgetExceeded : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct DramOptions {
    uint64_t budget = uint64_t{8} << 30;  // Writing more throws, so that a runaway kernel cannot exhaust the host.
    void (*advise_huge_pages)(std::span<uint8_t>) = nullptr;
};

class Dram {
public:
    static constexpr size_t kPrefetchBytes = 1024;

    explicit Dram(DramOptions options = {}) : options_(options) {}

    [[nodiscard]] Dram clone() const;

    static constexpr bool contains(uint64_t offset, uint64_t size) {
        return offset <= p150::kDramBankBytes && size <= p150::kDramBankBytes - offset;
    }

    // The caller checks the range.
    void read(DramAddr from, std::span<uint8_t> bytes) const;
    void write(DramAddr to, std::span<const uint8_t> bytes);

    // A hint that the host will soon need the first of these bytes: as many as it can fetch with no wait.
    void prefetch(DramAddr from, size_t bytes) const;

    [[nodiscard]] uint64_t resident_bytes() const { return chunks_used_ * kChunkBytes; }

    // The bytes themselves, if they lie together, or null. A write near them first finishes the borrower's work, and
    // ends all lending until the next borrower is set.
    const uint8_t* lend(DramAddr from, size_t size);
    void set_borrower(LateWork* work);

    // The same for L1's mirrors, which outlive a program. A write near them first calls `recall`, and pauses sharing.
    const uint8_t* share(DramAddr from, size_t size);
    void on_recall(std::function<void()> recall) { recall_ = std::move(recall); }

private:
    static constexpr size_t kChunkBytes = size_t{64} << 10;
    static constexpr size_t kSlabBytes = size_t{2} << 20;  // One huge page, which saves 511 page faults.

    struct alignas(kSlabBytes) Slab {
        std::array<uint8_t, kSlabBytes> bytes;
    };

    // Past `filled` it is junk that has not been written out yet, which spares the usual upward writes that work.
    struct Chunk {
        uint8_t* bytes = nullptr;
        size_t filled = 0;
    };

    struct Loans {
        void add(uint64_t offset, size_t size) { *this = {std::min(first, offset), std::max(end, offset + size)}; }
        [[nodiscard]] bool meet(uint64_t offset, size_t size) const { return offset < end && first < offset + size; }

        uint64_t first = UINT64_MAX;
        uint64_t end = 0;
    };

    [[nodiscard]] const uint8_t* stored_together(DramAddr from, size_t size) const;
    Chunk& chunk_at(DramAddr address);

    DramOptions options_;
    uint64_t chunks_used_ = 0;
    std::vector<std::unique_ptr<Slab>> slabs_;
    std::array<std::vector<Chunk>, p150::kDramBanks> banks_;
    std::array<Loans, p150::kDramBanks> loans_{};
    LateWork* borrower_ = nullptr;
    std::array<Loans, p150::kDramBanks> shared_{};
    std::function<void()> recall_;
    uint32_t pause_ = 0;  // How many more requests to share are refused.
};

}  // namespace tensim
