#include "sim/tensix/pipeline.hpp"

#include <algorithm>

#include "sim/arch/timing/compute.hpp"

namespace tensim::tensix {
namespace {

constexpr uint32_t kFaces = 4;

Cycles occupy(Cycles& idle, Cycles ready, Cycles duration) {
    const Cycles start = std::max(idle, ready);
    idle = start + duration;
    return start;
}

}  // namespace

Pipeline::Pipeline(const ComputeConfig& config)
    : sections_(config.dst_full_sync_en ? 1 : 2), capacity_(dest_capacity(config)) {}

Cycles Pipeline::unpack(Cycles now, Cycles duration) {
    const Cycles start = occupy(unpacker_idle_, now, duration);
    first_face_at_ = start + duration / kFaces;
    sources_full_ = true;
    return start;
}

Cycles Pipeline::math_from_sources(Cycles now, Cycles duration) {
    const Cycles start = occupy(math_idle_, std::max(now, first_face_at_), duration);
    // There are two banks of one face: the last face is unpacked once math has done with the second.
    unpacker_idle_ = std::max(unpacker_idle_, start + duration / 2);
    math_idle_ = std::max(math_idle_, unpacker_idle_ + duration / kFaces);
    sources_full_ = false;
    return start;
}

Cycles Pipeline::math_in_dest(Cycles now, Cycles duration) { return occupy(math_idle_, now, duration); }

Cycles Pipeline::pack(Cycles now, Cycles duration) { return occupy(packer_idle_, now, duration); }

void Pipeline::acquire() { math_idle_ = std::max(math_idle_, released_at_[math_section_]); }

void Pipeline::commit(Cycles now) {
    constexpr uint32_t kSemaphoreMax = 15;
    committed_at_[math_section_] = std::max(now, math_idle_ + timing::kFpuLatency.cycles);
    committed_ = std::min(committed_ + 1, kSemaphoreMax);
    math_section_ = (math_section_ + 1) % sections_;
}

void Pipeline::wait() { packer_idle_ = std::max(packer_idle_, committed_at_[pack_section_]); }

ClearDest Pipeline::release(Cycles now) {
    const ClearDest clear{pack_slot(0), capacity_};
    released_at_[pack_section_] = std::max(now, packer_idle_);
    committed_ -= committed_ > 0 ? 1 : 0;
    pack_section_ = (pack_section_ + 1) % sections_;
    return clear;
}

}  // namespace tensim::tensix
