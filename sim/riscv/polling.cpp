#include "sim/riscv/polling.hpp"

#include <algorithm>
#include <vector>

namespace tensim::riscv {
namespace {

// A way through the code that starts at a load, and on which its address does not change.
struct Path {
    size_t next = 0;
    uint64_t loaded = 0;  // One bit for each register that depends on what was loaded.
    bool tested = false;
    bool fenced = false;
};

constexpr uint64_t bit_of(uint8_t reg) { return uint64_t{1} << reg; }

bool depends(const Path& path, const Instruction& in) {
    return (path.loaded & ((reads_first(in.op) ? bit_of(in.rs1) : 0) | (reads_second(in.op) ? bit_of(in.rs2) : 0))) !=
           0;
}

// The short ways from a load, through a test of its value, to a load of the same address.
std::vector<Path> ways_to_reload(std::span<const Instruction> code, uint32_t base, size_t start) {
    constexpr size_t kMostSteps = 48;
    const Instruction& load = code[start];
    std::vector<Path> found;
    std::vector<Path> open{{start + 1, bit_of(load.rd)}};
    for (size_t step = 0; step < std::min(open.size(), kMostSteps); ++step) {
        Path path = open[step];
        if (path.next >= code.size()) {
            continue;
        }
        const Instruction& in = code[path.next];
        const size_t target = (in.immediate - base) / 4;
        if (is_load(in.op) && in.rs1 == load.rs1 && in.immediate == load.immediate && path.tested) {
            found.push_back(path);
            continue;
        }
        ++path.next;
        if (is_branch(in.op)) {
            path.tested = path.tested || depends(path, in);
            open.push_back({target, path.loaded, path.tested, path.fenced});
        } else if (in.op == Op::Jal && in.rd == kDiscard) {
            path.next = target;
        } else if (in.op == Op::Fence) {
            path.fenced = true;
        } else if (!is_store(in.op) && in.op != Op::Derive) {
            if (in.op < Op::Constant || in.op == Op::Jal || in.op == Op::Jalr || in.rd == load.rs1) {
                continue;
            }
            path.loaded = depends(path, in) ? path.loaded | bit_of(in.rd) : path.loaded & ~bit_of(in.rd);
        }
        open.push_back(path);
    }
    return found;
}

}  // namespace

// A compiler often makes a loop's first turn a load of its own, which polls as the loop does.
void mark_polls(std::span<Instruction> code, uint32_t base) {
    std::vector<std::pair<size_t, size_t>> reloads;
    for (size_t index = 0; index < code.size(); ++index) {
        Instruction& in = code[index];
        if (!is_load(in.op) || in.rs1 == kSp || in.rs1 == in.rd) {
            continue;
        }
        for (const Path& path : ways_to_reload(code, base, index)) {
            if (path.next == index) {
                in.set_polling(path.fenced ? Polling::Invalidating : Polling::Bare);
            }
            reloads.emplace_back(index, path.next);
        }
    }
    for (const auto& [first, second] : reloads) {
        if (code[first].polling() == Polling::No) {
            code[first].set_polling(code[second].polling());
        }
    }
}

}  // namespace tensim::riscv
