#include "sim/machine/waits.hpp"

#include <fmt/format.h>

namespace tensim {
namespace {

using Kind = Wait::Kind;

const Processor& processor_of(const Chip& chip, uint32_t core, Risc risc) {
    return chip.cores[core].processors[static_cast<size_t>(risc)];
}

std::string standing_of(const Chip& chip, ProcessorId waiter, Risc other) {
    if (other == waiter.risc) {
        return fmt::format("{} itself", role_of(other));
    }
    const Processor::State state = processor_of(chip, waiter.core, other).state;
    const std::string_view unfinished = state == Processor::State::Blocked ? "is waiting too" : "is running";
    return fmt::format("{}, which {}", role_of(other),
                       state == Processor::State::Finished ? "has finished" : unfinished);
}

std::string describe_cb_wait(const Chip& chip, ProcessorId waiter, const Wait& wait) {
    const CbState& cb = chip.cores[waiter.core].cbs[wait.object];
    const bool wants_pages = wait.kind == Kind::CbPages;
    const std::string want = fmt::format("waits for {} {}page{} in CB {}", wait.wanted, wants_pages ? "" : "free ",
                                         wait.wanted == 1 ? "" : "s", wait.object);
    if (wait.wanted > cb.placement.pages()) {
        return fmt::format("{}, which holds only {}", want, cb.placement.pages());
    }
    const std::optional<Risc>& owner = wants_pages ? cb.back.owner : cb.front.owner;
    const std::string other_side =
        owner ? fmt::format("the {} is {}", wants_pages ? "producer" : "consumer", standing_of(chip, waiter, *owner))
              : fmt::format("nothing has {}", wants_pages ? "reserved or pushed there" : "waited or popped there");
    return fmt::format("{}, which has {} ({}); {}", want, wait.available, totals_of(cb), other_side);
}

std::string describe_word(const Chip& chip, uint32_t address) {
    const uint32_t offset = address - chip.semaphores.offset;
    if (offset < p150::kSemaphoreCount * p150::kSemaphoreStride && offset % p150::kSemaphoreStride == 0) {
        return fmt::format("semaphore {}", offset / p150::kSemaphoreStride);
    }
    return fmt::format("the L1 word at {:#x}", address);
}

std::string describe_barrier(const Processor& processor, const Wait& wait) {
    constexpr std::array<std::string_view, kNocCounters> kWhat{
        "read responses", "writes to leave", "write acknowledgements", "posted writes to leave", "answers to atomics"};
    for (size_t i = 0; i < kNocCounters; ++i) {
        if (const NocClient::Count& count = processor.nocs[wait.object].counts[i];
            (wait.wanted >> i & 1) != 0 && count.issued != count.done) {
            return fmt::format("waits on NOC {} for {} {} in all, and has had {}", wait.object, count.issued, kWhat[i],
                               count.done);
        }
    }
    return fmt::format("waits in a barrier on NOC {}", wait.object);
}

std::string predicate_of(const Chip& chip, ProcessorId waiter, const Wait& wait) {
    switch (wait.kind) {
        case Kind::CbPages:
        case Kind::CbSpace: return describe_cb_wait(chip, waiter, wait);
        case Kind::WordEquals:
        case Kind::WordAtLeast:
            return fmt::format("waits for {} to {} {}, and it is {}", describe_word(chip, wait.object),
                               wait.kind == Kind::WordEquals ? "equal" : "reach", wait.wanted, wait.available);
        case Kind::Poll:
            return fmt::format("polls {}, which stays {}", describe_word(chip, wait.object), wait.available);
        case Kind::Barrier: return describe_barrier(processor_of(chip, waiter.core, waiter.risc), wait);
        case Kind::Transaction:
            return fmt::format("waits on NOC {} for transaction {} to have as many answers as requests", wait.object,
                               wait.wanted);
        case Kind::MailboxFull:
            return fmt::format("waits for room in its mailbox to {}",
                               standing_of(chip, waiter, static_cast<Risc>(wait.object)));
        case Kind::MailboxEmpty:
            return fmt::format("waits for a word from {}", standing_of(chip, waiter, static_cast<Risc>(wait.object)));
        case Kind::NocQueue: return fmt::format("waits for room on NOC {}", wait.object);
        case Kind::SourcesFree:
            return fmt::format("waits for its last tile to be taken by {}", standing_of(chip, waiter, Risc::Math));
        case Kind::SourcesFull: return fmt::format("waits for a tile from {}", standing_of(chip, waiter, Risc::Unpack));
        case Kind::DestFree:
            return fmt::format("waits for DEST to be released by {}", standing_of(chip, waiter, Risc::Pack));
        case Kind::TensixPost:
            return fmt::format("waits for a post to the Tensix semaphore {}, which is 0",
                               tensix::Semaphores::kNames.at(wait.object));
        case Kind::TensixGet:
            return fmt::format("waits for the Tensix semaphore {} to fall below its maximum of {}, and it is {}",
                               tensix::Semaphores::kNames.at(wait.object), wait.wanted, wait.available);
        case Kind::DestCommitted: break;
    }
    return fmt::format("waits for DEST to be committed by {}", standing_of(chip, waiter, Risc::Math));
}

}  // namespace

std::string_view role_of(Risc risc) {
    constexpr std::array<std::string_view, 3> kThreads{"unpack", "math", "pack"};
    return is_compute(risc) ? kThreads[static_cast<size_t>(risc) - static_cast<size_t>(Risc::Unpack)] : name_of(risc);
}

std::string describe_wait(const Chip& chip, ProcessorId waiter, const Wait& wait) {
    return fmt::format("{} {}", role_of(waiter.risc), predicate_of(chip, waiter, wait));
}

std::string subject_of(const Chip& chip, const Wait& wait) {
    switch (wait.kind) {
        case Kind::CbPages: return fmt::format("pages in CB {}", wait.object);
        case Kind::CbSpace: return fmt::format("room in CB {}", wait.object);
        case Kind::WordEquals:
        case Kind::WordAtLeast:
        case Kind::Poll: return fmt::format("a change of {}", describe_word(chip, wait.object));
        case Kind::Barrier:
        case Kind::Transaction:
        case Kind::NocQueue: return fmt::format("an answer on NOC {}", wait.object);
        case Kind::MailboxFull:
        case Kind::MailboxEmpty: return "a mailbox";
        case Kind::SourcesFree:
        case Kind::SourcesFull: return "the source registers";
        case Kind::DestFree:
        case Kind::DestCommitted: return "DEST";
        default: return "a signal";
    }
}

std::string totals_of(const CbState& cb) {
    return fmt::format("{} pushed, {} popped, room for {}", cb.back.pages, cb.front.pages, cb.placement.pages());
}

std::string advice_for(const Chip& chip, ProcessorId waiter, const Wait& wait) {
    switch (wait.kind) {
        case Kind::CbPages:
        case Kind::CbSpace:
            return wait.wanted > chip.cores[waiter.core].cbs[wait.object].placement.pages()
                       ? "enlarge the CB, or ask for fewer pages at a time"
                       : "check that both ends of the CB agree on the number of pages, and that it is large enough";
        case Kind::Barrier:
            return "check the number of receivers given to each multicast, and any transfer issued without being "
                   "counted";
        case Kind::Transaction:
            return "a multicast is answered by each receiver; give it an id of its own, or call "
                   "reset_noc_trid_barrier_counter after its barrier";
        case Kind::MailboxFull:
        case Kind::MailboxEmpty:
            return "each word needs one mailbox_write and one mailbox_read, and all three threads must call "
                   "read_tile_value";
        case Kind::DestFree:
        case Kind::DestCommitted:
            return "each tile_regs_acquire needs a tile_regs_commit, a tile_regs_wait and a tile_regs_release";
        case Kind::TensixPost:
        case Kind::TensixGet:
            return "each wait needs a t6_semaphore_post from another thread, and each post one t6_semaphore_get";
        case Kind::SourcesFree:
        case Kind::SourcesFull: return "unpack and math must make the same tile calls";
        default: return "check that the other side signals this core and address, as often as expected";
    }
}

}  // namespace tensim
