// The sum of all values in the first slots of DEST, of which the experimental scalar reductions are made.
#pragma once

#include "tensim/compute/forms.h"

namespace tensim {

enum class SumStage : uint32_t { Multiply, ClearAndMultiply, Begin, TakeScaler, Pool, Finish };

TENSIM_API void fill_first_rows(float value) {
    call("the fill within a scalar reduction"_call, 0, __builtin_bit_cast(uint32_t, value));
}

// Once slot 0 is in SrcA, it carries the scaler to SrcB and then gathers the sums.
TENSIM_API void sum_dest(Call id, uint32_t icb, uint32_t ocb, uint32_t slots, float scaler,
                         ckernel::MathFidelity fidelity) {
    call(id, icb, ocb, 0, 0, 0, fidelity, 0, SumStage::Begin);
    fill_first_rows(scaler);
    call(id, icb, ocb, 0, 0, 0, fidelity, 0, SumStage::TakeScaler);
    fill_first_rows(0.0f);
    for (uint32_t slot = 0; slot == 0 || slot < slots; ++slot) {
        call(id, icb, ocb, 0, 0, slot, fidelity, 0, SumStage::Pool);
    }
    call(id, icb, ocb, 0, 0, 0, fidelity, 0, SumStage::Finish);
}

template <ckernel::MathFidelity kMultiply, ckernel::MathFidelity kReduce, bool kInOneSlot, bool kFp32Dest>
TENSIM_API void sum_products(Call id, uint32_t icb0, uint32_t icb1, uint32_t ocb, uint32_t tiles, float scaler) {
    constexpr uint32_t kForm = kElementwise<ckernel::EltwiseBinaryType::ELWMUL, ckernel::BroadcastType::NONE,
                                            ckernel::EltwiseBinaryReuseDestType::NONE, kMultiply>;
    for (uint32_t i = 0; i < tiles; ++i) {
        dest_call<kFp32Dest>(id, icb0, icb1, i, i, kInOneSlot ? 0 : i, kForm, 0, SumStage::Multiply);
    }
    sum_dest(id, icb0, ocb, kInOneSlot ? 1 : tiles, scaler, kReduce);
}

}  // namespace tensim
