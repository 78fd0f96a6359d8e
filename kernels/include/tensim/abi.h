// What kernels and the model agree on. This is the only header that both sides include.
//
// An API call is an `ecall`. Its arguments are in a0 to a6 and its result comes back in a0. a7 holds the call's number,
// and above it one bit for each argument that was a compile-time constant.
#pragma once

#include <cstdint>

namespace tensim::abi {

inline constexpr unsigned kCallBits = 12;

enum class Call : uint16_t {  // NOLINT(performance-enum-size): it has kCallBits.
    Exit,
    Unmodelled,    // name
    AssertFailed,  // text of the condition
    Print,
    ZoneBegin,  // name
    ZoneEnd,

    // cb, pages
    CbReserveBack,
    CbPushBack,
    CbWaitFront,
    CbPopFront,
    CbPagesReservableAtBack,
    CbPagesAvailableAtFront,

    // noc, flags, L1 address (or increment), low and high word of the NOC address, bytes, receivers
    NocAsyncRead,
    NocAsyncReadPage,
    NocAsyncReadOnePacket,
    NocAsyncReadSetState,
    NocAsyncReadOnePacketSetState,
    NocAsyncWrite,
    NocAsyncWritePage,
    NocAsyncWriteOnePacket,
    NocAsyncWriteSetState,
    NocAsyncWriteOnePacketSetState,
    NocAsyncWriteMulticast,
    NocAsyncWriteMulticastLoopbackSrc,
    NocSemaphoreSetRemote,
    NocSemaphoreSetMulticast,
    NocSemaphoreSetMulticastLoopbackSrc,
    NocSemaphoreInc,

    // noc, flags, L1 address, address in the remote node, bytes (unless one packet)
    NocAsyncReadWithState,
    NocAsyncReadOnePacketWithState,
    NocAsyncWriteWithState,
    NocAsyncWriteOnePacketWithState,

    NocAsyncReadIncNumIssued,  // noc, count

    // noc
    NocAsyncReadBarrier,
    NocAsyncWriteBarrier,
    NocAsyncWritesFlushed,
    NocAsyncPostedWritesFlushed,
    NocAsyncAtomicBarrier,
    NocAsyncFullBarrier,

    // L1 address, value
    NocSemaphoreWait,
    NocSemaphoreWaitMin,
    NocSemaphoreSet,

    // From here on, all three compute threads make the call, and each does its own share.
    ComputeKernelHwStartup,  // cb of SrcA, cb of SrcB, cb of the packer
    ReconfigDataFormatSrca,  // new cb, old cb or kNoCb
    ReconfigDataFormatSrcb,
    PackReconfigDataFormat,
    TileRegsAcquire,
    TileRegsCommit,
    TileRegsWait,
    TileRegsRelease,
    CopyInit,  // cb
    CopyTile,  // cb, tile, slot
    AddInit,   // cb, cb, accumulate
    SubInit,
    MulInit,
    AddTiles,  // cb, cb, tile, tile, slot
    SubTiles,
    MulTiles,
    AddBinaryTileInit,
    SubBinaryTileInit,
    MulBinaryTileInit,
    AddBinaryTile,  // slot, slot, slot of the result, round to nearest-even
    SubBinaryTile,
    MulBinaryTile,
    PackTile,  // slot, cb, tile, out of order

    Count,
};

// Flags of the NOC calls.
inline constexpr uint32_t kPosted = 1;     // The write is never acknowledged.
inline constexpr uint32_t kUncounted = 2;  // The kernel tells the barrier about this transfer itself.
inline constexpr uint32_t kOnePacket = 4;  // The kernel promises that one packet is enough.

inline constexpr uint32_t kNoCb = 0xFFFF'FFFF;

// tt-metal's `LocalCBInterface`. It lives in the processor's own memory, where a kernel may change it.
// Data movement counts addresses in bytes, and compute in units of 16 bytes.
struct CbInterface {
    uint32_t fifo_size;
    uint32_t fifo_limit;
    uint32_t fifo_page_size;
    uint32_t fifo_num_pages;
    uint32_t fifo_rd_ptr;
    uint32_t fifo_wr_ptr;
    uint16_t tiles_acked;
    uint16_t tiles_received;
    uint32_t fifo_wr_tile_ptr;
};

}  // namespace tensim::abi
