#include "sim/riscv/hart.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "sim/arch/p150.hpp"
#include "sim/arch/timing/processor.hpp"
#include "sim/riscv/costs.hpp"
#include "sim/riscv/polling.hpp"

namespace tensim::riscv {
namespace {

static_assert(std::endian::native == std::endian::little, "guest memory is read in the host's byte order");

constexpr int32_t as_signed(uint32_t value) { return static_cast<int32_t>(value); }
constexpr uint32_t as_unsigned(int32_t value) { return static_cast<uint32_t>(value); }
constexpr uint32_t high_word(int64_t product) { return static_cast<uint32_t>(product >> 32); }

constexpr bool is_writable_l1(uint32_t address) {
    return address >= p150::kKernelConfigBase.offset && address < p150::kL1Bytes;
}

constexpr uint32_t or_combine_bytes(uint32_t value) {
    uint32_t result = 0;
    for (uint32_t byte = 0xFF; byte != 0; byte <<= 8) {
        result |= (value & byte) != 0 ? byte : 0;
    }
    return result;
}

constexpr uint32_t atomic_result(Op op, uint32_t old, uint32_t operand) {
    switch (op) {
        case Op::AmoAdd: return old + operand;
        case Op::AmoXor: return old ^ operand;
        case Op::AmoAnd: return old & operand;
        case Op::AmoOr: return old | operand;
        case Op::AmoMin: return as_unsigned(std::min(as_signed(old), as_signed(operand)));
        case Op::AmoMax: return as_unsigned(std::max(as_signed(old), as_signed(operand)));
        case Op::AmoMinu: return std::min(old, operand);
        case Op::AmoMaxu: return std::max(old, operand);
        default: return operand;
    }
}

// One call of `run`. Everything is inlined into it, so that the position and the time stay in host registers.
#ifdef __clang__  // Its `flatten` goes only one level deep.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif
template <bool kFollowed>
class Turn {
public:
    Turn(Hart& hart, const Text& text, const Bus& bus, Limits limits)
        : hart_(hart), text_(text), bus_(bus), limits_(limits), next_(text.at(hart.pc)), time_(hart.time) {}

    Stop run() {
        while (kFollowed ? execute_followed(*next_) : execute(*next_)) {
        }
        put_back();
        return stop_;
    }

    Stop step() {
        stop_.reason = StopReason::Stepped;
        kFollowed ? execute_followed(*next_) : execute(*next_);
        put_back();
        return stop_;
    }

private:
    void put_back() {
        hart_.pc = next_->address;
        hart_.time = time_;
    }

    bool execute_followed(const Instruction& in) {
        put_back();
        bus_.follower->before(hart_, in);
        const bool goes_on = execute(in);
        if (goes_on || stop_.reason == StopReason::TurnOver || stop_.reason == StopReason::Stored) {
            bus_.follower->after(hart_, in);
        }
        return goes_on && (bus_.follower->active || stop(StopReason::Watched));
    }

    // The operands. Each case loads only those that it uses.
    [[nodiscard]] uint32_t a() const { return hart_.x[next_->rs1]; }
    [[nodiscard]] uint32_t b() const { return hart_.x[next_->rs2]; }

    // Returns false when the turn is over, as do the functions below.
    bool execute(const Instruction& in) {
        const uint32_t imm = in.immediate;
        switch (in.op) {
            case Op::Illegal: return stop(StopReason::Illegal, imm);
            case Op::Csr: return stop(StopReason::Csr, imm);
            case Op::Ecall:
                return !kFollowed && bus_.idle_calls->has(hart_.x[kA7]) ? advance(Cycles{0}) : stop(StopReason::Ecall);
            case Op::Ebreak: return stop(StopReason::Breakpoint);
            case Op::EndOfText: return stop(StopReason::BadJump, imm);
            case Op::Fence: return advance();  // The data cache is off, so there is nothing to invalidate.
            case Op::Constant: return set(imm);
            case Op::AdjustStack: return set_stack(a() + imm);
            case Op::Derive: return derive(a(), b());

            case Op::Jal: return jump_and_link(imm);
            case Op::Jalr: return jump_and_link((a() + imm) & ~1U);
            case Op::Beq: return branch(a() == b());
            case Op::Bne: return branch(a() != b());
            case Op::Blt: return branch(as_signed(a()) < as_signed(b()));
            case Op::Bge: return branch(as_signed(a()) >= as_signed(b()));
            case Op::Bltu: return branch(a() < b());
            case Op::Bgeu: return branch(a() >= b());

            case Op::Lb: return load<int8_t>(a() + imm);
            case Op::Lh: return load<int16_t>(a() + imm);
            case Op::Lw: return load<uint32_t>(a() + imm);
            case Op::Lbu: return load<uint8_t>(a() + imm);
            case Op::Lhu: return load<uint16_t>(a() + imm);
            case Op::Sb: return store(a() + imm, static_cast<uint8_t>(b()));
            case Op::Sh: return store(a() + imm, static_cast<uint16_t>(b()));
            case Op::Sw: return store(a() + imm, b());

            case Op::Addi: return set(a() + imm);
            case Op::Slti: return set(as_signed(a()) < as_signed(imm) ? 1 : 0);
            case Op::Sltiu: return set(a() < imm ? 1 : 0);
            case Op::Xori: return set(a() ^ imm);
            case Op::Ori: return set(a() | imm);
            case Op::Andi: return set_maybe_stack(a() & imm);
            case Op::Slli: return set(a() << imm);
            case Op::Srli: return set(a() >> imm);
            case Op::Srai: return set(as_unsigned(as_signed(a()) >> imm));
            case Op::Add: return set_maybe_stack(a() + b());
            case Op::Sub: return set_maybe_stack(a() - b());
            case Op::Sll: return set(a() << (b() & 31));
            case Op::Slt: return set(as_signed(a()) < as_signed(b()) ? 1 : 0);
            case Op::Sltu: return set(a() < b() ? 1 : 0);
            case Op::Xor: return set(a() ^ b());
            case Op::Srl: return set(a() >> (b() & 31));
            case Op::Sra: return set(as_unsigned(as_signed(a()) >> (b() & 31)));
            case Op::Or: return set(a() | b());
            case Op::And: return set(a() & b());

            case Op::Mul: return set(a() * b());
            case Op::Mulh: return set(high_word(int64_t{as_signed(a())} * as_signed(b())));
            case Op::Mulhsu: return set(high_word(int64_t{as_signed(a())} * b()));
            case Op::Mulhu: return set(static_cast<uint32_t>(uint64_t{a()} * b() >> 32));
            // In 64 bits, INT32_MIN / -1 does not overflow, and wraps to what the ISA asks for.
            case Op::Div:
                return divided(b() == 0 ? ~0U : static_cast<uint32_t>(int64_t{as_signed(a())} / as_signed(b())), a(),
                               b());
            case Op::Divu: return divided(b() == 0 ? ~0U : a() / b(), a(), b());
            case Op::Rem:
                return divided(b() == 0 ? a() : static_cast<uint32_t>(int64_t{as_signed(a())} % as_signed(b())), a(),
                               b());
            case Op::Remu: return divided(b() == 0 ? a() : a() % b(), a(), b());

            case Op::Sh1add: return set_maybe_stack((a() << 1) + b());
            case Op::Sh2add: return set_maybe_stack((a() << 2) + b());
            case Op::Sh3add: return set_maybe_stack((a() << 3) + b());
            case Op::Andn: return set(a() & ~b());
            case Op::Orn: return set(a() | ~b());
            case Op::Xnor: return set(~(a() ^ b()));
            case Op::Clz: return set(as_unsigned(std::countl_zero(a())));
            case Op::Ctz: return set(as_unsigned(std::countr_zero(a())));
            case Op::Cpop: return set(as_unsigned(std::popcount(a())));
            case Op::Max: return set(as_signed(a()) > as_signed(b()) ? a() : b());
            case Op::Maxu: return set(std::max(a(), b()));
            case Op::Min: return set(as_signed(a()) < as_signed(b()) ? a() : b());
            case Op::Minu: return set(std::min(a(), b()));
            case Op::SextB: return set(as_unsigned(as_signed(a() << 24) >> 24));
            case Op::SextH: return set(as_unsigned(as_signed(a() << 16) >> 16));
            case Op::ZextH: return set(a() & 0xFFFF);
            case Op::Rol: return set(std::rotl(a(), as_signed(b() & 31)));
            case Op::Ror: return set(std::rotr(a(), as_signed(b() & 31)));
            case Op::Rori: return set(std::rotr(a(), as_signed(imm)));
            case Op::OrcB: return set(or_combine_bytes(a()));
            case Op::Rev8: return set(__builtin_bswap32(a()));

            case Op::AmoSwap:
            case Op::AmoAdd:
            case Op::AmoXor:
            case Op::AmoAnd:
            case Op::AmoOr:
            case Op::AmoMin:
            case Op::AmoMax:
            case Op::AmoMinu:
            case Op::AmoMaxu: return atomic(a(), b());
        }
        __builtin_unreachable();
    }

    bool stop(StopReason reason, uint32_t detail = 0) {
        stop_.reason = reason;
        stop_.detail = detail;
        return false;
    }

    [[nodiscard]] Cycles usual_cost() const { return {next_->cost}; }

    bool advance() { return advance(usual_cost()); }

    bool advance(Cycles cost) {
        time_ += cost;
        ++next_;
        return true;
    }

    bool set(uint32_t value) { return set(value, usual_cost()); }

    bool set(uint32_t value, Cycles cost) {
        hart_.x[next_->rd] = value;
        return advance(cost);
    }

    // A card's code has no such instruction, so it takes no time.
    bool derive(uint32_t base, uint32_t address) {
        if (Follower* follower = bus_.follower) {
            follower->derived[follower->derived_count++ % follower->derived.size()] = {base, address};
        }
        return advance(Cycles{0});
    }

    bool set_stack(uint32_t sp) { return sp < bus_.stack_limit ? stop(StopReason::StackOverflow, sp) : set(sp); }

    // For the other instructions with which compilers make a large or aligned frame.
    bool set_maybe_stack(uint32_t value) { return next_->rd == kSp ? set_stack(value) : set(value); }

    // The divider is taken to need a cycle for each bit of the dividend, within its documented range.
    bool divided(uint32_t result, uint32_t dividend, uint32_t divisor) {
        const Cycles extra{static_cast<uint64_t>(std::max(30 - std::countl_zero(dividend), 0))};
        const Cycles cost = std::min(timing::kShortestDivide.cycles + extra, timing::kLongestDivide.cycles);
        return set(result, divisor <= 1 ? timing::kTrivialDivide.cycles : cost);
    }

    bool go_to(uint32_t target, Cycles cost) {
        next_ = text_.at(target);
        time_ += cost;
        return time_ < limits_.total || stop(StopReason::TurnOver);
    }

    // The predictor is assumed to expect only loops to be taken, until two surprises teach it otherwise.
    Cycles predict(bool taken) {
        uint8_t& surprises = hart_.surprises[next_->history];
        const bool surprise = taken != next_->expects_taken;
        if (!surprise && surprises == 0) [[likely]] {
            return usual_cost();
        }
        const bool wrong = surprise != (surprises >= 2);
        surprises = static_cast<uint8_t>(surprise ? std::min(surprises + 1, 3) : surprises - 1);
        return wrong ? timing::kMispredictedBranch.cycles : usual_cost();
    }

    bool branch(bool taken) {
        const uint32_t target = next_->immediate;
        const Cycles cost = predict(taken);
        if (!taken) {
            return advance(cost);
        }
        return text_.is_instruction(target) ? go_to(target, cost) : stop(StopReason::BadJump, target);
    }

    bool jump_and_link(uint32_t target) {
        if (!text_.is_instruction(target)) {
            return stop(StopReason::BadJump, target);
        }
        if (bus_.log != nullptr && bus_.log->count != 0 && (next_->rd == kRa || next_->op == Op::Jalr)) {
            return stop(StopReason::Watched);
        }
        const uint32_t pc = next_->address;
        CallStack& stack = hart_.stack;
        if (next_->rd == kRa) {
            if (stack.depth < CallStack::kKept) {
                stack.calls[stack.depth] = pc;
            }
            ++stack.depth;
            ++stack.changes;
        } else if (next_->op == Op::Jalr && next_->rs1 == kRa && stack.depth > 0) {
            --stack.depth;
            ++stack.changes;
        }
        hart_.x[next_->rd] = pc + 4;
        return go_to(target, next_->op == Op::Jal ? predict(true) : usual_cost());
    }

    bool may_touch_l1(uint32_t address) {
        if (time_ > limits_.shared) {
            return stop(StopReason::SharedAccess, address);
        }
        return bus_.l1_page_present[address >> kL1PageShift] != 0 || stop(StopReason::AbsentPage, address);
    }

    bool may_poll(uint32_t address) {
        return hart_.polls_left > 0 || next_->polling() == Polling::No || stop(StopReason::Polling, address);
    }

    [[nodiscard]] bool may_be_undefined(uint32_t address) const {
        return !kFollowed && bus_.follower != nullptr && bus_.follower->lines[address >> Follower::kLineShift] != 0;
    }

    [[nodiscard]] bool log_is_full() const { return bus_.log != nullptr && bus_.log->count >= AccessLog::kCapacity; }

    bool may_load_l1(uint32_t address, uint32_t size) {
        if (may_be_undefined(address) && !bus_.follower->is_defined(address, size)) {
            bus_.follower->active = true;
            return stop(StopReason::Watched);
        }
        return !log_is_full() || stop(StopReason::Watched);
    }

    void record(uint32_t address, uint8_t size, uint32_t value, bool is_store, Polling polling = Polling::No) {
        stop_.touched_l1 = true;
        if (AccessLog* log = bus_.log) {
            log->entries[log->count++] = {time_, next_->address, address, value, size, is_store, polling};
        }
    }

    template <typename T>
    bool load_from_l1(uint32_t address) {
        hart_.polls_left -= next_->polling() != Polling::No ? 1 : 0;
        std::make_unsigned_t<T> value = 0;
        std::memcpy(&value, bus_.l1 + address, sizeof value);
        record(address, sizeof value, value, false, next_->polling());
        return load_from<T>(bus_.l1 + address, Cycles{next_->l1_cost});
    }

    template <typename T>
    bool load_from(const uint8_t* bytes, Cycles cost) {
        T value = 0;
        std::memcpy(&value, bytes, sizeof value);
        return set(static_cast<uint32_t>(value),
                   cost);  // NOLINT(bugprone-signed-char-misuse): lb extends.
    }

    template <typename T>
    bool load(uint32_t address) {
        if (address % sizeof(T) != 0) {
            return stop(StopReason::Misaligned, address);
        }
        if (const uint32_t offset = address - p150::kLocalMemoryBase; offset < bus_.local_bytes) {
            return load_from<T>(bus_.local + offset, usual_cost());
        }
        if (address < p150::kL1Bytes) {
            return may_touch_l1(address) && may_poll(address) && may_load_l1(address, sizeof(T)) &&
                   load_from_l1<T>(address);
        }
        // A card keeps constants in local memory.
        if (const uint32_t offset = address - text_.base(); offset < text_.bytes().size()) {
            return load_from<T>(text_.bytes().data() + offset, usual_cost());
        }
        return stop(StopReason::BadLoad, address);
    }

    // Null after a stop.
    uint8_t* writable(uint32_t address, uint32_t size) {
        if (address % size != 0) {
            stop(StopReason::Misaligned, address);
            return nullptr;
        }
        const uint32_t offset = address - p150::kLocalMemoryBase;
        if (!bus_.read_only && offset < bus_.local_bytes) {
            return bus_.local + offset;
        }
        if (!bus_.read_only && is_writable_l1(address)) {
            return may_touch_l1(address) ? bus_.l1 + address : nullptr;
        }
        stop(StopReason::BadStore, address);
        return nullptr;
    }

    bool stored_to_l1(uint32_t address) { return !bus_.report_l1_stores || stop(StopReason::Stored, address); }

    [[nodiscard]] bool can_defer(uint32_t address, uint32_t size) const {
        return time_ > limits_.shared && is_writable_l1(address) && address % size == 0 &&
               bus_.deferred_stores != nullptr && bus_.deferred_stores->size() < kMaxDeferredWrites;
    }

    template <typename T>
    bool store(uint32_t address, T value) {
        if (address < p150::kL1Bytes && log_is_full()) {
            return stop(StopReason::Watched);
        }
        if (can_defer(address, sizeof value)) {
            append(*bus_.deferred_stores, {time_, L1Addr{address}, sizeof value, value});
        } else if (uint8_t* bytes = writable(address, sizeof value)) {
            std::memcpy(bytes, &value, sizeof value);
        } else {
            return false;
        }
        if (address >= p150::kL1Bytes) {
            return advance();
        }
        record(address, sizeof value, value, true);
        if (may_be_undefined(address)) {
            bus_.follower->define(address, sizeof value);
        }
        const bool merges = std::exchange(hart_.last_store_line, address / 16) == address / 16;
        hart_.stores_drained = std::max(hart_.stores_drained, time_) + (merges ? Cycles{0} : timing::kL1Store.cycles);
        advance(std::max(hart_.stores_drained - time_, timing::kStoreQueue.cycles + usual_cost()) -
                timing::kStoreQueue.cycles);
        return stored_to_l1(address);
    }

    bool atomic(uint32_t address, uint32_t operand) {
        uint8_t* bytes = writable(address, 4);
        const bool in_l1 = address < p150::kL1Bytes;
        if (bytes == nullptr || (in_l1 && !may_load_l1(address, 4))) {
            return false;
        }
        uint32_t old = 0;
        std::memcpy(&old, bytes, 4);
        const uint32_t result = atomic_result(next_->op, old, operand);
        std::memcpy(bytes, &result, 4);
        if (in_l1) {
            record(address, 4, old, false, Polling::Invalidating);
            record(address, 4, result, true, Polling::Invalidating);
        }
        set(old, timing::kL1Atomic.cycles);
        return !in_l1 || stored_to_l1(address);
    }

    Hart& hart_;
    const Text& text_;
    const Bus& bus_;
    Limits limits_;
    const Instruction* next_;
    Cycles time_;
    Stop stop_;
};
#ifdef __clang__
#pragma clang attribute pop
#endif

[[gnu::noinline]] Stop run_followed(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    return Turn<true>(hart, text, bus, limits).run();
}

}  // namespace

Text::Text(uint32_t base, std::vector<uint8_t> bytes) : base_(base), bytes_(std::move(bytes)) {
    bytes_.resize(round_up(bytes_.size(), 4));
    decoded_.reserve(bytes_.size() / 4 + 1);
    for (uint32_t offset = 0; offset < bytes_.size(); offset += 4) {
        uint32_t word = 0;
        std::memcpy(&word, &bytes_[offset], 4);
        decoded_.push_back(decode(word, base + offset));
        decoded_.back().address = base + offset;
    }
    price(decoded_);
    mark_polls(decoded_, base);
    const uint32_t end = base + static_cast<uint32_t>(bytes_.size());
    decoded_.push_back({.op = Op::EndOfText, .immediate = end, .address = end});
}

[[gnu::flatten]] Stop run(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    if (bus.follower != nullptr && bus.follower->active) {
        return run_followed(hart, text, bus, limits);
    }
    return Turn<false>(hart, text, bus, limits).run();
}

Stop step(Hart& hart, const Text& text, const Bus& bus, Limits limits) {
    const bool followed = bus.follower != nullptr && bus.follower->active;
    return followed ? Turn<true>(hart, text, bus, limits).step() : Turn<false>(hart, text, bus, limits).step();
}

std::optional<Cycles> time_round_loop(const Hart& start, Hart ahead, const Text& text, const Bus& bus) {
    constexpr int kMaxSteps = 48;
    const Bus trial = for_trial(bus);
    for (int steps = 0; steps < kMaxSteps && ahead.pc != start.pc; ++steps) {
        if (step(ahead, text, trial, {Cycles{0}, kNever}).reason != StopReason::Stepped) {
            return std::nullopt;
        }
    }
    const bool same = ahead.pc == start.pc && ahead.x == start.x && ahead.surprises == start.surprises &&
                      ahead.stack.depth == start.stack.depth;
    return same && ahead.time > start.time ? std::optional(ahead.time - start.time) : std::nullopt;
}

std::optional<Poll> find_poll(Hart hart, const Text& text, Bus bus,
                              const std::function<bool(const Hart&)>& answers_zero) {
    constexpr int kSettlingSteps = 16;  // The first turns may still hold values from before the loop.
    constexpr int kMaxSteps = 96;
    bus = for_trial(bus);
    hart.polls_left = kMaxSteps;
    std::optional<Poll> poll;
    Hart start;
    for (int step = 0; step < kMaxSteps; ++step) {
        if (step == kSettlingSteps) {
            start = hart;
            poll.reset();
        }
        hart.time = Cycles{1};
        Stop stop = run(hart, text, bus, {.shared = Cycles{0}, .total = Cycles{0}});
        if (stop.reason == StopReason::SharedAccess) {
            poll = poll.value_or(Poll{hart, L1Addr{stop.detail}});
            stop = run(hart, text, bus, {.shared = kNever, .total = Cycles{0}});
        }
        if (stop.reason == StopReason::Ecall && answers_zero(hart)) {
            poll = Poll{hart, std::nullopt};
            hart.x[kA0] = 0;
            hart.pc += 4;
        } else if (stop.reason != StopReason::TurnOver) {
            break;
        }
        if (step >= kSettlingSteps && hart.pc == start.pc && hart.x == start.x) {
            return poll;
        }
    }
    return std::nullopt;
}

}  // namespace tensim::riscv
