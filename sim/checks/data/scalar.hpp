// Follows undefined data through one processor's registers and local memory, bit by bit.
#pragma once

#include "sim/checks/data/histories.hpp"
#include "sim/machine/machine.hpp"

namespace tensim::undefined {

// A word, of which some bits may be undefined.
struct Partial {
    uint32_t value = 0;
    uint32_t unknown = 0;
};

// The undefined bits of an instruction's result. An immediate is passed as `b`.
uint32_t unknown_bits(riscv::Op op, Partial a, Partial b);

// Whether a branch goes the same way whatever the undefined bits are.
bool is_decided(riscv::Op op, Partial a, Partial b);

class ScalarFollower final : public riscv::Follower {
public:
    ScalarFollower(Machine& machine, ProcessorId processor, ShadowBlock& l1, Histories& histories);

    [[nodiscard]] bool is_defined(uint32_t address, uint32_t bytes) const override {
        return l1_.is_defined(address, bytes);
    }
    void define(uint32_t address, uint32_t bytes) override { l1_.define(address, bytes); }
    void before(const riscv::Hart& hart, const riscv::Instruction& in) override;
    bool after(const riscv::Hart& hart, const riscv::Instruction& in) override;

private:
    struct Mark {
        uint32_t unknown = 0;
        Tag tag = kDefined;
    };

    [[nodiscard]] Actor actor() const { return {machine_.origin_of(processor_)}; }
    void set(uint8_t reg, Mark mark);
    void report(uint8_t reg, const std::string& use);
    void check_arguments(const riscv::Hart& hart);
    Mark load(uint32_t address, uint32_t bytes);
    void store(uint32_t address, uint32_t bytes, Mark mark);
    void compute(const riscv::Instruction& in);

    Machine& machine_;
    ProcessorId processor_;
    ShadowBlock& l1_;
    Histories& histories_;
    uint32_t first_ = 0;  // The operands of the instruction under way.
    uint32_t second_ = 0;
    std::array<Mark, riscv::kDiscard + 1> registers_{};
    std::vector<Mark> local_;  // One for each byte, as far as any has been undefined.
    size_t marked_ = 0;        // Registers and bytes.
};

}  // namespace tensim::undefined
