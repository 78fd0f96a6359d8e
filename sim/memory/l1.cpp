#include "sim/memory/l1.hpp"

#include <algorithm>

#include "sim/memory/junk.hpp"

namespace tensim {

L1::L1(uint32_t core) : core_(core), bytes_(std::make_unique_for_overwrite<Bytes>()) {}

L1 L1::clone() const {
    L1 copy(core_);
    copy.present_ = present_;
    for (size_t page = 0; page < present_.size(); ++page) {
        if (present_[page] != 0) {
            std::memcpy(copy.bytes() + (page << kShift), bytes_->data() + (page << kShift), size_t{1} << kShift);
        }
    }
    return copy;
}

uint8_t* L1::lend(L1Addr address, uint32_t size, LateWork& work) {
    for (uint32_t page = address.offset >> kShift; page << kShift < address.offset + size; ++page) {
        if (present_[page] == 0 && std::ranges::find(lent_, page) == lent_.end()) {
            fill_page(page);
        }
        if (present_[page] != 0) {
            lent_.push_back(page);
            present_[page] = 0;
        }
    }
    borrower_ = &work;
    return bytes() + address.offset;
}

bool L1::is_lent(L1Addr address, uint32_t size) const {
    return std::ranges::any_of(lent_, [&](uint32_t page) {
        return page >= address.offset >> kShift && page << kShift < address.offset + size;
    });
}

void L1::take_back() {
    if (!lent_.empty()) {
        borrower_->finish();
    }
    for (const uint32_t page : lent_) {
        present_[page] = 1;
    }
    lent_.clear();
}

void L1::fill_pages(L1Addr address, uint32_t size) {
    if (is_lent(address, size)) {
        take_back();
    }
    for (uint32_t page = address.offset >> kShift; page << kShift < address.offset + size; ++page) {
        if (present_[page] == 0) {
            fill_page(page);
        }
    }
}

void L1::fill_page(uint32_t page) {
    static_assert(p150::kZerosBase.offset >> kShift == (p150::kZerosBase.offset + p150::kZerosBytes) >> kShift);
    const uint32_t start = page << kShift;
    fill_with_junk({bytes() + start, size_t{1} << kShift}, p150::kDramBanks + core_, start);
    if (page == p150::kZerosBase.offset >> kShift) {
        std::memset(bytes() + p150::kZerosBase.offset, 0, p150::kZerosBytes);
    }
    present_[page] = 1;
}

}  // namespace tensim
