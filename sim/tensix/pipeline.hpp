// When the unpacker, the math units and the packer do their work, and the handshakes between them.
// It holds no data. Each operation must be ready before it is issued, and returns when it starts.
#pragma once

#include <array>
#include <cstdint>

#include "sim/arch/data_format.hpp"
#include "sim/arch/units.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

class Pipeline {
public:
    Pipeline() = default;
    explicit Pipeline(const ComputeConfig& config);

    // The source banks hold less than a tile, so the unpacker cannot finish one until math has begun it.
    [[nodiscard]] bool sources_full() const { return sources_full_; }
    Cycles unpack(Cycles now, Cycles duration);
    Cycles math_from_sources(Cycles now, Cycles duration);
    Cycles math_in_dest(Cycles now, Cycles duration);
    Cycles pack(Cycles now, Cycles duration);

    // Math and pack pass sections of DEST between them: two halves, or with full sync the whole.
    [[nodiscard]] bool can_acquire() const { return committed_ < sections_; }
    [[nodiscard]] bool can_wait() const { return committed_ > 0; }
    void restart_math() { math_section_ = 0; }
    void restart_pack() { pack_section_ = 0; }
    void acquire();
    void commit(Cycles now);
    void wait();
    [[nodiscard]] ClearDest release(Cycles now);

    // A slot past the section's end lies in the other half, or wraps round, as on the card.
    [[nodiscard]] DestSlot math_slot(uint32_t index) const { return slot(math_section_, index); }
    [[nodiscard]] DestSlot pack_slot(uint32_t index) const { return slot(pack_section_, index); }

    [[nodiscard]] Cycles unpacker_idle() const { return unpacker_idle_; }
    [[nodiscard]] Cycles math_idle() const { return math_idle_; }
    [[nodiscard]] Cycles packer_idle() const { return packer_idle_; }

private:
    [[nodiscard]] DestSlot slot(uint32_t section, uint32_t index) const {
        return {(section * capacity_ + index) % (capacity_ * sections_)};
    }

    uint32_t sections_ = 2;
    uint32_t capacity_ = 8;
    uint32_t committed_ = 0;
    uint32_t math_section_ = 0;
    uint32_t pack_section_ = 0;
    std::array<Cycles, 2> committed_at_{};
    std::array<Cycles, 2> released_at_{};
    bool sources_full_ = false;
    Cycles first_face_at_;
    Cycles unpacker_idle_;
    Cycles math_idle_;
    Cycles packer_idle_;
};

}  // namespace tensim::tensix
