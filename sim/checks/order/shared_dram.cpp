#include "sim/checks/order/shared_dram.hpp"

namespace tensim::order {
namespace {

// Two ranges that only meet at their ends are more likely a read rounded up to whole words than a race.
bool is_nested(L1Range a, L1Range b) { return a.holds(b) || b.holds(a); }

}  // namespace

template <typename Visit>
void SharedDram::for_each_page(const Node& bank, L1Range& range, Visit visit) const {
    constexpr uint32_t kPageOfNoTensor = 1024;
    constexpr uint32_t kMostPages = 64;
    constexpr size_t kScatter = 2'654'435'761;
    const Buffer* tensor = buffers_.tensor_at(bank.kind, range.first);
    const auto base = static_cast<uint32_t>(tensor != nullptr ? tensor->address : 0);
    const uint32_t stride = tensor != nullptr ? tensor->page_stride : kPageOfNoTensor;
    if (tensor != nullptr) {
        range.end = static_cast<uint32_t>(std::min<uint64_t>(range.end, tensor->address + tensor->bank_bytes));
    }
    const uint32_t first = (range.first - base) / stride;
    for (uint32_t page = first; page < first + kMostPages && base + uint64_t{page} * stride < range.end; ++page) {
        visit(((base * kScatter >> 16) + size_t{page} * p150::kDramBanks + bank.index) % kPlaces);
    }
}

void SharedDram::check_read(const Touch& touch, const Node& bank, Transfer& write) {
    const L1Range written = range_at({static_cast<uint32_t>(write.call.remote_offset)}, write.call.bytes);
    const Clock& clock = order_.clock(touch.agent());
    if (write.call.remote.index != bank.index || !written.overlaps(touch.range) ||
        clock.knows(write.agent(), write.done)) {
        return;
    }
    const bool told = clock.knows(write.agent(), write.issued);
    if (write.is_flag || (!told && std::min(written.size(), touch.range.size()) <= kFlagBytes)) {
        write.is_flag = true;
        order_.assume(write.agent(), touch.agent());
    } else if (told || is_nested(written, touch.range)) {
        reports_.write_not_landed(write, touch, bank, written.common(touch.range), Severity::Error);
    }
}

void SharedDram::read(const Touch& touch, const Node& bank) {
    Touch cut = touch;
    for_each_page(bank, cut.range, [&](size_t place) {
        if (written_.overlaps(cut.range) && writes_[place]) {
            check_read(cut, bank, *writes_[place]);
        }
        reads_[place] = {cut, order_.now(touch.agent()), bank.index};
    });
}

void SharedDram::write(const Touch& touch, const Node& bank, const TransferPtr& transfer) {
    L1Range range = touch.range;
    written_ = written_.hull(range);
    for_each_page(bank, range, [&](size_t place) {
        __builtin_prefetch(writes_[(place + 1) % kPlaces].get());  // The next page usually comes next.
        __builtin_prefetch(&reads_[(place + 1) % kPlaces]);
        writes_[place] = transfer;
        const Read& read = reads_[place];
        if (read.bank != bank.index || !read.touch.range.overlaps(range) ||
            order_.clock(touch.agent()).knows(read.touch.agent(), read.epoch)) {
            return;
        }
        if (std::min(range.size(), read.touch.range.size()) <= kFlagBytes) {
            transfer->is_flag = true;
            order_.assume(touch.agent(), read.touch.agent());
        } else if (is_nested(range, read.touch.range)) {
            reports_.unordered(read.touch, touch, bank);
        }
    });
}

}  // namespace tensim::order
