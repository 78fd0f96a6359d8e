// The calls of this folder take operands by address. Each forwards to its namesake, with a word in place of the CB.
#pragma once

#include "api/compute/experimental/2_0/internal/llk_descriptor.h"
#include "tensim/loose_operand.h"

namespace ckernel::experimental {

template <DataFormat Format, TensorShape Shape>
struct LLKOperand {
    static constexpr LLKMemDescriptor descriptor{Format, Shape};

    constexpr explicit LLKOperand(uint32_t addr) : l1_address(addr) {}

    uint32_t l1_address;  // In units of 16 bytes, less one.
};

}  // namespace ckernel::experimental

namespace tensim {

template <DataFormat kFormat, ckernel::TensorShape kShape>
TENSIM_API uint32_t as_cb(ckernel::experimental::LLKOperand<kFormat, kShape> operand) {
    static_assert(kShape.face_c_dim == 16 && 16 % kShape.face_r_dim == 0 && 2 % kShape.num_faces_r_dim == 0 &&
                      2 % kShape.num_faces_c_dim == 0,
                  "the tile shape is illegal");
    if constexpr (kShape.num_faces_r_dim == 2 && kShape.face_r_dim != 16) {
        unmodelled("an `LLKOperand` with two rows of short faces");
    }
    return abi::LooseOperand{static_cast<uint32_t>(kFormat) % 32, kShape.total_row_dim(), kShape.total_col_dim(),
                             operand.l1_address + 1}
        .word();
}

template <typename T>
concept Operand = requires(T operand) {
    as_cb(operand);
};

}  // namespace tensim
