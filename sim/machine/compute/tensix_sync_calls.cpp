// The raw instructions by which a compute thread waits for its unit, or for another thread. On the card a wait holds up
// only the kinds of instruction that it names. Here, as in ttsim, it holds up all.
#include "sim/machine/compute/tensix_sync_calls.hpp"

#include <fmt/format.h>

#include <bit>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/dest_calls.hpp"
#include "sim/machine/compute/operands.hpp"

namespace tensim::calls {
namespace {

using tensix::Semaphore;
using tensix::Semaphores;
using Side = OrderingEdge::Side;

constexpr uint32_t kFpuToSfpu = 1U << 0;
constexpr uint32_t kMathToPack = 1U << 1;

// The library's own handshakes, which the pipeline models as a whole: that one, and those of the unpacker.
constexpr uint32_t kLibrarySemaphores = kMathToPack | 1U << 2 | 1U << 5 | 1U << 7;

size_t thread_of(const CallContext& context) {
    return static_cast<size_t>(context.processor.id.risc) - static_cast<size_t>(Risc::Unpack);
}

// One of the semaphores that are free for a kernel's use.
class Chosen {
public:
    Chosen(const CallContext& context, uint32_t bit)
        : context_(context), index_(static_cast<uint32_t>(std::countr_zero(bit))) {
        if (!std::has_single_bit(bit) || index_ >= Semaphores::kNames.size()) {
            refuse(context, fmt::format("on the set of semaphores {:#x}, which is not one of the eight", bit));
        }
        if ((bit & kLibrarySemaphores) != 0) {
            refuse(context, fmt::format("on the library's own semaphore {}", name()));
        }
    }

    [[nodiscard]] std::string_view name() const { return Semaphores::kNames.at(index_); }
    Semaphore* operator->() const { return &engine_of(context_).semaphores.counters.at(index_); }

    // When a change that the thread makes now takes effect.
    [[nodiscard]] Cycles due() const {
        const tensix::Engine& engine = engine_of(context_);
        return std::max({context_.chip.now, engine.pipeline.queue(context_.processor.id.risc).emptied(),
                         engine.semaphores.stalled_until.at(thread_of(context_))});
    }

    void announce() const {
        emit(Side::Release);
        context_.chip.wake(context_.processor.id.core, Wait::Kind::TensixPost, index_);
        context_.chip.wake(context_.processor.id.core, Wait::Kind::TensixGet, index_);
    }

    [[nodiscard]] bool passes(Wait::Kind kind) const {
        const Semaphore& semaphore = *operator->();
        const bool for_post = kind == Wait::Kind::TensixPost;
        if (for_post ? semaphore.value() == 0 : semaphore.value() >= semaphore.maximum()) {
            context_.block({kind, index_, semaphore.maximum(), semaphore.value()});
            return false;
        }
        context_.stall_until(for_post ? semaphore.oldest_post() : semaphore.last_take());
        emit(Side::Acquire);
        return true;
    }

private:
    void emit(Side side) const { context_.emit_edge(side, OrderingEdge::Channel::TensixSemaphore, index_); }

    const CallContext& context_;
    uint32_t index_;
};

Cycles own_unit_idle(const CallContext& context) {
    const tensix::Pipeline& pipeline = engine_of(context).pipeline;
    return std::array{pipeline.unpacker_idle(), pipeline.math_idle(), pipeline.packer_idle()}.at(thread_of(context));
}

// A thread's operations follow each other in any case, so a stall delays only its signals. `units` is of `p_stall`.
void stall_on(const CallContext& context, uint32_t units) {
    constexpr uint32_t kSfpu = 0x800;
    constexpr std::array<uint32_t, 3> kOwnUnits{0x6, 0x10 | kSfpu, 0x8 | kSfpu};
    constexpr uint32_t kAllUnits = 0x1E1F;
    if ((units & ~kAllUnits) != 0) {
        refuse(context, "that waits for a bank of SrcA or SrcB");
    }
    if ((units & kOwnUnits.at(thread_of(context))) != 0) {
        engine_of(context).semaphores.stalled_until.at(thread_of(context)) = own_unit_idle(context);
    }
}

// Arguments: what is held up, and what is waited for.
void stall(CallContext& context) {
    if (context.argument(0) == 0 || context.argument(1) == 0) {
        refuse(context, "with an empty mask");
    }
    stall_on(context, context.argument(1));
}

void drain(CallContext& context) {
    if (context.processor.id.risc == Risc::Unpack && !sources_are_free(context)) {
        return;
    }
    context.stall_until(own_unit_idle(context));
}

// Arguments: the semaphore, its value, its maximum, and the units to wait for.
void init(CallContext& context) {
    const Chosen semaphore(context, context.argument(0));
    if (context.argument(1) > context.argument(2) || context.argument(2) > Semaphore::kLimit) {
        refuse(context,
               fmt::format("with a value of {} and a maximum of {}", context.argument(1), context.argument(2)));
    }
    stall_on(context, context.argument(3));
    semaphore->reset(context.argument(1), context.argument(2), semaphore.due());
    semaphore.announce();
}

// The arguments of these two are the semaphore, and the units to wait for.
void post(CallContext& context) {
    const Chosen semaphore(context, context.argument(0));
    stall_on(context, context.argument(1));
    if (semaphore->value() >= semaphore->maximum()) {
        note_unverified(context,
                        fmt::format("takes {} past its maximum of {}, which ttsim refuses; the card counts up to {}",
                                    semaphore.name(), semaphore->maximum(), Semaphore::kLimit));
    }
    semaphore->post(semaphore.due());
    semaphore.announce();
}

void get(CallContext& context) {
    stall_on(context, context.argument(1));
    get_semaphore(context, context.argument(0));
}

// Arguments: what is held up, the semaphore, and whether to wait while it is zero (1) or at its maximum (2).
void wait(CallContext& context) {
    const uint32_t condition = context.argument(2);
    const Risc risc = context.processor.id.risc;
    if (condition != 1 && condition != 2) {
        refuse(context, fmt::format("with condition {}", condition));
    }
    if (context.argument(1) == kMathToPack && risc == (condition == 1 ? Risc::Pack : Risc::Math)) {
        (condition == 1 ? wait_for_dest : acquire_dest)(context);
        return;
    }
    std::ignore =
        Chosen(context, context.argument(1)).passes(condition == 1 ? Wait::Kind::TensixPost : Wait::Kind::TensixGet);
}

// The offset counts rows of 16 bits, whatever the width of DEST.
uint32_t section_offset(const CallContext& context) {
    constexpr uint32_t kHalfRows = 512;
    const tensix::Pipeline& pipeline = engine_of(context).pipeline;
    const Risc risc = context.processor.id.risc;
    const tensix::DestSlot first = risc == Risc::Math ? pipeline.math_slot(0) : pipeline.pack_slot(0);
    return risc != Risc::Unpack && first.index != 0 ? kHalfRows : 0;
}

void tell_section(CallContext& context) { context.set_result(section_offset(context)); }

// Every call of the library sets the offset into DEST for itself, to the thread's section and the slot that it is
// given.
void set_register(CallContext& context) {
    constexpr uint32_t kDestOffset = 1;
    if (context.argument(0) != kDestOffset) {
        refuse(context, fmt::format("of register {}", context.argument(0)));
    }
    if (context.argument(1) != section_offset(context)) {
        refuse(context,
               fmt::format("to row {} of DEST, which is not where this thread's section starts", context.argument(1)));
    }
}

constexpr Shares on_any_thread(Handler handler) { return {nullptr, handler, handler, handler}; }

}  // namespace

bool semaphore_is_posted(const CallContext& context, uint32_t bit) {
    return Chosen(context, bit).passes(Wait::Kind::TensixPost);
}

void get_semaphore(const CallContext& context, uint32_t bit) {
    const Chosen semaphore(context, bit);
    if (semaphore->value() == 0) {
        note_unverified(context, fmt::format("takes from {} while it is 0, which ttsim refuses; on the card it stays 0",
                                             semaphore.name()));
    }
    semaphore->take(semaphore.due());
    semaphore.announce();
}

void signal_sfpu(const CallContext& context) {
    const Chosen semaphore(context, kFpuToSfpu);
    semaphore->post(std::max(semaphore.due(), own_unit_idle(context)));
    semaphore.announce();
}

std::span<const ApiCall> tensix_sync_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"TTI_STALLWAIT", &timing::kTensixInstruction, on_any_thread(stall)},
        {"TTI_SEMINIT", &timing::kTensixInstruction, on_any_thread(init)},
        {"TTI_SEMPOST", &timing::kTensixInstruction, on_any_thread(post)},
        {"TTI_SEMGET", &timing::kTensixInstruction, on_any_thread(get)},
        {"TTI_SEMWAIT", &timing::kTensixInstruction, on_any_thread(wait)},
        {"TTI_NOP", &timing::kTensixInstruction, on_any_thread(init_unit), always},
        {"TT_SETC16", &timing::kTensixInstruction, on_any_thread(set_register), always},
        {"t6_semaphore_init", &timing::kTensixInstruction, on_any_thread(init)},
        {"t6_semaphore_post", &timing::kTensixInstruction, on_any_thread(post)},
        {"t6_semaphore_get", &timing::kTensixInstruction, on_any_thread(get)},
        {"t6_semaphore_wait_on_zero", &timing::kTensixInstruction, on_any_thread(wait)},
        {"t6_semaphore_wait_on_max", &timing::kTensixInstruction, on_any_thread(wait)},
        {"tensix_sync", &timing::kHandshake, on_any_thread(drain)},
        {"get_dest_buffer_base", &timing::kTensixInstruction, on_any_thread(tell_section), always},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
