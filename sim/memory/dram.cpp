#include "sim/memory/dram.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cstring>

#include "sim/memory/junk.hpp"

namespace tensim {

void Dram::read(DramAddr from, std::span<uint8_t> bytes) const {
    assert(contains(from.offset, bytes.size()));
    const auto& chunks = banks_[from.bank];
    while (!bytes.empty()) {
        const size_t index = from.offset / kChunkBytes;
        const size_t start = from.offset % kChunkBytes;
        const size_t count = std::min<size_t>(bytes.size(), kChunkBytes - start);
        if (index < chunks.size() && chunks[index]) {
            std::memcpy(bytes.data(), chunks[index]->data() + start, count);
        } else {
            fill_with_junk(bytes.first(count), from.bank, from.offset);
        }
        bytes = bytes.subspan(count);
        from.offset += count;
    }
}

void Dram::write(DramAddr to, std::span<const uint8_t> bytes) {
    assert(contains(to.offset, bytes.size()));
    while (!bytes.empty()) {
        const size_t start = to.offset % kChunkBytes;
        const size_t count = std::min<size_t>(bytes.size(), kChunkBytes - start);
        std::memcpy(chunk_at(to).data() + start, bytes.data(), count);
        bytes = bytes.subspan(count);
        to.offset += count;
    }
}

Dram::Chunk& Dram::chunk_at(DramAddr address) {
    auto& chunks = banks_[address.bank];
    const size_t index = address.offset / kChunkBytes;
    if (index >= chunks.size()) {
        chunks.resize(index + 1);
    }
    if (!chunks[index]) {
        if (resident_ + kChunkBytes > budget_) {
            throw DramBudgetExceeded(
                fmt::format("more than {} MiB of DRAM is written, the most that tensim keeps", budget_ >> 20));
        }
        chunks[index] = std::make_unique_for_overwrite<Chunk>();
        fill_with_junk(*chunks[index], address.bank, index * kChunkBytes);
        resident_ += kChunkBytes;
    }
    return *chunks[index];
}

}  // namespace tensim
