#include "sim/riscv/costs.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "sim/arch/timing/processor.hpp"

namespace tensim::riscv {
namespace {

constexpr bool is_multiply(Op op) { return op >= Op::Mul && op <= Op::Mulhu; }

constexpr bool goes_back(const Instruction& in) {
    return (is_branch(in.op) || (in.op == Op::Jal && in.rd == kDiscard)) && in.immediate <= in.address;
}

// The wait for a result is charged to the instruction that makes it, since only a load knows which memory it reads.
// Each load in the stretch is taken to have the same latency, and a stretch ends where control may leave it for good.
std::vector<uint8_t> stalls(std::span<const Instruction> text, uint64_t load_latency) {
    struct Result {
        uint64_t ready = 0;
        size_t maker = 0;
    };
    std::vector<uint8_t> stall(text.size());
    std::array<Result, kDiscard + 1> results{};
    std::array<uint64_t, timing::kLoadsInFlight.value> slots_free{};
    size_t loads = 0;
    uint64_t now = 0;
    const auto wait_for = [&](Result result) {
        if (result.ready > now) {
            stall[result.maker] = static_cast<uint8_t>(stall[result.maker] + result.ready - now);
            now = result.ready;
        }
    };
    for (size_t index = 0; index < text.size(); ++index, ++now) {
        const Instruction& in = text[index];
        if (in.op == Op::Derive) {
            --now;
            continue;
        }
        wait_for(reads_first(in.op) ? results[in.rs1] : Result{});
        wait_for(reads_second(in.op) ? results[in.rs2] : Result{});
        if (in.op == Op::Ecall || in.op == Op::Jal || in.op == Op::Jalr || goes_back(in)) {
            std::for_each(results.begin(), results.end(), wait_for);
        } else if (is_load(in.op)) {
            uint64_t& slot = slots_free[loads++ % slots_free.size()];
            wait_for({slot, index});
            slot = now + load_latency - 1;
            results[in.rd] = {now + load_latency, index};
        } else if (is_multiply(in.op)) {
            results[in.rd] = {now + timing::kMultiply.cycles.count, index};
        }
    }
    return stall;
}

// Whether each instruction is in a loop that overflows the instruction cache, and in no smaller one that fits.
std::vector<bool> misses_cache(std::span<const Instruction> text) {
    std::vector<int> large(text.size() + 1);
    std::vector<int> small(text.size() + 1);
    for (size_t index = 0; index < text.size(); ++index) {
        const uint32_t bytes = text[index].address - text[index].immediate;
        if (goes_back(text[index]) && bytes / 4 <= index) {
            std::vector<int>& loops = bytes > timing::kInstructionCacheBytes.value ? large : small;
            ++loops[index - bytes / 4];
            --loops[index + 1];
        }
    }
    std::vector<bool> misses(text.size());
    int in_large = 0;
    int in_small = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        in_large += large[index];
        in_small += small[index];
        misses[index] = in_large > 0 && in_small == 0;
    }
    return misses;
}

}  // namespace

void price(std::span<Instruction> text) {
    const std::vector<uint8_t> near = stalls(text, timing::kLocalLoad.cycles.count);
    const std::vector<uint8_t> far = stalls(text, timing::kL1Load.cycles.count);
    const std::vector<bool> misses = misses_cache(text);
    uint8_t branches = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        Instruction& in = text[index];
        const uint64_t issue = 1 + (misses[index] && index % 4 == 0 ? timing::kFetchFourInstructions.cycles.count : 0);
        in.cost = static_cast<uint8_t>(issue + near[index]);
        in.l1_cost = static_cast<uint8_t>(issue + far[index]);
        if (is_branch(in.op) || in.op == Op::Jal) {
            in.expects_taken = goes_back(in);
            in.history = branches++;
        }
    }
}

}  // namespace tensim::riscv
