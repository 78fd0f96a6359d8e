#include "sim/machine/spinning.hpp"

namespace tensim {
namespace {

// `ahead` has just made the load or the call at which the processor stands.
bool rest(Chip& chip, Processor& processor, const riscv::Hart& ahead, const Wait& wait) {
    constexpr int32_t kPollsBeforeNextTry = 256;
    chip.memories.l1[processor.id.core].make_whole();  // A trial would stop at a lent or mirrored page.
    const std::optional<Cycles> spin =
        riscv::time_round_loop(processor.hart, ahead, processor.kernel.image->text, processor.bus);
    processor.hart.polls_left = spin ? riscv::Hart::kPollsBeforeRest : kPollsBeforeNextTry;
    if (spin) {
        processor.spin = *spin;
        chip.block(processor, wait);
    }
    return spin.has_value();
}

}  // namespace

bool rest_at_load(Chip& chip, Processor& processor, L1Addr address) {
    const L1Addr word{address.offset & ~3U};
    const Wait wait{Wait::Kind::Poll, word.offset, 0, chip.memories.l1[processor.id.core].word(word)};
    riscv::Hart ahead = processor.hart;
    ahead.polls_left = 1;
    riscv::step(ahead, processor.kernel.image->text, riscv::for_trial(processor.bus), {kNever, kNever});
    return rest(chip, processor, ahead, wait);
}

// A seed gives each call a cost of its own.
bool rest_at_call(const CallContext& context, const Wait& wait) {
    if (context.chip.jitter.seeded() || --context.processor.hart.polls_left > 0) {
        return false;
    }
    riscv::Hart ahead = context.processor.hart;
    ahead.x[riscv::kA0] = 0;
    ahead.pc += 4;
    ahead.time += context.cost;
    return rest(context.chip, context.processor, ahead, wait);
}

}  // namespace tensim
