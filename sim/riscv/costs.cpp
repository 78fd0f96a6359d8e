#include "sim/riscv/costs.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "sim/arch/timing/processor.hpp"

namespace tensim::riscv {
namespace {

constexpr bool is_multiply(Op op) { return op >= Op::Mul && op <= Op::Mulhu; }

constexpr bool goes_back(const Instruction& in) {
    return (is_branch(in.op) || (in.op == Op::Jal && in.rd == kDiscard)) && in.immediate <= in.address;
}

constexpr bool is_copy(const Instruction& in) { return in.op == Op::Addi && (in.rs1 == 0 || in.immediate == 0); }

// The instructions that only put a call's number, constants and copies in its registers. A card's inlined code needs
// none of them, and whether they run depends on what our compiler could hoist, so they take no time.
std::vector<bool> belongs_to_stub(std::span<const Instruction> text) {
    constexpr uint64_t kArguments = uint64_t{0xFF} << kA0;
    const auto bit = [](uint8_t reg) { return uint64_t{1} << reg; };
    std::vector<bool> belongs(text.size());
    uint64_t wanted = 0;
    std::array<size_t, kDiscard + 1> lower_half{};  // The `addi` that completes a constant, if the `lui` is found.
    for (size_t index = text.size(); index-- != 0;) {
        const Instruction& in = text[index];
        if (in.op == Op::Ecall || in.op == Op::Jal || in.op == Op::Jalr || is_branch(in.op)) {
            wanted = in.op == Op::Ecall ? kArguments : 0;
            lower_half = {};
            continue;
        }
        const bool is_wanted = (wanted & bit(in.rd)) != 0;
        const size_t completes = std::exchange(lower_half[in.rd], 0);
        wanted &= ~bit(in.rd);
        if (in.op == Op::Derive || (is_wanted && (in.op == Op::Constant || is_copy(in)))) {
            belongs[index] = true;
        } else if (is_wanted && in.op == Op::Addi && in.rs1 == in.rd) {
            lower_half[in.rd] = index;
        } else if (completes != 0 && in.op == Op::Constant) {
            belongs[index] = belongs[completes] = true;
        } else {
            wanted &= ~(reads_first(in.op) ? bit(in.rs1) : 0) & ~(reads_second(in.op) ? bit(in.rs2) : 0);
        }
    }
    return belongs;
}

// The wait for a result is charged to the instruction that makes it, since only a load knows which memory it reads.
// Each load in the stretch is taken to have the same latency, and a stretch ends where control may leave it for good.
std::vector<uint8_t> stalls(std::span<const Instruction> text, const std::vector<bool>& free, uint64_t load_latency) {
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
        if (free[index]) {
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
    const std::vector<bool> free = belongs_to_stub(text);
    const std::vector<uint8_t> near = stalls(text, free, timing::kLocalLoad.cycles.count);
    const std::vector<uint8_t> far = stalls(text, free, timing::kL1Load.cycles.count);
    const std::vector<bool> misses = misses_cache(text);
    uint8_t branches = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        Instruction& in = text[index];
        const uint64_t issue =
            (free[index] ? 0 : 1) + (misses[index] && index % 4 == 0 ? timing::kFetchFourInstructions.cycles.count : 0);
        in.cost = static_cast<uint8_t>(issue + near[index]);
        in.other_cost = static_cast<uint8_t>(issue + far[index]);
        if (is_branch(in.op) || in.op == Op::Jal) {
            in.expects_taken = goes_back(in);
            in.set_history(branches++);
        }
    }
}

}  // namespace tensim::riscv
