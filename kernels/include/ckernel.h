// The compute API's enumerations, and the kernel's own settings.
#pragma once

#include "internal/circular_buffer_interface.h"
#include "tensim/blocking_access.h"
#include "tensim/core.h"
#include "tensim/mailboxes.h"
#include "tensim/tensix_sync.h"

namespace ckernel {

enum class MathFidelity : uint8_t { LoFi = 0, HiFi2 = 2, HiFi3 = 3, HiFi4 = 4 };
enum class DstSync : uint8_t { SyncHalf, SyncFull };
enum class DstRoundingMode : uint8_t { Default, NearestEven };
enum class RoundingMode : uint8_t { None, Trunc, Floor };
enum class SrcOrder : uint8_t { Regular, Reverse };
enum class BroadcastType : uint8_t { NONE, COL, ROW, SCALAR };
enum class EltwiseBinaryType : uint8_t { ELWMUL, ELWDIV, ELWADD, ELWSUB, ELWLESS };
enum class EltwiseBinaryReuseDestType : uint8_t { NONE, DEST_TO_SRCA, DEST_TO_SRCB };
enum class PoolType : uint8_t { SUM, AVG, MAX, MIN };
enum class ReduceDim : uint8_t { REDUCE_ROW, REDUCE_COL, REDUCE_SCALAR };
enum class DataLayout : uint8_t { TILE, ROW_MAJOR };

#define TENSIM_VECTOR_MODES None = 0, R = 1, C = 2, RC = 4, RC_custom = 6, Invalid = 0xFF
#ifdef TENSIM_OLDER  // Older kernels keep a mode in an `int`.
namespace modes {
enum VectorMode : uint8_t { TENSIM_VECTOR_MODES };
}  // namespace modes
using modes::VectorMode;
#else
enum class VectorMode : uint8_t { TENSIM_VECTOR_MODES };
#endif
#undef TENSIM_VECTOR_MODES

struct p_sfpu {
    static constexpr uint32_t LREG0 = 0, LREG1 = 1, LREG2 = 2, LREG3 = 3, LREG4 = 4, LREG5 = 5, LREG6 = 6, LREG7 = 7;
    static constexpr uint32_t LCONST_0_8373 = 8, LCONST_0 = 9, LCONST_1 = 10, LCONST_neg1 = 11, LTILEID = 15;
    static constexpr uint32_t LREG11 = 11, LREG12 = 12, LREG13 = 13, LREG14 = 14;
    static constexpr uint32_t kCONST_0 = 0;
    static constexpr uint32_t kCONST_1_FP16A = 0x3C00;
    static constexpr uint32_t kCONST_1_FP16B = 0x3F80;
};

constexpr uint32_t TILE_HEIGHT = 32;
constexpr uint32_t TILE_WIDTH = 32;
constexpr uint32_t FACE_HEIGHT = 16;
constexpr uint32_t FACE_WIDTH = 16;
constexpr uint32_t TILE_R_DIM = 32;
constexpr uint32_t TILE_C_DIM = 32;
constexpr uint32_t FACE_R_DIM = 16;
constexpr uint32_t FACE_C_DIM = 16;

}  // namespace ckernel

// Data movement may include this header too.
#ifdef TENSIM_MATH_FIDELITY
constexpr auto MATH_FIDELITY = static_cast<ckernel::MathFidelity>(TENSIM_MATH_FIDELITY);
constexpr bool APPROX = TENSIM_APPROX;
constexpr bool DST_ACCUM_MODE = TENSIM_FP32_DEST;
#define DST_SYNC_MODE (TENSIM_FULL_SYNC ? ckernel::DstSync::SyncFull : ckernel::DstSync::SyncHalf)
#endif
