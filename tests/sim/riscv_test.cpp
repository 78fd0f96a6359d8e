#include <gtest/gtest.h>

#include <cstring>
#include <random>
#include <set>

#include "sim/memory/l1.hpp"
#include "sim/riscv/hart.hpp"
#include "tests/sim/riscv_cases.hpp"

namespace tensim::riscv {
namespace {

using namespace tensim::testing;

constexpr uint32_t kBase = 0x1000'0000;
constexpr uint32_t kEcall = 0x0000'0073;
constexpr uint32_t kLoad = 0xFFC5'2603;   // lw a2, -4(a0)
constexpr uint32_t kStore = 0xFEB5'2E23;  // sw a1, -4(a0)
constexpr L1Addr kScratch{0x2'0000};
constexpr size_t kA1 = 11;
constexpr size_t kA2 = 12;

// A processor whose program ends in an `ecall`.
struct Bench {
    static Text text_of(std::vector<uint32_t> words) {
        words.push_back(kEcall);
        std::vector<uint8_t> bytes(words.size() * 4);
        std::memcpy(bytes.data(), words.data(), bytes.size());
        return {kBase, bytes};
    }

    explicit Bench(const std::vector<uint32_t>& words, uint32_t a0 = 0, uint32_t a1 = 0) : text(text_of(words)) {
        hart.pc = kBase;
        hart.x[kA0] = a0;
        hart.x[kA1] = a1;
        hart.x[kA2] = kUntouched;
        hart.x[kSp] = p150::kLocalMemoryBase + 64;
        l1.set_word(kScratch, kOld);
        std::memcpy(local.data(), &kOld, 4);
    }

    Stop go(Limits limits = {kNever, Cycles{10'000}}) { return run(hart, text, bus, limits); }

    Text text;
    Hart hart;
    L1 l1{0};
    std::array<uint8_t, 64> local{};
    Bus bus{l1.bytes(), l1.page_flags(), local.data(), 64, p150::kLocalMemoryBase + 16};
};

TEST(Interpreter, ComputesEveryRegisterInstruction) {
    for (const RegisterCase& c : kRegisterCases) {
        Bench bench({c.word}, c.a0, c.a1);
        EXPECT_EQ(bench.go().reason, StopReason::Ecall) << c.text;
        EXPECT_EQ(bench.hart.x[kA2], c.a2_after) << c.text;
        EXPECT_EQ(bench.hart.x[0], 0U) << c.text;
    }
}

TEST(Interpreter, AccessesL1AndLocalMemory) {
    for (const MemoryCase& c : kMemoryCases) {
        for (const uint32_t address : {kScratch.offset, p150::kLocalMemoryBase}) {
            Bench bench({c.word}, address, c.a1);
            EXPECT_EQ(bench.go().reason, StopReason::Ecall) << c.text;
            uint32_t after = 0;
            std::memcpy(&after, address == kScratch.offset ? bench.l1.span(kScratch, 4).data() : bench.local.data(), 4);
            EXPECT_EQ(bench.hart.x[kA2], c.a2_after) << c.text;
            EXPECT_EQ(after, c.memory_after) << c.text;
        }
    }
}

TEST(Interpreter, Branches) {
    for (const BranchCase& c : kBranchCases) {
        Bench bench({c.word, kEcall}, c.a0, c.a1);
        bench.go();
        EXPECT_EQ(bench.hart.pc, kBase + (c.taken ? 8 : 4)) << c.text;
    }
}

TEST(Interpreter, KeepsTheCallStack) {
    Bench bench({0x0080'00EF /* jal ra, 8 */, kEcall, kEcall, 0x0000'8067 /* ret */});
    bench.go();
    EXPECT_EQ(bench.hart.x[kRa], kBase + 4);
    ASSERT_EQ(bench.hart.stack.depth, 1U);
    EXPECT_EQ(bench.hart.stack.calls[0], kBase);
    bench.hart.pc += 4;
    bench.go();
    EXPECT_EQ(bench.hart.pc, kBase + 4);
    EXPECT_EQ(bench.hart.stack.depth, 0U);
}

struct StopCase {
    const char* why;
    uint32_t word;
    uint32_t a0;
    StopReason reason;
};

constexpr StopCase kStopCases[] = {
    {"ecall", kEcall, 0, StopReason::Ecall},
    {"ebreak", 0x0010'0073, 0, StopReason::Breakpoint},
    {"csrr a0, cycle", 0xC000'2573, 0, StopReason::Csr},
    {"unimp", 0xC000'1073, 0, StopReason::Illegal},
    {"lr.w is not in Zaamo", 0x1005'A52F, 0, StopReason::Illegal},
    {"zero", 0, 0, StopReason::Illegal},
    {"load past L1", kLoad, p150::kL1Bytes + 4, StopReason::BadLoad},
    {"load past local memory", kLoad, p150::kLocalMemoryBase + 68, StopReason::BadLoad},
    {"misaligned load", kLoad, kScratch.offset + 6, StopReason::Misaligned},
    {"misaligned store", kStore, kScratch.offset + 6, StopReason::Misaligned},
    {"store to the firmware", kStore, 4, StopReason::BadStore},
    {"store to the code", kStore, kBase + 4, StopReason::BadStore},
    {"untouched page", kLoad, 0x8'0000, StopReason::AbsentPage},
    {"jalr ra, 1(a0) outside the code", 0x0015'00E7, 64, StopReason::BadJump},
    {"jal zero, -4", 0xFFDF'F06F, 0, StopReason::BadJump},
    {"addi sp, sp, -64", 0xFC01'0113, 0, StopReason::StackOverflow},
    {"sub sp, sp, a0", 0x40A1'0133, 49, StopReason::StackOverflow},
    {"sh3add sp, a0, sp", 0x2025'6133, ~6U, StopReason::StackOverflow},
    {"jal zero, 0", 0x0000'006F, 0, StopReason::TurnOver},
};

TEST(Interpreter, StopsAtTheGuiltyInstructionWithNoEffect) {
    for (const StopCase& c : kStopCases) {
        Bench bench({c.word}, c.a0);
        const auto before = bench.hart.x;
        EXPECT_EQ(bench.go().reason, c.reason) << c.why;
        EXPECT_EQ(bench.hart.pc, kBase) << c.why;
        EXPECT_TRUE(std::equal(before.begin(), before.begin() + 32, bench.hart.x.begin())) << c.why;
    }
}

TEST(Interpreter, HasACaseOfEveryInstruction) {
    std::set<Op> seen{Op::EndOfText};
    const auto add = [&seen](const auto& cases) {
        for (const auto& c : cases) {
            seen.insert(decode(c.word, kBase).op);
        }
    };
    add(kRegisterCases);
    add(kMemoryCases);
    add(kBranchCases);
    add(kStopCases);
    EXPECT_EQ(seen.size(), static_cast<size_t>(Op::AmoMaxu) + 1);
}

TEST(Interpreter, ChargesTheDocumentedCycles) {
    const auto cycles = [](const std::vector<uint32_t>& words, uint32_t a0, uint32_t a1 = 0) {
        Bench bench(words, a0, a1);
        bench.go();
        return bench.hart.time.count;
    };
    constexpr uint32_t kDivu = 0x02B5'5633;
    EXPECT_EQ(cycles({kLoad}, kScratch.offset + 4), 8U);
    EXPECT_EQ(cycles({kLoad}, p150::kLocalMemoryBase + 4), 2U);
    constexpr uint32_t kAddA3 = 0x0016'8693;     // addi a3, a3, 1
    constexpr uint32_t kStoreFar = 0x00B5'2E23;  // sw a1, 28(a0)
    EXPECT_EQ(cycles({kLoad, kAddA3, kAddA3}, kScratch.offset + 4), 8U) << "other work hides a load";
    EXPECT_EQ(cycles(std::vector(9, kStore), kScratch.offset + 4), 9U) << "neighbouring stores merge";
    // Five cycles each, of which the last two stores' are spent in the queue.
    EXPECT_EQ(cycles({kStore, kStoreFar, kStore, kStoreFar, kStore}, kScratch.offset + 4), 3 * 5U);
    EXPECT_EQ(cycles({0x0050'0513, 0x0001'28B7, 0x3458'8893}, 0), 0U) << "li a0, 5 and li a7, 0x12345 are a stub's";
    EXPECT_EQ(cycles({kDivu}, 9, 1), 2U);
    EXPECT_EQ(cycles({kDivu}, 3, 2), 6U);
    EXPECT_EQ(cycles({kDivu}, 0x1234'5678, 3), 33U) << "as measured";
    EXPECT_EQ(cycles({kDivu}, ~0U, 2), 33U);
    // Three turns of `while (--a0)`, of which the last is mispredicted.
    EXPECT_EQ(cycles({0xFFF5'0513, 0xFE05'1EE3}, 3), 3U + 2U + 5U);
}

TEST(Interpreter, TouchesL1OnTimeButNotOneCycleLate) {
    for (const uint64_t horizon : {7U, 6U}) {
        Bench bench({kLoad}, kScratch.offset + 4);
        bench.hart.time = Cycles{7};
        EXPECT_EQ(bench.go({Cycles{horizon}, kNever}).reason,
                  horizon == 7 ? StopReason::Ecall : StopReason::SharedAccess);
    }
}

TEST(Interpreter, DefersALateStoreWithItsCycle) {
    std::vector<TimedWrite> stores;
    Bench bench({kStore, kLoad}, kScratch.offset + 4, 77);
    bench.bus.deferred_stores = &stores;
    bench.hart.time = Cycles{7};
    EXPECT_EQ(bench.go({Cycles{6}, kNever}).reason, StopReason::SharedAccess) << "the load must not miss the store";
    EXPECT_EQ(bench.l1.word(kScratch), kOld);
    ASSERT_EQ(stores.size(), 1U);
    EXPECT_EQ(stores[0].time, Cycles{7});
    EXPECT_EQ(stores[0].word, 77U);
}

TEST(Interpreter, TellsAPollFromALoopThatMovesOn) {
    const auto polls = [](const std::vector<uint32_t>& words) {
        Bench bench(words, kScratch.offset + 4);
        bench.l1.set_word(kScratch, 0);
        return find_poll(bench.hart, bench.text, bench.bus, [](const Hart&) { return false; }).has_value();
    };
    EXPECT_TRUE(polls({kLoad, 0xFE06'0EE3 /* beqz a2, -4 */}));
    EXPECT_FALSE(polls({kLoad, 0x0015'8593 /* addi a1, a1, 1 */, 0xFE06'0CE3 /* beqz a2, -8 */}));
    EXPECT_FALSE(polls({kLoad, kStore, 0xFE06'0CE3}));
    EXPECT_FALSE(polls({0x0000'006F})) << "an endless loop waits for nobody";
}

// Mostly what is taken several at a time: additions, stores with one base, and loops into the middle of either.
std::vector<uint32_t> fusable_code(std::mt19937& random) {
    const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
    const auto reg = [&] { return below(5) == 0 ? 0 : 11 + below(4); };
    std::vector<uint32_t> words;
    while (words.size() < 40) {
        const uint32_t kind = below(4);
        for (uint32_t count = 1 + below(6); count != 0; --count) {
            const uint32_t offset = (below(64) * 4 - 128 + (below(200) == 0 ? 2 : 0)) & 0xFFF;
            const uint32_t addi = below(4096) << 20 | reg() << 15 | reg() << 7 | 0x13;
            const uint32_t add = reg() << 20 | reg() << 15 | reg() << 7 | 0x33;
            const uint32_t lui = below(1 << 20) << 12 | reg() << 7 | 0x37;
            const uint32_t sw = offset >> 5 << 25 | reg() << 20 | kA0 << 15 | (offset & 31) << 7 | 0x2023;
            words.push_back(kind == 0 ? sw : std::array{addi, lui, add}[below(kind)]);
        }
        if (const uint32_t back = 0U - 4 * (1 + below(7)); below(4) == 0) {
            words.push_back(0xFE00'10E3 | reg() << 20 | reg() << 15 | (back & 0x1E) << 7);  // bne
        }
    }
    return words;
}

TEST(Interpreter, RunsFusedCodeAsItWouldStepThroughIt) {
    struct Watched : Bench {
        explicit Watched(const std::vector<uint32_t>& words) : Bench(words, kScratch.offset + 512, 7) {
            bus.deferred_stores = &deferred;
            bus.log = &log;
        }

        [[nodiscard]] auto trace() const {
            std::vector<uint64_t> all{hart.pc, hart.time.count, log.stored.first, log.stored.end};
            all.insert(all.end(), hart.x.begin(), hart.x.begin() + 32);
            for (const TimedWrite& write : deferred) {
                all.insert(all.end(), {write.time.count, write.address.offset, write.bytes, write.word});
            }
            for (const L1Access& access : std::span(log.entries).first(log.count)) {
                all.insert(all.end(), {access.time.count, access.pc, access.address, access.value, access.bytes});
            }
            return all;
        }

        std::vector<TimedWrite> deferred;
        AccessLog log;
    };
    std::mt19937 random(8);
    size_t deferred = 0;
    for (int round = 0; round < 2000; ++round) {
        const std::vector<uint32_t> words = fusable_code(random);
        const Limits limits{Cycles{random() % 30}, Cycles{600}};
        Watched fused(words);
        Watched stepped(words);
        Stop stop{StopReason::Stepped};
        while (stop.reason == StopReason::Stepped) {
            stop = step(stepped.hart, stepped.text, stepped.bus, limits);
        }
        ASSERT_EQ(fused.go(limits).reason, stop.reason) << round;
        ASSERT_EQ(fused.trace(), stepped.trace()) << round;
        deferred += fused.deferred.size();
    }
    EXPECT_GT(deferred, 10'000U);
}

TEST(Interpreter, SurvivesRandomCode) {
    std::mt19937 random(3);
    for (int round = 0; round < 3000; ++round) {
        std::vector<uint32_t> words;
        while (words.size() < 16) {
            if (const auto word = static_cast<uint32_t>(random()) | 3; decode(word, 0).op != Op::Illegal) {
                words.push_back(word);
            }
        }
        Bench bench(words);
        for (size_t reg = 1; reg < 32; ++reg) {
            bench.hart.x[reg] =
                std::array{kScratch.offset, p150::kLocalMemoryBase, p150::kL1Bytes, kBase}[random() % 4];
        }
        bench.go();
        ASSERT_EQ(bench.hart.x[0], 0U);
        ASSERT_LE(bench.hart.pc - kBase, bench.text.bytes().size());
    }
}

}  // namespace
}  // namespace tensim::riscv
