// One core's L1. A page takes host memory, and is filled with junk, when it is first touched.
#pragma once

#include <array>
#include <bitset>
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

    // Most tiles that come from DRAM are only unpacked, so they are not copied until something else touches them. The
    // source must stay as it is until `fill_mirrors`.
    static constexpr uint32_t kMirrorBytes = 2048;
    void mirror(L1Addr address, const uint8_t* source);
    void fill_mirrors();

    // As `span`, for bytes that are read at once.
    const uint8_t* view(L1Addr address, uint32_t size) {
        const Mirror* mirror = size == kMirrorBytes ? mirror_at(address) : nullptr;
        return mirror != nullptr ? mirror->source : span(address, size).data();
    }

    // Leaves absent only the pages that were never touched.
    void make_whole();

    // For the interpreter, which tests the flags itself.
    uint8_t* bytes() { return bytes_->data(); }
    [[nodiscard]] const uint8_t* page_flags() const { return present_.data(); }
    [[nodiscard]] bool has_page_of(uint32_t offset) const { return present_[offset >> kShift] != 0; }

private:
    static constexpr unsigned kShift = riscv::kL1PageShift;

    // Aligned, so that a tile's vectors do not straddle the host's cache lines.
    struct alignas(64) Bytes : std::array<uint8_t, p150::kL1Bytes> {};

    struct Mirror {
        const uint8_t* source = nullptr;
        L1Addr address;
    };

    Mirror* mirror_at(L1Addr address) {
        Mirror* mirror = mirrors_ ? &(*mirrors_)[address.offset / kMirrorBytes] : nullptr;
        return mirror != nullptr && mirror->source != nullptr && mirror->address == address ? mirror : nullptr;
    }

    [[gnu::noinline]] void fill_pages(L1Addr address, uint32_t size);
    void fill_page(uint32_t page);
    void fill_mirrors_in(uint32_t first, uint32_t end);
    void update_flag(uint32_t page) { present_[page] = filled_[page] && claims_[page] == 0 ? 1 : 0; }

    static constexpr size_t kPages = p150::kL1Bytes >> kShift;

    uint32_t core_;
    std::unique_ptr<Bytes> bytes_;
    std::unique_ptr<std::array<Mirror, p150::kL1Bytes / kMirrorBytes>> mirrors_;  // By where they start.
    uint32_t mirror_count_ = 0;
    std::array<uint8_t, kPages> present_{};
    std::array<uint8_t, kPages> claims_{};  // How many mirrors reach into a page, and one more if it is lent.
    std::bitset<kPages> filled_;
    std::vector<uint32_t> lent_;
    LateWork* borrower_ = nullptr;
};

}  // namespace tensim
