#include "sim/tensix/pipeline.hpp"

#include <algorithm>
#include <utility>

#include "sim/arch/timing/compute.hpp"

namespace tensim::tensix {
namespace {

constexpr uint32_t kFaces = 4;

// The share of a duration that falls to one face.
Cycles part_of(Cycles duration, uint32_t face) { return duration * (face + 1) / kFaces - duration * face / kFaces; }

}  // namespace

void InstructionQueue::push(uint32_t count, Cycles leaves, Cycles spacing) {
    // Each instruction waits for the one that is a whole queue ahead, and of a long run only the end matters.
    if (count > kDepth && leaves >= spacing * kDepth) {
        admitted_ = leaves - spacing * kDepth;
        next_ = 0;
        Cycles time = admitted_;
        for (Cycles& entry : leaves_) {
            entry = time += spacing;
        }
        return;
    }
    uint32_t next = next_;
    Cycles admitted = admitted_;
    for (uint32_t rest = std::min(count, kDepth + 1); rest-- > 0; next = (next + 1) % kDepth) {
        admitted = std::exchange(leaves_[next], leaves - earlier(leaves, spacing * rest));
    }
    next_ = next;
    admitted_ = admitted;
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
    Cycles filled = unpacking_.start;
    Cycles emptied = later(now, math.idle);
    std::array<Cycles, 2> bank_free = bank_free_;
    const auto pass = [&](Cycles filling, Cycles emptying) {
        filled = later(filled, bank_free[0]) + filling;
        const Cycles begins = later(emptied, filled);
        emptied = begins + emptying;
        bank_free = {bank_free[1], emptied};
        return begins;
    };
    const bool by_face = bank == BankHolds::Face;
    const Cycles start =
        by_face ? pass(part_of(unpacking_.duration, 0), part_of(duration, 0)) : pass(unpacking_.duration, duration);
    for (uint32_t face = 1; by_face && face < kFaces; ++face) {
        pass(part_of(unpacking_.duration, face), part_of(duration, face));
    }
    bank_free_ = bank_free;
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
    math_section_ = (math_section_ + 1) & (sections_ - 1);
}

void Pipeline::wait() { unit(Risc::Pack).idle = std::max(packer_idle(), committed_at_[pack_section_]); }

ClearDest Pipeline::release(Cycles now) {
    const ClearDest clear{pack_slot(0), capacity_};
    released_at_[pack_section_] = std::max(now, packer_idle());
    committed_ -= committed_ > 0 ? 1 : 0;
    pack_section_ = (pack_section_ + 1) & (sections_ - 1);
    return clear;
}

}  // namespace tensim::tensix
