#include "sim/checks/data/data_check.hpp"

#include "sim/checks/data/results.hpp"

namespace tensim::undefined {

DataCheck::DataCheck(Machine& machine, const ProgramLaunch& launch, const BufferMap& buffers, Shadow& shadow)
    : chip_(machine.chip()),
      buffers_(buffers),
      shadow_(shadow),
      histories_(machine.findings(), buffers),
      cores_(launch.cores.size()) {
    for (uint32_t core = 0; core < cores_.size(); ++core) {
        for (size_t slot = 0; slot < p150::kRiscsPerCore; ++slot) {
            if (launch.cores[core].kernels[slot]) {
                const ProcessorId id{static_cast<uint8_t>(core), static_cast<Risc>(slot)};
                cores_[core].l1 = &shadow.l1(core);
                followers_.emplace_back(machine, id, shadow.l1(core), histories_);
            }
        }
    }
}

void DataCheck::transfer(const TransferIssued& event) {
    const Node own = l1_of(event.origin.processor.core);
    const bool reads = event.kind == TransferKind::Read;
    const bool adds = event.kind == TransferKind::Increment;
    const Node& from = reads || adds ? event.remote : own;
    const uint64_t source = reads || adds ? event.remote_offset : event.local.offset;
    const Node& to = reads ? own : event.remote;
    const uint64_t target = reads ? event.local.offset : event.remote_offset;
    ShadowBlock& l1 = *cores_[own.index].l1;
    if (reads || adds ? shadow_.is_defined(from, source, event.bytes)
                      : l1.is_defined(event.local.offset, event.bytes)) {
        reads ? l1.define(event.local.offset, event.bytes) : shadow_.define(to, target, event.bytes);
        return;
    }
    const Actor actor{event.origin, event.call};
    moved_.resize(event.bytes);
    shadow_.read(from, source, moved_);
    if (!reads) {
        histories_.extend(moved_, Stage::Delivered, actor);
    }
    histories_.begin(moved_, actor, from, source);
    shadow_.write(to, target, moved_);
}

// Parts of a line are slow to define, so targets that touch are joined first.
bool DataCheck::copy_if_defined(const LocalReads& run) {
    constexpr uint32_t kUnit = p150::kL1Alignment;
    constexpr uint32_t kWidest = 128 << 10;
    ShadowBlock& l1 = *cores_[run.first.origin.processor.core].l1;
    if (!l1.is_defined(run.from.first, run.from.size())) {
        return false;
    }
    if (l1.is_defined(run.to.first, run.to.size())) {
        return true;
    }
    const uint32_t bytes = run.first.bytes;
    moved_.assign(run.to.size() <= kWidest ? run.to.size() / kUnit : 0, kUnwritten);
    for (const LocalReads::Read& read : run.reads) {
        if (const uint32_t offset = read.to - run.to.first; !moved_.empty() && (offset | bytes) % kUnit == 0) {
            std::fill_n(&moved_[offset / kUnit], bytes / kUnit, kDefined);
        } else {
            l1.define(read.to, bytes);
        }
    }
    for (auto end = moved_.begin(); end != moved_.end();) {
        const auto first = std::find(end, moved_.end(), kDefined);
        end = std::find(first, moved_.end(), kUnwritten);
        if (first != end) {
            l1.define(run.to.first + static_cast<uint32_t>(first - moved_.begin()) * kUnit,
                      static_cast<uint32_t>(end - first) * kUnit);
        }
    }
    return true;
}

void DataCheck::on(const OrderingEdge& event) {
    using Channel = OrderingEdge::Channel;
    if (event.channel != Channel::Word && event.channel != Channel::WordEquals &&
        event.channel != Channel::WordAwaited) {
        return;
    }
    ShadowBlock& l1 = *cores_[event.core].l1;
    std::array<Tag, 4> tags{};
    // A wait that goes on may be for the word's first write.
    if (event.side == OrderingEdge::Side::Acquire && event.channel != Channel::WordAwaited &&
        !l1.is_defined(event.index, tags.size())) {
        l1.read(event.index, tags);
        histories_.begin(tags, {event.origin}, l1_of(event.core), event.index);
        histories_.report(std::ranges::max(tags), "a semaphore wait depends", event.origin);
    }
    if (event.channel != Channel::WordAwaited) {
        l1.define(event.index, tags.size());
    }
}

void DataCheck::doubt(const Node& node, uint64_t offset, uint64_t bytes, const Origin& origin,
                      const std::function<Finding()>& fault) {
    if (!chip_.timing_only) {
        shadow_.fill(node, offset, bytes, histories_.blame(origin, fault));
    }
}

// A CB's contents end with its program, unless it lies over a tensor.
void DataCheck::finish(bool complete) {
    if (complete) {
        check_results(buffers_, shadow_, histories_);
    }
    shadow_.forget_history();
    for (uint32_t core = 0; core < cores_.size(); ++core) {
        for (const Region& cb : buffers_.cbs(core)) {
            if (const Buffer* tensor = buffers_.tensor_at(Node::Kind::Worker, cb.first);
                tensor == nullptr || !tensor->live) {
                shadow_.fill(l1_of(core), cb.first, cb.end - cb.first, kUnwritten);
            }
        }
    }
}

}  // namespace tensim::undefined
