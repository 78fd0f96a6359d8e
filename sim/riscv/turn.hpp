// The interpreter's loop. It is a template, so that a caller can serve one kind of call without leaving it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "sim/arch/p150.hpp"
#include "sim/arch/timing/processor.hpp"
#include "sim/riscv/arithmetic.hpp"
#include "sim/riscv/hart.hpp"
#include "sim/riscv/stores.hpp"

namespace tensim::riscv {

static_assert(std::endian::native == std::endian::little, "guest memory is read in the host's byte order");

// Passes over the calls in which this kind of processor has no part.
class IdleServer {
public:
    explicit IdleServer(const Bus& bus) : bus_(bus) {}

    [[nodiscard]] bool serve(const Hart& hart, uint32_t /*pc*/, Cycles& /*time*/) const {
        return bus_.idle_calls->has(hart.x[kA7]);
    }

private:
    const Bus& bus_;
};

// One call of `run`. Everything is inlined into it, so that the position and the time stay in host registers; taking
// the address of any member, as `std::max` may, would undo that. `Server::serve` returns whether it has done a call.
#ifdef __clang__  // Its `flatten` goes only one level deep.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif
template <bool kFollowed, typename Server>
class Turn {
public:
    Turn(Hart& hart, const Text& text, const Bus& bus, Limits limits, Server& server)
        : hart_(hart),
          text_(text),
          bus_(bus),
          server_(server),
          shared_until_(limits.shared),
          ends_at_(limits.total),
          next_(text.at(hart.pc)),
          time_(hart.time) {}

    Stop run() {
        while (kFollowed ? execute_followed(*next_) : execute_fused(next_->fused)) {
        }
        return put_back();
    }

    Stop step() {
        kFollowed ? execute_followed(*next_) : execute(next_->op);
        return put_back();
    }

private:
    Stop put_back() {
        hart_.pc = next_->address;
        hart_.time = time_;
        return {reason_, touched_l1_, detail_};
    }

    bool execute_followed(const Instruction& in) {
        put_back();
        bus_.follower->before(hart_, in);
        const bool goes_on = execute(in.op);
        if (goes_on || reason_ == StopReason::TurnOver || reason_ == StopReason::Stored) {
            hart_.followed = bus_.follower->after(hart_, in);
        }
        return goes_on && (hart_.followed || stop(StopReason::Watched));
    }

    // The operands. Each case loads only those that it uses.
    [[nodiscard]] uint32_t a() const { return hart_.x[next_->rs1]; }
    [[nodiscard]] uint32_t b() const { return hart_.x[next_->rs2]; }
    [[nodiscard]] uint32_t imm() const { return next_->immediate; }

    // Returns false when the turn is over, as do the functions below.
    bool execute_fused(Op op) {
        if (op >= Op::Add1AndCall) {
            add_constants_from<Op::Add1AndCall>(op);
            return call();
        }
        if (op >= Op::Add1) {
            add_constants_from<Op::Add1>(op);
            return true;
        }
        if (op >= Op::Loop) {
            if (op == Op::Sums) {
                return add_several();
            }
            return op == Op::Loop ? loop(a() != b()) : store_several();
        }
        return execute(op);
    }

    // The switch becomes a tree of branches, in which the likely cases lie near the root.
    // clang-format off
    bool execute(Op op) {
        switch (op) {
            case Op::Illegal: return stop(StopReason::Illegal, imm());
            case Op::Csr: return stop(StopReason::Csr, imm());
            [[likely]] case Op::Ecall: return call();
            case Op::Ebreak: return stop(StopReason::Breakpoint);
            case Op::EndOfText: return stop(StopReason::BadJump, imm());
            case Op::Fence: return advance();  // The data cache is off, so there is nothing to invalidate.
            case Op::Constant: return set(imm());
            case Op::AdjustStack: return set_stack(a() + imm());
            [[likely]] case Op::Derive: return derive(a(), b());

            case Op::Jal: return jump_and_link(imm());
            case Op::Jalr: return jump_and_link((a() + imm()) & ~1U);
            [[likely]] case Op::Beq: return branch(a() == b());
            case Op::Bne: return branch(a() != b());
            case Op::Blt: return branch(as_signed(a()) < as_signed(b()));
            case Op::Bge: return branch(as_signed(a()) >= as_signed(b()));
            [[likely]] case Op::Bltu: return branch(a() < b());
            case Op::Bgeu: return branch(a() >= b());

            case Op::Lb: return load<int8_t>(a() + imm());
            case Op::Lh: return load<int16_t>(a() + imm());
            [[likely]] case Op::Lw: return load<uint32_t>(a() + imm());
            case Op::Lbu: return load<uint8_t>(a() + imm());
            [[likely]] case Op::Lhu: return load<uint16_t>(a() + imm());
            case Op::Sb: return store(a() + imm(), static_cast<uint8_t>(b()));
            case Op::Sh: return store(a() + imm(), static_cast<uint16_t>(b()));
            [[likely]] case Op::Sw: return store(a() + imm(), b());

            case Op::Addi: return set(a() + imm());
            case Op::Slti: return set(as_signed(a()) < as_signed(imm()) ? 1 : 0);
            case Op::Sltiu: return set(a() < imm() ? 1 : 0);
            case Op::Xori: return set(a() ^ imm());
            case Op::Ori: return set(a() | imm());
            [[likely]] case Op::Andi: return set_maybe_stack(a() & imm());
            [[likely]] case Op::Slli: return set(a() << imm());
            [[likely]] case Op::Srli: return set(a() >> imm());
            case Op::Srai: return set(as_unsigned(as_signed(a()) >> imm()));
            case Op::Add: return set_maybe_stack(a() + b());
            [[likely]] case Op::Sub: return set_maybe_stack(a() - b());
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

            [[likely]] case Op::Sh1add: return set_maybe_stack((a() << 1) + b());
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
            case Op::Rori: return set(std::rotr(a(), as_signed(imm())));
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
            default: __builtin_unreachable();
        }
    }
    // clang-format on

    bool stop(StopReason reason, uint32_t detail = 0) {
        reason_ = reason;
        detail_ = detail;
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

    template <size_t kCount>
    void add_constants() {
        time_ += Cycles{next_->other_cost};
        for (size_t done = 0; done < kCount; ++done, ++next_) {
            hart_.x[next_->rd] = a() + imm();
        }
    }

    // `kOne` is the first of four operations, which add one to four constants.
    template <Op kOne>
    void add_constants_from(Op op) {
        const int count = static_cast<int>(op) - static_cast<int>(kOne) + 1;
        count <= 2 ? (count == 1 ? add_constants<1>() : add_constants<2>())
                   : (count == 3 ? add_constants<3>() : add_constants<4>());
    }

    bool add_several() {
        time_ += Cycles{next_->run_length()};
        for (const Instruction* end = next_ + next_->run_length(); next_ != end; ++next_) {
            hart_.x[next_->rd] = a() + b() + imm();
        }
        return next_->op != Op::Ecall || call();
    }

    bool store_several() {
        if (time_ <= shared_until_ || !can_defer_run(bus_, a(), next_->run_length())) {
            return store(a() + imm(), b());
        }
        time_ = defer_run(hart_, bus_, {next_, next_->run_length()}, time_);
        next_ += next_->run_length();
        touched_l1_ = true;
        return true;
    }

    bool call() {
        return !kFollowed && server_.serve(hart_, next_->address, time_) ? advance(Cycles{0}) : stop(StopReason::Ecall);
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
        return time_ < ends_at_ || stop(StopReason::TurnOver);
    }

    // The predictor is assumed to expect only loops to be taken, until two surprises teach it otherwise.
    Cycles predict(bool taken) {
        uint8_t& surprises = hart_.surprises[next_->history()];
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

    bool loop(bool taken) {
        time_ += predict(taken);
        next_ += taken ? as_signed(imm() - next_->address) >> 2 : 1;
        return !taken || time_ < ends_at_ || stop(StopReason::TurnOver);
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
        if (time_ > shared_until_) {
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
            hart_.followed = true;
            return stop(StopReason::Watched);
        }
        return !log_is_full() || stop(StopReason::Watched);
    }

    void record(uint32_t address, uint8_t size, uint32_t value, bool is_store, Polling polling = Polling::No) {
        touched_l1_ = true;
        if (AccessLog* log = bus_.log) {
            log->add({time_, next_->address, address, value, size, is_store, polling});
        }
    }

    template <typename T>
    bool load_from_l1(uint32_t address) {
        hart_.polls_left -= next_->polling() != Polling::No ? 1 : 0;
        std::make_unsigned_t<T> value = 0;
        std::memcpy(&value, bus_.l1 + address, sizeof value);
        record(address, sizeof value, value, false, next_->polling());
        return load_from<T>(bus_.l1 + address, Cycles{next_->other_cost});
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
        return time_ > shared_until_ && is_writable_l1(address) && address % size == 0 &&
               bus_.deferred_stores != nullptr && bus_.deferred_stores->size() < kMaxDeferredWrites;
    }

    template <typename T>
    bool store(uint32_t address, T value) {
        if (address < p150::kL1Bytes) {
            return store_to_l1(address, value);
        }
        uint8_t* bytes = writable(address, sizeof value);
        if (bytes != nullptr) {
            std::memcpy(bytes, &value, sizeof value);
        }
        return bytes != nullptr && advance();
    }

    template <typename T>
    bool store_to_l1(uint32_t address, T value) {
        if (log_is_full()) {
            return stop(StopReason::Watched);
        }
        if (can_defer(address, sizeof value)) {
            append(*bus_.deferred_stores, {time_, L1Addr{address}, sizeof value, value});
        } else if (uint8_t* bytes = writable(address, sizeof value)) {
            std::memcpy(bytes, &value, sizeof value);
        } else {
            return false;
        }
        record(address, sizeof value, value, true);
        if (may_be_undefined(address)) {
            bus_.follower->define(address, sizeof value);
        }
        advance(cost_of_store(hart_.stores, address, time_, usual_cost()));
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
    Server& server_;
    Cycles shared_until_;
    Cycles ends_at_;
    const Instruction* next_;
    Cycles time_;
    StopReason reason_ = StopReason::Stepped;
    bool touched_l1_ = false;
    uint32_t detail_ = 0;
};
#ifdef __clang__
#pragma clang attribute pop
#endif

}  // namespace tensim::riscv
