// The arguments of the `llk_*` calls that the compute API does not need.
#pragma once

#include "ckernel.h"

namespace ckernel {

enum class DataCopyType : uint8_t { A2D, B2D };
enum class PackMode : uint8_t { Default, Untilize, Tilize };
enum class Transpose : uint8_t { None, IntraFace, InterFace, Both };
enum DstTileShape { Tile32x32, Tile32x16, Tile16x16 };

template <DstSync sync_mode, bool fp32_dest, DstTileShape shape>
constexpr uint32_t get_dest_max_tiles() {
    return (sync_mode == DstSync::SyncFull ? 16U : 8U) / (fp32_dest ? 2 : 1) << shape;
}

constexpr bool UnpackToDestEn = true;
constexpr bool UnpackToDestDis = false;

enum class ReluType : uint8_t { NO_RELU, ZERO_RELU, MIN_THRESHOLD_RELU, MAX_THRESHOLD_RELU };

// A threshold is the bits of a bfloat16.
class ReluConfig {
public:
    static constexpr ReluConfig none() { return {ReluType::NO_RELU, 0}; }
    static constexpr ReluConfig zero() { return {ReluType::ZERO_RELU, 0}; }
    static constexpr ReluConfig min_threshold(uint32_t bits) { return {ReluType::MIN_THRESHOLD_RELU, bits}; }
    static constexpr ReluConfig max_threshold(uint32_t bits) { return {ReluType::MAX_THRESHOLD_RELU, bits}; }
    static constexpr ReluConfig from_packed(uint32_t word) { return {static_cast<ReluType>(word % 4), word >> 16}; }

    constexpr ReluType get_mode() const { return mode_; }
    constexpr uint32_t get_threshold() const { return threshold_; }

private:
    constexpr ReluConfig(ReluType mode, uint32_t threshold) : mode_(mode), threshold_(threshold) {}

    ReluType mode_;
    uint32_t threshold_;
};

}  // namespace ckernel
