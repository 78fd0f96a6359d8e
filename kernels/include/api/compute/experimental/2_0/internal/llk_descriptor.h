#pragma once

#include "api/compute/common_globals.h"
#include "tensor_shape.h"

namespace ckernel::experimental {

struct LLKMemDescriptor {
    DataFormat format;
    TensorShape shape;
};

constexpr bool is_32bit_format(DataFormat f) {
    return f == DataFormat::Int32 || f == DataFormat::UInt32 || f == DataFormat::Float32;
}

constexpr bool is_block_float_format(DataFormat f) {
    using enum DataFormat;
    return f == Bfp8 || f == Bfp8_b || f == Bfp4 || f == Bfp4_b || f == Bfp2 || f == Bfp2_b;
}

// A tile's size in units of 16 bytes.
constexpr uint32_t tile_stride_words(DataFormat format, TensorShape shape) {
    const uint32_t rows = shape.total_tensor_size() / 16;
    if (is_block_float_format(format)) {
        const bool two_bits = format == DataFormat::Bfp2 || format == DataFormat::Bfp2_b;
        const uint32_t rows_in_word = two_bits ? 4 : 1 + static_cast<uint32_t>(format) % 2;
        return (rows + 15) / 16 + (rows + rows_in_word - 1) / rows_in_word;
    }
    const bool half = format == DataFormat::Float16 || format == DataFormat::Float16_b || format == DataFormat::UInt16;
    return rows * (is_32bit_format(format) ? 4 : half ? 2 : 1);
}

}  // namespace ckernel::experimental
