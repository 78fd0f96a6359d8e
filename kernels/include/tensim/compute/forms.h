// The template arguments of an FPU call travel as the bytes of one word, its form.
#pragma once

#include "api/compute/common_globals.h"
#include "tensor_shape.h"

namespace tensim {

template <typename... Bytes>
TENSIM_API constexpr uint32_t form(Bytes... bytes) {
    uint32_t word = 0;
    uint32_t place = 0;
    ((word |= static_cast<uint32_t>(bytes) << 8 * place++), ...);
    return word;
}

TENSIM_API constexpr uint32_t form(ckernel::TensorShape shape) {
    return form(shape.face_r_dim, shape.face_c_dim, shape.num_faces_r_dim, shape.num_faces_c_dim);
}

template <ckernel::EltwiseBinaryType kType>
constexpr ckernel::EltwiseBinaryType on_the_fpu() {
    using Type = ckernel::EltwiseBinaryType;
    static_assert(kType == Type::ELWADD || kType == Type::ELWSUB || kType == Type::ELWMUL,
                  "the FPU can only add, subtract and multiply");
    return kType;
}

template <ckernel::EltwiseBinaryType kType, ckernel::BroadcastType kBroadcast = ckernel::BroadcastType::NONE,
          ckernel::EltwiseBinaryReuseDestType kReuse = ckernel::EltwiseBinaryReuseDestType::NONE,
          ckernel::MathFidelity kFidelity = MATH_FIDELITY>
constexpr uint32_t kElementwise = form(on_the_fpu<kType>(), kBroadcast, kReuse, kFidelity);

template <ckernel::PoolType kPool, ckernel::ReduceDim kDim>
constexpr uint32_t kReduction = form(kPool, kDim, MATH_FIDELITY);

// A call for each of `steps` tiles, with its number last. An empty block makes one too, so that it can be refused.
template <typename... Args>
TENSIM_API void for_block(Call id, uint32_t steps, Args... args) {
    uint32_t step = 0;
    do {
        call(id, args..., step);
    } while (++step < steps);
}

}  // namespace tensim
