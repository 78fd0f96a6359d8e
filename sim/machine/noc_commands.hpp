// What the NOC calls have in common: their arguments, their checks, and cutting a transfer into packets.
//
// The arguments are the NOC, flags and command buffer, an L1 address or a value, the two words of a NOC address,
// bytes, and receivers.
#pragma once

#include <vector>

#include "sim/arch/timing/movement.hpp"
#include "sim/machine/address_faults.hpp"
#include "sim/machine/api.hpp"

namespace tensim::calls {

// A transfer as the kernel asked for it.
struct Request {
    TransferKind kind;
    uint32_t flags;
    L1Addr local;
    noc::Address remote;
    uint32_t bytes;
    bool posted;  // On the wire. The flag says only how the kernel counts it.
    uint32_t value = 0;

    [[nodiscard]] bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

[[noreturn]] void throw_no_such_noc(const CallContext& context);
[[noreturn]] void throw_no_such_buffer(const CallContext& context);

inline NocClient& client_of(const CallContext& context) {
    if (context.argument(0) >= p150::kNocCount) {
        throw_no_such_noc(context);
    }
    return context.processor.nocs[context.argument(0)];
}

inline CommandState& buffer_of(const CallContext& context) {
    NocClient& client = client_of(context);
    const uint32_t buffer = context.argument(1) >> abi::kBufferShift;
    if (buffer >= client.buffers.size()) {
        throw_no_such_buffer(context);
    }
    return client.buffers[buffer];
}

// Faults unless the buffer was last set up for this use.
CommandState& state_for(const CallContext& context, CommandState::Use use, bool needs_length);

inline noc::Address remote_address_of(const Processor& processor) {
    return noc::decode_address(uint64_t{processor.hart.x[riscv::kA0 + 4]} << 32 | processor.hart.x[riscv::kA0 + 3]);
}

Request request_of(const CallContext& context, TransferKind kind);

// A call for any length has a loop over packets, which a constant length folds away.
inline Cycles cost_of_length(const CallContext& context, const Request& request, uint32_t length_argument) {
    const bool varies = (context.processor.hart.x[riscv::kA7] >> abi::kCallBits >> length_argument & 1) != 0;
    return varies && !request.has(abi::kOnePacket) ? timing::kRuntimeLength.cycles : Cycles{};
}

// What a read costs its processor beyond the call's own cost.
class ReadCosts {
public:
    ReadCosts(const CallContext& context, const Request& request, uint32_t length_argument)
        : length_(cost_of_length(context, request, length_argument)),
          busy_(context.call.cost->cycles + timing::kReadBufferBusy.cycles) {}

    // Returns the processor's new time. `busy_until` is its command buffer's.
    [[nodiscard]] Cycles charge(Cycles time, Cycles& busy_until) const {
        time += length_;
        time += time < busy_until ? timing::kPollAgain.cycles : Cycles{};
        busy_until = time + busy_;
        return time;
    }

private:
    Cycles length_;
    Cycles busy_;
};

// Blocks the processor if it has too much in flight.
bool has_room(const CallContext& context);

// For a call that ttsim cannot run.
void note_unverified(const CallContext& context);

void check_local(const CallContext& context, Access access, L1Addr address, uint32_t bytes);
void check_word_aligned(const CallContext& context, uint64_t address);
TransferIssued event_of(const CallContext& context, const Request& request, const Node& remote, bool multicast);
void check_and_announce(const CallContext& context, const Request& request, const Node& remote, bool multicast = false);

// The caller has checked the local side, and that there is room. Each leaves the command buffer as the card would.
void send(const CallContext& context, const Request& request);
void send_to_many(const CallContext& context, const Request& request, uint32_t declared, uint32_t awaited);
void remember(CommandState& state, const Request& request, const Origin& origin);

}  // namespace tensim::calls
