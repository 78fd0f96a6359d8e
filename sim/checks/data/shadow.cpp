#include "sim/checks/data/shadow.hpp"

#include <algorithm>
#include <cstring>

namespace tensim::undefined {
namespace {

// Calls `visit(offset, bytes before it, bytes)` for each piece between multiples of `kUnit`.
template <uint32_t kUnit, typename Offset, typename Visit>
void for_each_piece(Offset offset, uint64_t bytes, Visit visit) {
    for (uint64_t done = 0; done < bytes;) {
        const auto size = static_cast<uint32_t>(std::min<uint64_t>(bytes - done, kUnit - (offset + done) % kUnit));
        visit(static_cast<Offset>(offset + done), static_cast<size_t>(done), size);
        done += size;
    }
}

bool is_uniform(std::span<const Tag> tags) { return std::memcmp(tags.data(), tags.data() + 1, tags.size() - 1) == 0; }
bool is_all(std::span<const Tag> tags, Tag tag) { return tags.front() == tag && is_uniform(tags); }

// Only DRAM is large enough for its blocks to be worth sparing.
bool is_dram(const Node& node) { return node.kind == Node::Kind::Dram; }

uint32_t in_block(uint64_t offset) { return static_cast<uint32_t>(offset % ShadowBlock::kBytes); }

}  // namespace

bool ShadowBlock::all_defined(uint32_t offset, uint32_t bytes) const {
    if (bytes == 0 || is_all({&lines_[offset >> kShift], &lines_[(offset + bytes - 1) >> kShift] + 1}, kDefined)) {
        return true;
    }
    bool defined = true;
    for_each_piece<kLine>(offset, bytes, [&](uint32_t at, size_t /*done*/, uint32_t size) {
        const Tag line = lines_[at >> kShift];
        defined = defined && (line == kMixed ? is_all({mixed_at(at), size}, kDefined) : line == kDefined);
    });
    return defined;
}

void ShadowBlock::write_in_line(uint32_t offset, std::span<const Tag> tags) {
    Tag& line = lines_[offset >> kShift];
    if (line == tags.front() && is_uniform(tags)) {
        return;
    }
    if (tags.size() == kLine && line != kMixed && is_uniform(tags)) {
        line = tags.front();
        return;
    }
    const auto mixed = mixed_.try_emplace(offset >> kShift).first;
    std::array<Tag, kLine>& whole = mixed->second;
    if (line != kMixed) {
        whole.fill(line);
    }
    std::memcpy(&whole[offset % kLine], tags.data(), tags.size());
    line = whole.front() == whole.back() && is_uniform(whole) ? whole.front() : kMixed;
    if (line != kMixed) {
        mixed_.erase(mixed);
    }
}

void ShadowBlock::sum_up(uint32_t offset, uint32_t bytes) {
    static_assert(kDefined == 0 && kBytes % (kPatch * 64) == 0);
    for (uint32_t patch = offset / kPatch; patch * kPatch < offset + bytes; ++patch) {
        uint64_t tags = 0;
        for (uint32_t line = 0; line < kPatch / kLine; line += sizeof tags) {
            uint64_t more = 0;
            std::memcpy(&more, &lines_[patch * (kPatch / kLine) + line], sizeof more);
            tags |= more;
        }
        const uint64_t bit = uint64_t{1} << patch % 64;
        clean_[patch / 64] = tags == 0 ? clean_[patch / 64] | bit : clean_[patch / 64] & ~bit;
    }
}

void ShadowBlock::fill(uint32_t offset, uint32_t bytes, Tag tag) {
    has_history_ = has_history_ || tag > kUnwritten;
    const uint32_t head = std::min(bytes, (kLine - offset % kLine) % kLine);
    const uint32_t tail = (bytes - head) % kLine;
    const std::span whole = std::span(lines_).subspan((offset + head) >> kShift, (bytes - head) >> kShift);
    for (size_t line = 0; !mixed_.empty() && line < whole.size(); ++line) {
        if (whole[line] == kMixed) {
            mixed_.erase(static_cast<uint32_t>(&whole[line] - lines_.data()));
        }
    }
    std::memset(whole.data(), tag, whole.size());
    std::array<Tag, kLine> tags{};
    tags.fill(tag);
    if (head != 0) {
        write_in_line(offset, std::span(tags).first(head));
    }
    if (tail != 0) {
        write_in_line(offset + bytes - tail, std::span(tags).first(tail));
    }
    sum_up(offset, bytes);
}

void ShadowBlock::read(uint32_t offset, std::span<Tag> tags) const {
    for_each_piece<kLine>(offset, tags.size(), [&](uint32_t at, size_t done, uint32_t size) {
        if (const Tag line = lines_[at >> kShift]; line == kMixed) {
            std::memcpy(&tags[done], mixed_at(at), size);
        } else {
            std::memset(&tags[done], line, size);
        }
    });
}

void ShadowBlock::write(uint32_t offset, std::span<const Tag> tags) {
    has_history_ = true;
    for_each_piece<kLine>(offset, tags.size(), [&](uint32_t at, size_t done, uint32_t size) {
        write_in_line(at, tags.subspan(done, size));
    });
    sum_up(offset, static_cast<uint32_t>(tags.size()));
}

void ShadowBlock::forget_history() {
    if (!has_history_) {
        return;
    }
    const auto plain = [](Tag tag) { return tag == kMixed ? tag : std::min(tag, kUnwritten); };
    std::ranges::transform(lines_, lines_.begin(), plain);
    for (auto& [line, tags] : mixed_) {
        std::ranges::transform(tags, tags.begin(), plain);
    }
    has_history_ = false;
}

const ShadowBlock* Shadow::find(const Node& node, uint64_t offset) const {
    const Blocks& blocks = memories_[index_of(node)];
    const uint64_t index = offset / ShadowBlock::kBytes;
    return index < blocks.size() ? blocks[index].get() : nullptr;
}

// Null unless the range lies in one block, and that exists.
ShadowBlock* Shadow::find_whole(const Node& node, uint64_t offset, uint64_t bytes) const {
    const Blocks& blocks = memories_[index_of(node)];
    const uint64_t index = offset / ShadowBlock::kBytes;
    return index < blocks.size() && in_block(offset) + bytes <= ShadowBlock::kBytes ? blocks[index].get() : nullptr;
}

ShadowBlock& Shadow::block_at(const Node& node, uint64_t offset) {
    Blocks& blocks = memories_[index_of(node)];
    const size_t index = offset / ShadowBlock::kBytes;
    if (index >= blocks.size()) {
        blocks.resize(index + 1);
    }
    if (!blocks[index]) {
        blocks[index] = std::make_unique<ShadowBlock>(absent_);
        if (node.kind == Node::Kind::Worker) {  // The firmware, the arguments and the semaphores.
            blocks[index]->define(0, p150::kFirstFreeL1.offset);
        }
    }
    return *blocks[index];
}

bool Shadow::is_defined(const Node& node, uint64_t offset, uint64_t bytes) {
    if (const ShadowBlock* block = find_whole(node, offset, bytes)) {
        return block->is_defined(in_block(offset), static_cast<uint32_t>(bytes));
    }
    bool defined = true;
    for_each_piece<ShadowBlock::kBytes>(offset, bytes, [&](uint64_t at, size_t /*done*/, uint32_t size) {
        defined =
            defined && (is_dram(node) && find(node, at) == nullptr ? absent_ == kDefined
                                                                   : block_at(node, at).is_defined(in_block(at), size));
    });
    return defined;
}

bool Shadow::has_history(const Node& node, uint64_t offset, uint64_t bytes) const {
    bool found = false;
    for_each_piece<ShadowBlock::kBytes>(offset, bytes, [&](uint64_t at, size_t /*done*/, uint32_t /*size*/) {
        const ShadowBlock* block = find(node, at);
        found = found || (block != nullptr && block->has_history());
    });
    return found;
}

void Shadow::fill(const Node& node, uint64_t offset, uint64_t bytes, Tag tag) {
    for_each_piece<ShadowBlock::kBytes>(offset, bytes, [&](uint64_t at, size_t /*done*/, uint32_t size) {
        if (tag != absent_ || find(node, at) != nullptr) {
            block_at(node, at).fill(in_block(at), size, tag);
        }
    });
}

void Shadow::define(const Node& node, uint64_t offset, uint64_t bytes) {
    if (ShadowBlock* block = find_whole(node, offset, bytes)) {
        block->define(in_block(offset), static_cast<uint32_t>(bytes));
    } else {
        fill(node, offset, bytes, kDefined);
    }
}

void Shadow::read(const Node& node, uint64_t offset, std::span<Tag> tags) {
    for_each_piece<ShadowBlock::kBytes>(offset, tags.size(), [&](uint64_t at, size_t done, uint32_t size) {
        if (is_dram(node) && find(node, at) == nullptr) {
            std::ranges::fill(tags.subspan(done, size), absent_);
        } else {
            block_at(node, at).read(in_block(at), tags.subspan(done, size));
        }
    });
}

void Shadow::write(const Node& node, uint64_t offset, std::span<const Tag> tags) {
    for_each_piece<ShadowBlock::kBytes>(offset, tags.size(), [&](uint64_t at, size_t done, uint32_t size) {
        block_at(node, at).write(in_block(at), tags.subspan(done, size));
    });
}

void Shadow::forget_history() {
    for (const Blocks& blocks : memories_) {
        for (const std::unique_ptr<ShadowBlock>& block : blocks) {
            if (block) {
                block->forget_history();
            }
        }
    }
}

void Shadow::assume_defined() {
    absent_ = kDefined;
    memories_ = {};
}

}  // namespace tensim::undefined
