// When the unpacker, the math units and the packer do their work, and the handshakes between them.
// It holds no data. Each operation must be ready before it is issued, and returns when it starts.
#pragma once

#include <array>
#include <cstdint>

#include "sim/arch/data_format.hpp"
#include "sim/arch/p150.hpp"
#include "sim/arch/units.hpp"
#include "sim/tensix/registers.hpp"

namespace tensim::tensix {

// The instructions that a thread has handed to the coprocessor, and that its unit has not yet taken.
class InstructionQueue {
public:
    static constexpr uint32_t kDepth = 32;

    // `count` instructions, of which the last leaves at `leaves` and each other `spacing` before the next.
    void push(uint32_t count, Cycles leaves, Cycles spacing = {});

    // When there was room for the newest, and when it leaves.
    [[nodiscard]] Cycles admitted() const { return admitted_; }
    [[nodiscard]] Cycles emptied() const { return leaves_[(next_ + kDepth - 1) % kDepth]; }

private:
    uint32_t next_ = 0;
    Cycles admitted_;
    std::array<Cycles, kDepth> leaves_{};
};

// What each of a source register's two banks holds at a time.
enum class BankHolds : uint8_t { Face, Tile };

class Pipeline {
public:
    Pipeline() = default;
    explicit Pipeline(const ComputeConfig& config);

    // How long a tile keeps the unpacker depends on when math frees the banks, so math must begin it before the next.
    [[nodiscard]] bool sources_full() const { return sources_full_; }
    Cycles unpack(Cycles now, Cycles duration);
    Cycles math_from_sources(Cycles now, Cycles duration, BankHolds bank = BankHolds::Face);
    Cycles math_in_dest(Cycles now, Cycles duration);
    Cycles pack(Cycles now, Cycles duration);

    // An SFPU routine is no macro: its instructions pass through the queue one by one.
    Cycles run_vector(Risc thread, Cycles now, Cycles duration);

    // Instructions that set a unit up. They take their turn in the queue, and are not counted as work.
    void prepare(Risc thread, Cycles now, Cycles duration, uint32_t instructions);

    // The packer waits for its writes to land before it signals. Returns when they have.
    Cycles drain_packer(Cycles now);

    // Math and pack pass sections of DEST between them: two halves, or with full sync the whole.
    [[nodiscard]] bool can_acquire() const { return committed_ < sections_; }
    [[nodiscard]] bool can_wait() const { return committed_ > 0; }
    [[nodiscard]] uint32_t math_section() const { return math_section_; }
    [[nodiscard]] uint32_t pack_section() const { return pack_section_; }
    void restart_math() { math_section_ = 0; }
    void restart_pack() { pack_section_ = 0; }
    void acquire();
    void commit(Cycles now);
    void wait();
    [[nodiscard]] ClearDest release(Cycles now);

    // A slot past the section's end lies in the other half, or wraps round, as on the card.
    [[nodiscard]] DestSlot math_slot(uint32_t index) const { return slot(math_section_, index); }
    [[nodiscard]] DestSlot pack_slot(uint32_t index) const { return slot(pack_section_, index); }

    [[nodiscard]] Cycles unpacker_idle() const { return unit(Risc::Unpack).idle; }
    [[nodiscard]] Cycles math_idle() const { return unit(Risc::Math).idle; }
    [[nodiscard]] Cycles packer_idle() const { return unit(Risc::Pack).idle; }
    [[nodiscard]] const InstructionQueue& queue(Risc thread) const { return unit(thread).queue; }

    // The length of all the operations that a thread has issued.
    [[nodiscard]] Cycles busy(Risc thread) const { return unit(thread).busy; }

private:
    struct Unit {
        Cycles work(Cycles ready, Cycles duration);

        Cycles idle;
        Cycles busy;
        InstructionQueue queue;
    };

    // The tile that math has yet to begin, and what the unpacker is to do after it.
    struct Unpacking {
        Cycles start;
        Cycles duration;
        Cycles then;
    };

    static constexpr size_t index_of(Risc thread) {
        return static_cast<size_t>(thread) - static_cast<size_t>(Risc::Unpack);
    }
    [[nodiscard]] const Unit& unit(Risc thread) const { return units_[index_of(thread)]; }
    Unit& unit(Risc thread) { return units_[index_of(thread)]; }

    [[nodiscard]] DestSlot slot(uint32_t section, uint32_t index) const {
        return {(section * capacity_ + index) & (capacity_ * sections_ - 1)};
    }

    uint32_t sections_ = 2;
    uint32_t capacity_ = 8;
    uint32_t committed_ = 0;
    uint32_t math_section_ = 0;
    uint32_t pack_section_ = 0;
    std::array<Cycles, 2> committed_at_{};
    std::array<Cycles, 2> released_at_{};
    bool sources_full_ = false;
    Unpacking unpacking_;
    std::array<Cycles, 2> bank_free_{};  // The first is the next to be filled.
    Cycles packed_;                      // When the packer's last write lands.
    std::array<Unit, 3> units_{};
};

}  // namespace tensim::tensix
