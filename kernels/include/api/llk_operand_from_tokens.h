// The type of operand that a binding's format and tile shape make, for the calls that take operands by address.
#pragma once

#include "api/compute/experimental/2_0/llk_operand.h"
#include "api/dataflow/dfb_binding_token.h"
#include "api/scratchpad_binding_token.h"
#include "api/tensor/tensor_binding_token.h"

namespace tensim {

template <binding_details::LLKMetadata kOf>
requires(kOf.format != binding_details::LLKMetadata::kNoFormat) using OperandWith = ckernel::experimental::LLKOperand<
    DataFormat{kOf.format},
    ckernel::make_tensor_shape(kOf.face_r_dim, kOf.face_c_dim, kOf.num_faces_r_dim, kOf.num_faces_c_dim)>;

}  // namespace tensim

template <const auto& Token>
using LLKOperandFrom = tensim::OperandWith<Token.llk_metadata_>;
