#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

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

TENSIM_API void pack_init(uint32_t ocb, uint32_t /*call_line*/ = 0) { TENSIM_CALL(ocb); }

template <bool out_of_order_output = false, bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_tile(uint32_t ifrom_dst, uint32_t icb, uint32_t output_tile_index = 0) {
    tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ifrom_dst, icb, output_tile_index, out_of_order_output);
}

template <bool is_fp32_dest_acc_en = DST_ACCUM_MODE>
TENSIM_API void pack_block(uint32_t ifrom_dst, uint32_t icb, uint32_t ntiles) {
    TENSIM_EACH(tile, ntiles) { tensim::dest_call<is_fp32_dest_acc_en>(TENSIM_SELF, ifrom_dst + tile, icb, 0, false); }
}

// Only Quasar needs this, and on Blackhole it is empty.
TENSIM_API void dummy_pack(uint32_t /*cb_id*/) {}

TENSIM_API void pack_reconfig_l1_acc(uint32_t l1_acc_en) { TENSIM_CALL(l1_acc_en); }
TENSIM_API void pack_relu_config(const ReluConfig& config) { TENSIM_CALL(config.get_mode(), config.get_threshold()); }

}  // namespace ckernel
