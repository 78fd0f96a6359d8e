// The formats that tt-metal's host code picks for a CB's values inside the compute engine.
#pragma once

#include "sim/arch/data_format.hpp"

namespace tensim {

// Whether a copy from this CB passes the source registers by, which could not hold its bits.
constexpr bool unpacks_to_dest(DataFormat format, uint32_t cb, const ComputeConfig& config) {
    return format == DataFormat::Float32 ? (config.unpack_to_dest_fp32 >> cb & 1) != 0
                                         : facts_of(format).value_bits == 32;
}

// A CB's entry in `unpack_dst_format`, as a value of a kernel's `DataFormat`.
constexpr uint8_t unpacked_code(DataFormat format, uint32_t cb, const ComputeConfig& config) {
    constexpr uint8_t kTf32 = 4;
    if (format != DataFormat::Float32 || unpacks_to_dest(format, cb, config)) {
        return facts_of(format).device_code;
    }
    return config.fp32_dest_acc_en ? kTf32 : facts_of(DataFormat::Bfloat16).device_code;
}

// What the packer first converts a value of DEST to: the CB's entry in `pack_src_format`.
constexpr DataFormat staging_format(DataFormat format, const ComputeConfig& config) {
    const DataFormat dest = config.fp32_dest_acc_en ? DataFormat::Float32 : DataFormat::Bfloat16;
    if (facts_of(format).block_float) {
        return config.bfp8_pack_precise ? dest : DataFormat::Bfloat8B;
    }
    return format == DataFormat::Float32 ? dest : format;
}

}  // namespace tensim
