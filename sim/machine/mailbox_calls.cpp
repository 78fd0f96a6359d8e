// Handlers for the mailboxes, through which BRISC and the compute threads pass words to each other.
#include <fmt/format.h>

#include <algorithm>

#include "sim/arch/timing/processor.hpp"
#include "sim/machine/api_rows.hpp"

namespace tensim::calls {
namespace {

// The first argument is a `ckernel::ThreadId`.
Risc other_end(const CallContext& context) {
    constexpr std::array kThreads{Risc::Brisc, Risc::Unpack, Risc::Math, Risc::Pack};
    if (context.processor.id.risc == Risc::Ncrisc) {
        throw KernelFault(kind::kWildAddress,
                          fmt::format("{} runs on NCRISC, which has no mailboxes", context.call.name));
    }
    if (context.argument(0) >= kThreads.size()) {
        throw KernelFault(kind::kWildAddress, fmt::format("{} is given thread {}, and there are only 0 to 3",
                                                          context.call.name, context.argument(0)));
    }
    return kThreads[context.argument(0)];
}

void write(CallContext& context) {
    const auto self = static_cast<uint32_t>(context.processor.id.risc);
    const auto receiver = static_cast<uint32_t>(other_end(context));
    Mailbox& mailbox = context.core().processors[receiver].mailboxes[self];
    if (mailbox.count == mailbox.words.size()) {
        context.block({Wait::Kind::MailboxFull, receiver});
        return;
    }
    mailbox.words[mailbox.count++] = context.argument(1);
    context.emit_edge(OrderingEdge::Side::Release, OrderingEdge::Channel::Mailbox, self, receiver);
    context.chip.wake(context.processor.id.core, Wait::Kind::MailboxEmpty, self);
}

void read(CallContext& context) {
    const auto self = static_cast<uint32_t>(context.processor.id.risc);
    const auto sender = static_cast<uint32_t>(other_end(context));
    Mailbox& mailbox = context.processor.mailboxes[sender];
    if (mailbox.count == 0) {
        context.block({Wait::Kind::MailboxEmpty, sender});
        return;
    }
    context.set_result(mailbox.words.front());
    std::rotate(mailbox.words.begin(), mailbox.words.begin() + 1, mailbox.words.end());
    --mailbox.count;
    context.emit_edge(OrderingEdge::Side::Acquire, OrderingEdge::Channel::Mailbox, sender, self);
    context.chip.wake(context.processor.id.core, Wait::Kind::MailboxFull, self);
}

void peek(CallContext& context) {
    context.set_result(context.processor.mailboxes[static_cast<size_t>(other_end(context))].count != 0 ? 1 : 0);
}

}  // namespace

std::span<const ApiCall> mailbox_rows() {
    // clang-format off
    static constexpr ApiCall kRows[] = {
        {"mailbox_write", &timing::kL1Store, {write, write, write, write}},
        {"mailbox_read", &timing::kL1Load, {read, read, read, read}},
        {"mailbox_not_empty", &timing::kL1Load, {peek, peek, peek, peek}},
    };
    // clang-format on
    return kRows;
}

}  // namespace tensim::calls
