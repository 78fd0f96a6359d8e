#include "sim/arch/timing/compute.hpp"

namespace tensim::timing {

// A cost that is counted is the number of instructions that ttnn 0.81.1's code runs for it on ttsim.
constexpr std::string_view kCounted = "counted: one cycle for each instruction of the library's code";
constexpr std::string_view kMatrixManual = "tt-isa-documentation, TensixCoprocessor/MatrixUnit.md and Dst.md";
constexpr std::string_view kVectorManual = "tt-isa-documentation, BlackholeA0, TensixCoprocessor/VectorUnit.md";

constexpr Param kTensixInstruction{{1}, Basis::Assumed, "one instruction, handed to the coprocessor"};
constexpr Param kHandshake{{2}, Basis::Assumed, "a stall and a semaphore instruction"};
constexpr Param kTileCall{{4}, Basis::Assumed, "an address, a counter reset and a macro-op"};
constexpr Param kBlockStep{{0}, Basis::Assumed, "one tile of a block: the stub's loop is the whole cost"};
constexpr Param kConfigureCall{{8}, Basis::Assumed, "a few configuration writes"};
constexpr Param kStartupCall{{40}, Basis::Assumed, kCounted};

constexpr Param kUnpackCall{{21}, Basis::Fitted, "matmul_tiles matmul_block compute_chains"};
constexpr Param kPackCall{{20}, Basis::Fitted, "matmul_block compute_chains"};
constexpr Param kSwapHalves{{12}, Basis::Assumed, kCounted};
constexpr Param kHandOverPages{{10}, Basis::Assumed, kCounted};
constexpr Param kUnpackInit{{20}, Basis::Assumed, kCounted};
constexpr Param kMathInit{{55}, Basis::Fitted, "compute_chains"};
constexpr Param kPackInit{{35}, Basis::Assumed, kCounted};
constexpr Param kUnpackFormat{{22}, Basis::Assumed, kCounted};
constexpr Param kMathFormat{{5}, Basis::Assumed, kCounted};
constexpr Param kPackFormat{{120}, Basis::Assumed, kCounted};

constexpr Param kUnpackPer2KiB{{32}, Basis::Assumed, "Wormhole's 64 bytes a cycle, for each unpacker"};
constexpr Param kUnpackPerTile{{16}, Basis::Assumed, "four rows of a source register in a cycle"};
constexpr Param kUnpackLatency{{52}, Basis::Fitted, "matmul_block compute_chains"};
constexpr Param kUnpackUntilize{{270}, Basis::Assumed, kCounted};
constexpr Param kPackPer2KiB{{32}, Basis::Assumed, "tt-llk issue 916"};
constexpr Param kPackPerTile{{16}, Basis::Assumed, "an instruction for four rows of 16-bit DEST"};
constexpr Param kAccumulatePer2KiB{{64}, Basis::Assumed, "each word of L1 is read, and then written"};
constexpr Param kPackGap{{2}, Basis::Fitted, "matmul_block compute_chains"};
constexpr Param kPackLatency{{21}, Basis::Fitted, "matmul_block compute_chains"};
constexpr Param kUntilizeRow{{2}, Basis::Documented, "tt-llk issue 916: 64 cycles a tile"};
constexpr Param kUntilizeBandRow{{6}, Basis::Documented, "tt-llk issue 916: 192 cycles a block"};

constexpr Param kFpuInstruction{{1}, Basis::Documented, kMatrixManual};
constexpr Param kFpuLatency{{5}, Basis::Documented, kMatrixManual};
constexpr Param kMathGap{{8}, Basis::Fitted, "compute_chains"};
// Of a product that reuses neither operand. Its cause is not known.
constexpr Param kMatmulGap{{18}, Basis::Fitted, "matmul_tiles matmul_block"};
constexpr Param kReuseFace{{13}, Basis::Fitted, "compute_chains"};
constexpr Param kTransposeFace{{20}, Basis::Assumed, "10 instructions, most of which wait for the one before"};
constexpr Param kTurnRow{{35}, Basis::Measured, "llk_cycles_per_tile"};

constexpr Param kSfpuInstruction{{1}, Basis::Documented, kVectorManual};
constexpr Param kSfpuLatency{{2}, Basis::Documented, kVectorManual};
constexpr Param kSfpuConstant{{1}, Basis::Assumed, "the best whole number for the counted routines"};
constexpr Param kSfpuLoopTurn{{1}, Basis::Assumed, "stepping to the next entry of DEST"};
constexpr Param kSfpuCall{{26}, Basis::Measured, "llk_cycles_per_tile"};
constexpr Param kSfpuInit{{8}, Basis::Assumed, kCounted};

}  // namespace tensim::timing
