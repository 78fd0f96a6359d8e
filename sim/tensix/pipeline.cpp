#include "sim/tensix/pipeline.hpp"

#include <algorithm>

#include "sim/arch/timing/compute.hpp"

namespace tensim::tensix {
namespace {

constexpr uint32_t kFaces = 4;

// The share of a duration that falls to one of several parts.
Cycles part_of(Cycles duration, uint32_t part, uint32_t parts) {
    return parts == 1 ? duration : duration * (part + 1) / kFaces - duration * part / kFaces;
}

}  // namespace

void InstructionQueue::push(uint32_t count, Cycles leaves, Cycles spacing) {
    // Of a long run only the end matters, and each instruction waits for the one that is a whole queue ahead.
    for (uint32_t later = std::min(count, kDepth + 1); later-- > 0;) {
        admitted_ = leaves_[next_];
        leaves_[next_] = leaves - std::min(leaves, spacing * later);
        next_ = (next_ + 1) % kDepth;
    }
}

Cycles Pipeline::Unit::work(Cycles ready, Cycles duration) {
    const Cycles start = std::max(idle, ready);
    idle = start + duration;
    busy += duration;
    queue.push(1, start);
    return start;
}

Pipeline::Pipeline(const ComputeConfig& config)
    : sections_(config.dst_full_sync_en ? 1 : 2), capacity_(dest_capacity(config)) {}

Cycles Pipeline::unpack(Cycles now, Cycles duration) {
    unpacking_ = {unit(Risc::Unpack).work(std::max(now, bank_free_[0]), duration), duration, {}};
    sources_full_ = true;
    return unpacking_.start;
}

// The unpacker fills one bank while math empties the other.
Cycles Pipeline::math_from_sources(Cycles now, Cycles duration, BankHolds bank) {
    Unit& math = unit(Risc::Math);
    const uint32_t parts = bank == BankHolds::Face ? kFaces : 1;
    Cycles filled = unpacking_.start;
    Cycles emptied = std::max(now, math.idle);
    Cycles start;
    for (uint32_t part = 0; part < parts; ++part) {
        filled = std::max(filled, bank_free_[0]) + part_of(unpacking_.duration, part, parts);
        const Cycles begins = std::max(emptied, filled);
        start = part == 0 ? begins : start;
        emptied = begins + part_of(duration, part, parts);
        bank_free_ = {bank_free_[1], emptied};
    }
    math.work(start, duration);
    math.idle = emptied;
    Cycles& unpacker_idle = unit(Risc::Unpack).idle;
    unpacker_idle = std::max(unpacker_idle, filled + unpacking_.then);
    sources_full_ = false;
    return start;
}

Cycles Pipeline::math_in_dest(Cycles now, Cycles duration) { return unit(Risc::Math).work(now, duration); }

Cycles Pipeline::pack(Cycles now, Cycles duration) {
    const Cycles start = unit(Risc::Pack).work(now, duration);
    packed_ = start + duration + timing::kPackLatency.cycles;
    return start;
}

Cycles Pipeline::run_vector(Risc thread, Cycles now, Cycles duration) {
    Unit& own = unit(thread);
    const Cycles start = own.work(now, duration);
    own.queue.push(static_cast<uint32_t>(duration.count), own.idle, timing::kSfpuInstruction.cycles);
    return start;
}

void Pipeline::prepare(Risc thread, Cycles now, Cycles duration, uint32_t instructions) {
    Unit& own = unit(thread);
    own.idle = std::max(own.idle, now) + duration;
    own.queue.push(instructions, own.idle);
    if (thread == Risc::Unpack && sources_full_) {
        unpacking_.then += duration;
    }
}

Cycles Pipeline::drain_packer(Cycles now) {
    Cycles& idle = unit(Risc::Pack).idle;
    idle = std::max({idle, now, packed_});
    return idle;
}

void Pipeline::acquire() { unit(Risc::Math).idle = std::max(math_idle(), released_at_[math_section_]); }

void Pipeline::commit(Cycles now) {
    constexpr uint32_t kSemaphoreMax = 15;
    unit(Risc::Math).idle = committed_at_[math_section_] = std::max(now, math_idle() + timing::kFpuLatency.cycles);
    committed_ = std::min(committed_ + 1, kSemaphoreMax);
    math_section_ = (math_section_ + 1) % sections_;
}

void Pipeline::wait() { unit(Risc::Pack).idle = std::max(packer_idle(), committed_at_[pack_section_]); }

ClearDest Pipeline::release(Cycles now) {
    const ClearDest clear{pack_slot(0), capacity_};
    released_at_[pack_section_] = std::max(now, packer_idle());
    committed_ -= committed_ > 0 ? 1 : 0;
    pack_section_ = (pack_section_ + 1) % sections_;
    return clear;
}

}  // namespace tensim::tensix
