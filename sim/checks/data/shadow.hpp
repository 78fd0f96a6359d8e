// Which bytes of the chip's memories are undefined. It lasts from one program to the next.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/arch/grid.hpp"
#include "sim/arch/p150.hpp"
#include "sim/riscv/watch.hpp"

namespace tensim::undefined {

// What is known of a byte or a lane. Tags above `kUnwritten` say how undefined data got there, and last one program.
using Tag = uint8_t;
inline constexpr Tag kDefined = 0;
inline constexpr Tag kUnwritten = 1;
inline constexpr Tag kLastTag = 254;

// The tags of one L1, or of as much of a DRAM bank. A line of 32 equal tags takes one byte.
class ShadowBlock {
public:
    static constexpr uint32_t kBytes = p150::kL1Bytes;

    explicit ShadowBlock(Tag tag) {
        lines_.fill(tag);
        clean_.fill(tag == kDefined ? ~uint64_t{0} : 0);
    }

    [[nodiscard]] const uint8_t* lines() const { return lines_.data(); }
    [[nodiscard]] bool has_history() const { return has_history_; }

    [[nodiscard]] bool is_defined(uint32_t offset, uint32_t bytes) const {
        return is_plainly_defined(offset, bytes) || all_defined(offset, bytes);
    }

    void define(uint32_t offset, uint32_t bytes) {
        if (!is_plainly_defined(offset, bytes)) {
            fill(offset, bytes, kDefined);
        }
    }

    [[gnu::noinline]] void fill(uint32_t offset, uint32_t bytes, Tag tag);
    [[gnu::noinline]] void read(uint32_t offset, std::span<Tag> tags) const;
    [[gnu::noinline]] void write(uint32_t offset, std::span<const Tag> tags);

    // What is undefined becomes `kUnwritten`.
    void forget_history();

private:
    static constexpr unsigned kShift = riscv::Follower::kLineShift;
    static constexpr uint32_t kLine = 1U << kShift;
    static constexpr Tag kMixed = kLastTag + 1;

    static constexpr uint32_t kPatch = 1024;

    // Quick, and true of nearly all that is defined.
    [[nodiscard]] bool is_plainly_defined(uint32_t offset, uint32_t bytes) const {
        if (bytes - 1 < kLine - offset % kLine) {
            return lines_[offset >> kShift] == kDefined;
        }
        const uint32_t first = offset / kPatch;
        const uint32_t last = (offset + bytes - 1) / kPatch;
        return bytes == 0 ||
               (first / 64 == last / 64 && (~clean_[first / 64] >> first % 64) << (63 - (last - first)) == 0);
    }

    void sum_up(uint32_t offset, uint32_t bytes);

    [[nodiscard, gnu::noinline]] bool all_defined(uint32_t offset, uint32_t bytes) const;
    [[nodiscard]] const Tag* mixed_at(uint32_t offset) const { return &mixed_.at(offset >> kShift)[offset % kLine]; }
    void write_in_line(uint32_t offset, std::span<const Tag> tags);

    bool has_history_ = false;
    std::array<uint64_t, kBytes / kPatch / 64> clean_{};          // A bit for each patch whose lines are all defined.
    std::unordered_map<uint32_t, std::array<Tag, kLine>> mixed_;  // The lines that are `kMixed`.
    std::array<Tag, kBytes / kLine> lines_{};
};

// The caller checks each range.
class Shadow {
public:
    ShadowBlock& l1(uint32_t core) { return block_at({Node::Kind::Worker, core}, 0); }

    [[nodiscard]] bool is_defined(const Node& node, uint64_t offset, uint64_t bytes);
    [[nodiscard]] bool has_history(const Node& node, uint64_t offset, uint64_t bytes) const;
    void fill(const Node& node, uint64_t offset, uint64_t bytes, Tag tag);
    void define(const Node& node, uint64_t offset, uint64_t bytes);
    void read(const Node& node, uint64_t offset, std::span<Tag> tags);
    void write(const Node& node, uint64_t offset, std::span<const Tag> tags);

    void forget_history();

    // After a program that nothing has watched.
    void assume_defined();

private:
    using Blocks = std::vector<std::unique_ptr<ShadowBlock>>;

    static size_t index_of(const Node& node) {
        return node.index + (node.kind == Node::Kind::Dram ? 0 : p150::kDramBanks);
    }

    [[nodiscard]] const ShadowBlock* find(const Node& node, uint64_t offset) const;
    [[nodiscard]] ShadowBlock* find_whole(const Node& node, uint64_t offset, uint64_t bytes) const;
    ShadowBlock& block_at(const Node& node, uint64_t offset);

    Tag absent_ = kUnwritten;  // The tag of what has no block.
    std::array<Blocks, p150::kDramBanks + Grid::kMaxWidth * Grid::kMaxHeight> memories_;
};

}  // namespace tensim::undefined
