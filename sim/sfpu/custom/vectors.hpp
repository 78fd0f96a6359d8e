// The handles that a kernel has for its vectors, and the vectors that outlive a recording.
#pragma once

#include <span>

#include "sim/sfpu/custom/recording.hpp"

namespace tensim::sfpu::custom {

class Vectors {
public:
    explicit Vectors(Thread thread) : first_register_(kFirstHeld + static_cast<uint32_t>(thread) * kHeldByThread) {}

    static bool may_be_handle(uint32_t word) { return word >> kTagShift == kTag; }

    [[nodiscard]] uint32_t handle_of(size_t index) const { return base_ | static_cast<uint32_t>(index); }

    // The operation that gives the vector. For one of an earlier recording, it appends one.
    uint16_t find(uint32_t handle, std::vector<Operation>& operations, Place place) {
        const bool is_current = (handle ^ base_) < operations.size();
        return is_current ? static_cast<uint16_t>(handle) : find_held(handle, operations, place);
    }

    // Ends a recording. Nothing says when a kernel is done with a vector, so any of its `words` that looks like a
    // handle keeps one alive.
    void hold(std::span<const uint32_t> words, std::vector<Operation>& operations);
    // One for each `Hold` that was appended.
    void set_fates(std::span<const Fate> fates);

private:
    static constexpr uint32_t kTagShift = 26;
    static constexpr uint32_t kTag = 0x35;
    static constexpr uint32_t kIndexBits = 16;

    struct Held {
        uint32_t handle = 0;
        Operation source{};  // A constant, or a `Held` that names the register.
        uint16_t index = 0;  // Of its operation in the current recording, once it has one.
    };

    uint16_t find_held(uint32_t handle, std::vector<Operation>& operations, Place place);
    void hold_new(uint32_t handle, std::vector<Operation>& operations);

    uint32_t first_register_;
    uint32_t base_ = kTag << kTagShift;
    std::vector<Held> held_;
    std::vector<size_t> awaiting_fate_;
};

}  // namespace tensim::sfpu::custom
