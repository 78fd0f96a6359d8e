#include "sim/memory/l1.hpp"

#include <algorithm>
#include <utility>

#include "sim/memory/junk.hpp"

namespace tensim {
namespace {

template <typename Visit>
void for_each_page(L1Addr address, uint32_t size, Visit visit) {
    constexpr unsigned kShift = riscv::kL1PageShift;
    for (uint32_t page = address.offset >> kShift; page << kShift < address.offset + size; ++page) {
        visit(page);
    }
}

}  // namespace

L1::L1(uint32_t core) : core_(core), bytes_(std::make_unique_for_overwrite<Bytes>()) {}

L1 L1::clone() const {
    L1 copy(core_);
    copy.filled_ = filled_;
    for (uint32_t page = 0; page < kPages; ++page) {
        if (filled_[page]) {
            std::memcpy(copy.bytes() + (page << kShift), bytes_->data() + (page << kShift), size_t{1} << kShift);
            copy.update_flag(page);
        }
    }
    for (const Mirror& mirror : mirrors_ ? std::span<const Mirror>(*mirrors_) : std::span<const Mirror>()) {
        if (mirror.source != nullptr) {
            std::memcpy(copy.span(mirror.address, kMirrorBytes).data(), mirror.source, kMirrorBytes);
        }
    }
    return copy;
}

void L1::mirror(L1Addr address, const uint8_t* source) {
    if (Mirror* same = mirror_at(address)) {
        same->source = source;
        return;
    }
    if (!mirrors_) {
        mirrors_ = std::make_unique<decltype(mirrors_)::element_type>();
    }
    if (is_lent(address, kMirrorBytes)) {
        take_back();
    }
    fill_mirrors_in(address.offset, address.offset + kMirrorBytes);
    (*mirrors_)[address.offset / kMirrorBytes] = {source, address};
    ++mirror_count_;
    for_each_page(address, kMirrorBytes, [this](uint32_t page) {
        ++claims_[page];
        present_[page] = 0;
    });
}

void L1::fill_mirrors_in(uint32_t first, uint32_t end) {
    for (uint32_t slot = std::max(first / kMirrorBytes, 1U) - 1; mirror_count_ != 0 && slot * kMirrorBytes < end;
         ++slot) {
        Mirror& mirror = (*mirrors_)[slot];
        if (mirror.source == nullptr || mirror.address.offset >= end || mirror.address.offset + kMirrorBytes <= first) {
            continue;
        }
        for_each_page(mirror.address, kMirrorBytes, [this](uint32_t page) {
            --claims_[page];
            fill_page(page);
        });
        std::memcpy(bytes() + mirror.address.offset, std::exchange(mirror.source, nullptr), kMirrorBytes);
        --mirror_count_;
    }
}

void L1::fill_mirrors() { fill_mirrors_in(0, p150::kL1Bytes); }

void L1::make_whole() {
    take_back();
    fill_mirrors();
}

uint8_t* L1::lend(L1Addr address, uint32_t size, LateWork& work) {
    fill_mirrors_in(address.offset, address.offset + size);
    for_each_page(address, size, [this](uint32_t page) {
        if (present_[page] != 0 || std::ranges::find(lent_, page) == lent_.end()) {
            lent_.push_back(page);
            ++claims_[page];
            fill_page(page);
        }
    });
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
        --claims_[page];
        update_flag(page);
    }
    lent_.clear();
}

// A short access is likely to be one of many, and leaves its pages present.
void L1::fill_pages(L1Addr address, uint32_t size) {
    if (is_lent(address, size)) {
        take_back();
    }
    const uint32_t unit = size < kMirrorBytes ? 1U << kShift : 1;
    fill_mirrors_in(address.offset / unit * unit, static_cast<uint32_t>(round_up(address.offset + size, unit)));
    for_each_page(address, size, [this](uint32_t page) { fill_page(page); });
}

void L1::fill_page(uint32_t page) {
    static_assert(p150::kZerosBase.offset >> kShift == (p150::kZerosBase.offset + p150::kZerosBytes) >> kShift);
    if (!filled_[page]) {
        const uint32_t start = page << kShift;
        fill_with_junk({bytes() + start, size_t{1} << kShift}, p150::kDramBanks + core_, start);
        if (page == p150::kZerosBase.offset >> kShift) {
            std::memset(bytes() + p150::kZerosBase.offset, 0, p150::kZerosBytes);
        }
        filled_.set(page);
    }
    update_flag(page);
}

}  // namespace tensim
