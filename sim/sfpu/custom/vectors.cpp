#include "sim/sfpu/custom/vectors.hpp"

#include <algorithm>

namespace tensim::sfpu::custom {
namespace {

constexpr size_t kMostHeld = 256;

}  // namespace

uint16_t Vectors::find_held(uint32_t handle, std::vector<Operation>& operations, Place place) {
    if (handle == 0) {
        return 0;
    }
    const auto held = std::ranges::find(held_, handle, &Held::handle);
    if (held == held_.end()) {
        throw Unsupported("with a vector that no register can have kept, such as a global one");
    }
    if (held->index == 0) {
        held->index = static_cast<uint16_t>(operations.size());
        operations.push_back(held->source);
        operations.back().place = place;
    }
    return held->index;
}

void Vectors::hold_new(uint32_t handle, std::vector<Operation>& operations) {
    const auto index = static_cast<uint16_t>(handle);
    Operation made = operations[index];
    if (made.op == Op::Constant) {
        made.row = 1;  // It is older than any predicate of the recording that uses it.
        held_.push_back({handle, made});
        return;
    }
    for (uint32_t kept = first_register_; kept < first_register_ + kHeldByThread; ++kept) {
        const auto is_there = [kept](const Held& held) {
            return held.source.op == Op::Held && held.source.number == kept;
        };
        if (std::ranges::none_of(held_, is_there)) {
            awaiting_fate_.push_back(held_.size());
            held_.push_back({handle, {.op = Op::Held, .number = kept}});
            operations.push_back({.op = Op::Hold, .operands = {index}, .number = kept, .place = made.place});
            return;
        }
    }
}

void Vectors::hold(std::span<const uint32_t> words, std::vector<Operation>& operations) {
    std::erase_if(held_, [&](const Held& held) { return std::ranges::find(words, held.handle) == words.end(); });
    for (Held& held : held_) {
        held.index = 0;
    }
    awaiting_fate_.clear();
    const size_t count = operations.size();
    for (const uint32_t word : words) {
        const bool is_new = std::ranges::find(held_, word, &Held::handle) == held_.end();
        if ((word ^ base_) < count && is_new && held_.size() < kMostHeld) {
            hold_new(word, operations);
        }
    }
    // The numbers of recordings wrap round, past those that still have a vector.
    const auto is_taken = [this](const Held& held) { return (held.handle ^ base_) >> kIndexBits == 0; };
    do {
        base_ = kTag << kTagShift | (base_ + (1U << kIndexBits)) % (1U << kTagShift);
    } while (std::ranges::any_of(held_, is_taken));
}

void Vectors::set_fates(std::span<const Fate> fates) {
    for (size_t index = 0; index < fates.size(); ++index) {
        held_[awaiting_fate_[index]].source.mode = static_cast<uint8_t>(fates[index]);
    }
}

}  // namespace tensim::sfpu::custom
