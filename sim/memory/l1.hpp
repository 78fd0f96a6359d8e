// One core's L1. A page takes host memory, and is filled with junk, when it is first touched.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "sim/arch/p150.hpp"
#include "sim/riscv/hart.hpp"

namespace tensim {

// Work on an L1 that another host thread may still be doing.
class LateWork {
public:
    LateWork() = default;
    LateWork(const LateWork&) = delete;
    LateWork& operator=(const LateWork&) = delete;
    virtual ~LateWork() = default;

    virtual void finish() = 0;
};

class L1 {
public:
    explicit L1(uint32_t core);

    [[nodiscard]] L1 clone() const;

    static constexpr bool contains(uint64_t address, uint64_t size) {
        return address <= p150::kL1Bytes && size <= p150::kL1Bytes - address;
    }

    // The caller checks the range, since it knows whom to blame.
    std::span<uint8_t> span(L1Addr address, uint32_t size) {
        assert(contains(address.offset, size));
        const uint32_t first = address.offset >> kShift;
        const uint32_t last = (address.offset + size - 1) >> kShift;
        if (size - 1 >= 1U << kShift || (present_[first] & present_[last]) == 0) [[unlikely]] {
            fill_pages(address, size);
        }
        return {bytes_->data() + address.offset, size};
    }

    uint32_t word(L1Addr address) {
        uint32_t value = 0;
        std::memcpy(&value, span(address, 4).data(), 4);
        return value;
    }

    void set_word(L1Addr address, uint32_t value) { std::memcpy(span(address, 4).data(), &value, 4); }

    // Hands the pages of a range to `work`. They then count as absent, and any access to one first finishes the work.
    uint8_t* lend(L1Addr address, uint32_t size, LateWork& work);
    [[nodiscard]] bool is_lent(L1Addr address, uint32_t size) const;
    void take_back();

    // For the interpreter, which tests the flags itself.
    uint8_t* bytes() { return bytes_->data(); }
    [[nodiscard]] const uint8_t* page_flags() const { return present_.data(); }
    [[nodiscard]] bool has_page_of(uint32_t offset) const { return present_[offset >> kShift] != 0; }

private:
    static constexpr unsigned kShift = riscv::kL1PageShift;

    // Aligned, so that a tile's vectors do not straddle the host's cache lines.
    struct alignas(64) Bytes : std::array<uint8_t, p150::kL1Bytes> {};

    [[gnu::noinline]] void fill_pages(L1Addr address, uint32_t size);
    void fill_page(uint32_t page);

    uint32_t core_;
    std::unique_ptr<Bytes> bytes_;
    std::array<uint8_t, (p150::kL1Bytes >> kShift)> present_{};
    std::vector<uint32_t> lent_;
    LateWork* borrower_ = nullptr;
};

}  // namespace tensim
