#include "sim/memory/dram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstring>

#include "sim/memory/junk.hpp"
#include "sim/memory/l1.hpp"
#include "sim/numerics/streaming.hpp"

namespace tensim {

Dram Dram::clone() const {
    Dram copy(options_);
    for (uint32_t bank = 0; bank < banks_.size(); ++bank) {
        for (size_t index = 0; index < banks_[bank].size(); ++index) {
            copy.write({bank, index * kChunkBytes}, {banks_[bank][index].bytes, banks_[bank][index].filled});
        }
    }
    return copy;
}

void Dram::read(DramAddr from, std::span<uint8_t> bytes) const {
    assert(contains(from.offset, bytes.size()));
    const auto& chunks = banks_[from.bank];
    while (!bytes.empty()) {
        const size_t index = from.offset / kChunkBytes;
        const size_t start = from.offset % kChunkBytes;
        const size_t count = std::min<size_t>(bytes.size(), kChunkBytes - start);
        const Chunk chunk = index < chunks.size() ? chunks[index] : Chunk{};
        const size_t stored = std::min(count, std::max(chunk.filled, start) - start);
        if (stored != 0) {
            std::memcpy(bytes.data(), chunk.bytes + start, stored);
        }
        fill_with_junk(bytes.subspan(stored, count - stored), from.bank, from.offset + stored);
        bytes = bytes.subspan(count);
        from.offset += count;
    }
}

void Dram::prefetch(DramAddr from, size_t bytes) const {
    constexpr size_t kHostLine = 64;
    const auto& chunks = banks_[from.bank];
    const size_t index = from.offset / kChunkBytes;
    if (index < chunks.size() && chunks[index].bytes != nullptr) {
        const size_t start = from.offset % kChunkBytes;
        const size_t end = std::min(start + std::min(bytes, kPrefetchBytes), kChunkBytes);
        for (size_t offset = start; offset < end; offset += kHostLine) {
            __builtin_prefetch(chunks[index].bytes + offset, 0, 2);
        }
    }
}

void Dram::write(DramAddr to, std::span<const uint8_t> bytes) {
    assert(contains(to.offset, bytes.size()));
    if (loans_[to.bank].meet(to.offset, bytes.size())) {
        borrower_->finish();
        set_borrower(nullptr);
    }
    if (shared_[to.bank].meet(to.offset, bytes.size())) {
        constexpr uint32_t kPause = 4096;  // A kernel that works in place would otherwise recall at every write.
        recall_();
        shared_ = {};
        pause_ = kPause;
    }
    while (!bytes.empty()) {
        const size_t start = to.offset % kChunkBytes;
        const size_t count = std::min<size_t>(bytes.size(), kChunkBytes - start);
        Chunk& chunk = chunk_at(to);
        if (chunk.filled < start) {
            fill_with_junk({chunk.bytes + chunk.filled, start - chunk.filled}, to.bank,
                           to.offset - start + chunk.filled);
        }
        numerics::copy_past_caches(chunk.bytes + start, bytes.data(), count);
        chunk.filled = std::max(chunk.filled, start + count);
        bytes = bytes.subspan(count);
        to.offset += count;
    }
}

const uint8_t* Dram::stored_together(DramAddr from, size_t size) const {
    const auto& chunks = banks_[from.bank];
    const size_t index = from.offset / kChunkBytes;
    const size_t start = from.offset % kChunkBytes;
    return index < chunks.size() && start + size <= chunks[index].filled ? chunks[index].bytes + start : nullptr;
}

const uint8_t* Dram::lend(DramAddr from, size_t size) {
    const uint8_t* bytes = borrower_ != nullptr ? stored_together(from, size) : nullptr;
    if (bytes != nullptr) {
        loans_[from.bank].add(from.offset, size);
    }
    return bytes;
}

const uint8_t* Dram::share(DramAddr from, size_t size) {
    const uint8_t* bytes = recall_ && pause_ == 0 ? stored_together(from, size) : nullptr;
    pause_ -= pause_ != 0 ? 1 : 0;
    if (bytes != nullptr) {
        shared_[from.bank].add(from.offset, size);
    }
    return bytes;
}

void Dram::set_borrower(LateWork* work) {
    borrower_ = work;
    loans_ = {};
}

Dram::Chunk& Dram::chunk_at(DramAddr address) {
    auto& chunks = banks_[address.bank];
    const size_t index = address.offset / kChunkBytes;
    if (index >= chunks.size()) {
        chunks.resize(index + 1);
    }
    if (chunks[index].bytes != nullptr) {
        return chunks[index];
    }
    if (resident_bytes() + kChunkBytes > options_.budget) {
        throw DramBudgetExceeded(
            fmt::format("more than {} MiB of DRAM is written, the most that tensim keeps", options_.budget >> 20));
    }
    const size_t offset = resident_bytes() % kSlabBytes;
    if (offset == 0) {
        slabs_.push_back(std::make_unique_for_overwrite<Slab>());
        if (options_.advise_huge_pages != nullptr) {
            options_.advise_huge_pages(slabs_.back()->bytes);
        }
    }
    ++chunks_used_;
    chunks[index].bytes = &slabs_.back()->bytes[offset];
    return chunks[index];
}

}  // namespace tensim
