#include "sim/checks/bounds_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/checks/memory_kinds.hpp"
#include "sim/machine/api.hpp"

namespace tensim {
namespace {

// The firmware, the arguments and the semaphores.
constexpr Region kSystemL1{0, p150::kFirstFreeL1.offset};

bool is_freed(const Region& region) { return region.tensor != nullptr && !region.tensor->live; }
bool admits(const Region& region, uint64_t offset, uint64_t bytes) {
    return region.holds(offset, bytes) && !is_freed(region);
}

}  // namespace

BoundsCheck::BoundsCheck(Machine& machine, const BufferMap& buffers, undefined::DataCheck& data,
                         bool host_uses_addresses)
    : machine_(machine),
      findings_(machine.findings()),
      buffers_(buffers),
      data_(data),
      host_uses_addresses_(host_uses_addresses),
      states_(size_t{buffers.grid().cores()} * p150::kRiscsPerCore) {
    machine.on_overrun([this](const Access& access) { check_overrun(access); });
}

// One page too many is often the first of the next tensor, so the address alone cannot tell.
const Buffer* BoundsCheck::meant_by_accessor(const Access& access) const {
    const riscv::Follower& follower = data_.follower_of(access.origin.processor);
    const size_t kept = follower.derived.size();
    const auto derived = [&](size_t age) { return follower.derived[(follower.derived_count - 1 - age) % kept]; };
    for (size_t age = 0; age < std::min<size_t>(kept, follower.derived_count); ++age) {
        if (derived(age).address == access.offset) {
            return buffers_.tensor_at(access.node.kind, derived(age).base);
        }
    }
    // The kernel may have added an offset within the page.
    const Buffer* last = follower.derived_count != 0 ? buffers_.tensor_at(access.node.kind, derived(0).base) : nullptr;
    const bool near = last != nullptr && access.offset - derived(0).address < last->page_stride &&
                      (derived(0).address - last->address) % last->page_stride == 0;
    return near ? last : nullptr;
}

// An access to no buffer at all is blamed on one that ends a little before it.
std::optional<Region> BoundsCheck::just_before(const Node& node, uint64_t offset) const {
    constexpr uint64_t kLeastReach = 4096;
    std::optional<Region> nearest;
    if (const Buffer* tensor = buffers_.tensor_before(node.kind, offset); tensor != nullptr && tensor->live) {
        nearest = buffers_.region_of(*tensor, node);
    }
    for (const Region& cb :
         node.kind == Node::Kind::Worker ? std::span(buffers_.cbs(node.index)) : std::span<const Region>()) {
        if (cb.end <= offset && (!nearest || cb.end > nearest->end)) {
            nearest = cb;
        }
    }
    const bool near = nearest && offset - nearest->end < std::max(kLeastReach, nearest->end - nearest->first);
    return near && !host_uses_addresses_ ? nearest : std::nullopt;
}

std::optional<Region> BoundsCheck::owner_of(const Access& access) const {
    const bool in_l1 = access.node.kind == Node::Kind::Worker;
    const std::optional<Region> region = buffers_.region_at(access.node, access.offset);
    if (region && admits(*region, access.offset, access.bytes)) {
        return region;
    }
    // An interleaved tensor's range is set aside on every core, so any core may use its own part as scratch.
    if (in_l1 && access.node.index == access.origin.processor.core) {
        const Buffer* tensor = buffers_.tensor_at(access.node.kind, access.offset);
        if (tensor != nullptr && tensor->live && !tensor->sharded &&
            tensor->pages < buffers_.banks_in(tensor->memory)) {
            Region reserved = buffers_.region_of(*tensor, access.node);
            reserved.end = reserved.first + tensor->bank_bytes;
            return reserved;
        }
    }
    // A multicast may also reach cores that do not have the sender's CB.
    if (const Region* own = in_l1 ? buffers_.cb_at(access.origin.processor.core, access.offset) : nullptr;
        own != nullptr && (!region || is_freed(*region))) {
        return *own;
    }
    if (region) {
        return region;
    }
    return in_l1 && kSystemL1.holds(access.offset, access.bytes) ? kSystemL1 : just_before(access.node, access.offset);
}

Finding BoundsCheck::finding_for(const Access& access, const Region& owner) const {
    const std::string_view scalar = access.writes ? "a store" : "a load";
    const std::string does = fmt::format("{} {} {} bytes at", access.call ? name_of(*access.call) : scalar,
                                         access.writes ? "writes" : "reads", access.bytes);
    Finding finding{.kind = kind::kOutOfBuffer, .sites = {{access.origin}}};
    const uint64_t offset = access.offset - owner.first;
    std::string place =
        fmt::format("offset {} of {}, which has {} bytes", offset, owner.name(), owner.end - owner.first);
    if (const Buffer* tensor = owner.tensor; access.offset < owner.first) {
        place = fmt::format("{:#x}, before the start of {} at {:#x}", access.offset, owner.name(), owner.first);
    } else if (tensor != nullptr && !tensor->sharded) {
        const uint64_t page =
            offset / tensor->page_stride * buffers_.banks_in(tensor->memory) + buffers_.bank_of(access.node);
        place = fmt::format("offset {} of page {} of {}, which has {} page{} of {} bytes", offset % tensor->page_stride,
                            page, owner.name(), tensor->pages, tensor->pages == 1 ? "" : "s", tensor->page_stride);
    } else if (tensor != nullptr) {
        place += " in each shard";
    }
    if (is_freed(owner)) {
        finding.message = fmt::format("{} {}", does, place);
        finding.help = "keep the tensor allocated for as long as any program is given its address";
        return finding;
    }
    const uint64_t beyond = access.offset < owner.first ? access.offset : std::max(access.offset, owner.end);
    const std::optional<Region> hit = buffers_.region_at(access.node, beyond);
    finding.message =
        fmt::format("{} {}; {} bytes lie outside it, {}", does, place, access.offset + access.bytes - beyond,
                    hit && hit->holds(beyond, 1) ? "in " + hit->name() : "in memory that is in no buffer");
    finding.help = "check the count and the length, or make the buffer larger";
    if ((access.writes || !access.call) && owner.tensor == nullptr && owner.first != kSystemL1.first && !hit &&
        !buffers_.region_at(access.node, access.offset + access.bytes - 1)) {
        finding.mark_harmless("nothing else lies there");
    }
    return finding;
}

void BoundsCheck::report(const Access& access, const Region& owner) {
    if (findings_.wants(kind::kOutOfBuffer, access.origin)) {
        findings_.add(finding_for(access, owner));
    }
}

void BoundsCheck::check_overrun(const Access& access) {
    const Buffer* tensor = buffers_.tensor_at(access.node.kind, access.offset);
    const std::optional<Region> owner =
        tensor != nullptr ? buffers_.region_of(*tensor, access.node) : just_before(access.node, access.offset);
    if (owner && owner->tensor != nullptr) {
        report(access, *owner);
    }
}

void BoundsCheck::check_side(const Access& side, const Access& target, std::optional<Region> owner, Region& last) {
    owner = owner ? owner : owner_of(side);
    if (!owner) {
        return;
    }
    if (admits(*owner, side.offset, side.bytes)) {
        const bool is_own = side.node.kind == Node::Kind::Worker && side.node.index == side.origin.processor.core;
        if (is_own && owner->tensor == nullptr) {
            last = *owner;
        }
        return;
    }
    if (side.writes || is_freed(*owner) || side.offset < owner->first) {
        report(side, *owner);
        return;
    }
    const uint64_t inside = std::max(side.offset, owner->end) - side.offset;
    data_.doubt(target.node, target.offset + inside, side.bytes - inside, side.origin,
                [&] { return finding_for(side, *owner); });
    if (!surplus_.contains(side.origin.processor) && findings_.wants(kind::kOutOfBuffer, side.origin)) {
        surplus_.emplace(side.origin.processor, finding_for(side, *owner));
    }
}

void BoundsCheck::check_transfer(const TransferIssued& event) {
    const bool reads = event.kind == TransferKind::Read;
    State& state = state_of(event.origin.processor);
    const Access local{event.origin,       event.call,  l1_of(event.origin.processor.core),
                       event.local.offset, event.bytes, reads};
    const Access remote{event.origin, event.call, event.remote, event.remote_offset, event.bytes, !reads};
    if (event.bytes == 0) {
        return;
    }
    const Buffer* meant = meant_by_accessor(remote);
    const Step before = std::exchange(state.last_step, {meant, local.offset + local.bytes, local.bytes});
    if (event.kind != TransferKind::Increment && !state.local.holds(local.offset, local.bytes)) {
        // A run of pages has come to the end of its CB, and goes straight on in one that is not the kernel's.
        const Region* next = buffers_.cb_at(local.node.index, local.offset);
        // With no tensor to tell, it must be a loop of reads that gathers. One that repeats a source may fill several
        // CBs.
        const Call& last = state.last_call;
        const bool goes_on = meant != nullptr ? before == Step{meant, local.offset, local.bytes}
                                              : reads && last.end == local.offset && event.origin.pc == last.pc &&
                                                    event.origin.stack == last.stack && remote.offset != last.remote;
        const bool runs_on = goes_on && local.offset == state.local.end && next != nullptr &&
                             state.has_named(state.local) && !state.has_named(*next);
        check_side(local, remote, runs_on ? std::optional(state.local) : std::nullopt, state.local);
    }
    check_side(remote, local, meant != nullptr ? std::optional(buffers_.region_of(*meant, event.remote)) : std::nullopt,
               state.remote);
}

void BoundsCheck::check_pointer(const L1Accessed& event, const riscv::L1Access& access) {
    State& state = state_of(event.processor);
    Stream& stream = state.streams[access.is_store ? 1 : 0];
    const Access made{event.origin_of(access), std::nullopt, l1_of(event.processor.core),
                      access.address,          access.bytes, access.is_store};
    const std::optional<Region> owner = owner_of(made);
    if (owner && !admits(*owner, made.offset, made.bytes)) {
        report(made, *owner);
        return;
    }
    // A loop has come to the end of one buffer, and goes straight on in a neighbour that is not the kernel's.
    const bool runs_on = access.address == stream.end && stream.end == stream.region.end && access.pc <= stream.pc &&
                         event.stack == stream.stack && stream.region.first != kSystemL1.first;
    if (owner && runs_on && (owner->tensor != nullptr ? access.is_store : !state.has_named(*owner))) {
        report(made, stream.region);
    }
    stream.region = owner.value_or(Region{});
}

void BoundsCheck::on(const L1Accessed& event) {
    std::array<Stream, 2>& streams = state_of(event.processor).streams;
    const auto stays = [](const Stream& stream, L1Range hull) {
        return hull.empty() || stream.region.holds(hull.first, hull.size());
    };
    // Only the last few accesses can tell how the next batch goes on.
    const bool all_stay = stays(streams[0], event.loaded) && stays(streams[1], event.stored);
    for (const riscv::L1Access& access :
         all_stay ? event.accesses.last(std::min<size_t>(event.accesses.size(), 4)) : event.accesses) {
        Stream& stream = streams[access.is_store ? 1 : 0];
        if (!stream.region.holds(access.address, access.bytes)) {
            check_pointer(event, access);
        }
        stream.end = access.address + access.bytes;
        stream.pc = access.pc;
        stream.stack = event.stack;
    }
}

void BoundsCheck::on_pack(const TileOpIssued& event) {
    const uint8_t core = event.origin.processor.core;
    const Access access{event.origin, event.call, l1_of(core), event.reach.first, event.reach.size(), true};
    const auto named = std::ranges::find(buffers_.cbs(core), event.cb ? event.cb->index : abi::kNoCb, &Region::cb);
    const bool has_cb = named != buffers_.cbs(core).end();
    if (has_cb && named->holds(access.offset, access.bytes)) {
        return;
    }
    // A kernel may point a CB's interface at another buffer.
    const Processor& packer = machine_.chip().cores[core].processors[static_cast<size_t>(event.origin.processor.risc)];
    const auto pointer_of = [&](const Region& cb) {
        return uint64_t{packer.fifo(cb.cb).fifo_wr_ptr} << cb_address_shift(Risc::Pack);
    };
    if (has_cb && named->holds(pointer_of(*named), 1)) {
        report(access, *named);
    } else if (const std::optional<Region> owner = owner_of(access);
               owner && !admits(*owner, access.offset, access.bytes)) {
        report(access, *owner);
    }
}

void BoundsCheck::finish() {
    for (auto& [processor, finding] : surplus_) {
        finding.severity = Severity::Warning;
        finding.message += "; the surplus is never used";
        findings_.add(std::move(finding));
    }
}

}  // namespace tensim
