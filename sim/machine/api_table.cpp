#include "sim/machine/api.hpp"
#include "sim/machine/cb_calls.hpp"
#include "sim/machine/compute_calls.hpp"
#include "sim/machine/control_calls.hpp"
#include "sim/machine/noc_calls.hpp"

namespace tensim {
namespace {

using abi::Call;
using namespace calls;
using namespace timing;

constexpr Shares everywhere(Handler handler) { return {handler, handler, handler, handler}; }

bool always(const Core& /*core*/, const Processor& /*processor*/) { return true; }

}  // namespace

// clang-format off
constexpr ApiTable kApiCalls{{
    {Call::Exit, "the return from kernel_main", 0, &kFreeCall, everywhere(finish)},
    {Call::Unmodelled, "an unmodelled call", 1, &kFreeCall, everywhere(unmodelled)},
    {Call::AssertFailed, "ASSERT", 1, &kFreeCall, everywhere(assert_failed)},
    {Call::Print, "DPRINT", 0, &kFreeCall, everywhere(print)},
    {Call::ZoneBegin, "DeviceZoneScopedN", 1, &kFreeCall, everywhere(begin_zone)},
    {Call::ZoneEnd, "the end of a zone", 0, &kFreeCall, everywhere(end_zone)},

    {Call::CbReserveBack, "cb_reserve_back", 2, &kCbCall, {.data_movement = reserve_back, .pack = reserve_back}},
    {Call::CbPushBack, "cb_push_back", 2, &kCbCall, {.data_movement = push_back, .pack = push_back}},
    {Call::CbWaitFront, "cb_wait_front", 2, &kCbCall, {.data_movement = wait_front, .unpack = wait_front}},
    {Call::CbPopFront, "cb_pop_front", 2, &kCbCall, {.data_movement = pop_front, .unpack = pop_front}},
    {Call::CbPagesReservableAtBack, "cb_pages_reservable_at_back", 2, &kCbCall, {query}},
    {Call::CbPagesAvailableAtFront, "cb_pages_available_at_front", 2, &kCbCall, {query}},

    {Call::NocAsyncRead, "noc_async_read", 6, &kNocCommand, {read}, reads_own_l1},
    {Call::NocAsyncReadPage, "noc_async_read_page", 6, &kNocCommand, {read}, reads_own_l1},
    {Call::NocAsyncReadOnePacket, "noc_async_read_one_packet", 6, &kNocCommand, {read}, reads_own_l1},
    {Call::NocAsyncReadSetState, "noc_async_read_set_state", 6, &kStatefulNocCommand, {set_read_state}, always},
    {Call::NocAsyncReadOnePacketSetState, "noc_async_read_one_packet_set_state", 6, &kStatefulNocCommand, {set_read_state}, always},
    {Call::NocAsyncWrite, "noc_async_write", 6, &kNocCommand, {write}},
    {Call::NocAsyncWritePage, "noc_async_write_page", 6, &kNocCommand, {write}},
    {Call::NocAsyncWriteOnePacket, "noc_async_write_one_packet", 6, &kNocCommand, {write}},
    {Call::NocAsyncWriteSetState, "noc_async_write_set_state", 6, &kStatefulNocCommand, {set_write_state}, always},
    {Call::NocAsyncWriteOnePacketSetState, "noc_async_write_one_packet_set_state", 6, &kStatefulNocCommand, {set_write_state}, always},
    {Call::NocAsyncWriteMulticast, "noc_async_write_multicast", 7, &kNocCommand, {multicast}},
    {Call::NocAsyncWriteMulticastLoopbackSrc, "noc_async_write_multicast_loopback_src", 7, &kNocCommand, {multicast}},
    {Call::NocSemaphoreSetRemote, "noc_semaphore_set_remote", 6, &kNocCommand, {write}},
    {Call::NocSemaphoreSetMulticast, "noc_semaphore_set_multicast", 7, &kNocCommand, {multicast}},
    {Call::NocSemaphoreSetMulticastLoopbackSrc, "noc_semaphore_set_multicast_loopback_src", 7, &kNocCommand, {multicast}},
    {Call::NocSemaphoreInc, "noc_semaphore_inc", 6, &kNocCommand, {increment}},
    {Call::NocAsyncReadWithState, "noc_async_read_with_state", 5, &kStatefulNocCommand, {read_with_state}, rereads_own_l1},
    {Call::NocAsyncReadOnePacketWithState, "noc_async_read_one_packet_with_state", 4, &kStatefulNocCommand, {read_with_state}, rereads_own_l1},
    {Call::NocAsyncWriteWithState, "noc_async_write_with_state", 5, &kStatefulNocCommand, {write_with_state}},
    {Call::NocAsyncWriteOnePacketWithState, "noc_async_write_one_packet_with_state", 4, &kStatefulNocCommand, {write_with_state}},
    {Call::NocAsyncReadIncNumIssued, "noc_async_read_inc_num_issued", 2, &kFreeCall, {count_reads}},
    {Call::NocAsyncReadBarrier, "noc_async_read_barrier", 1, &kPoll, {barrier}},
    {Call::NocAsyncWriteBarrier, "noc_async_write_barrier", 1, &kPoll, {barrier}},
    {Call::NocAsyncWritesFlushed, "noc_async_writes_flushed", 1, &kPoll, {barrier}},
    {Call::NocAsyncPostedWritesFlushed, "noc_async_posted_writes_flushed", 1, &kPoll, {barrier}},
    {Call::NocAsyncAtomicBarrier, "noc_async_atomic_barrier", 1, &kPoll, {barrier}},
    {Call::NocAsyncFullBarrier, "noc_async_full_barrier", 1, &kPoll, {barrier}},
    {Call::NocSemaphoreWait, "noc_semaphore_wait", 2, &kPoll, {wait_for_word}},
    {Call::NocSemaphoreWaitMin, "noc_semaphore_wait_min", 2, &kPoll, {wait_for_word}},
    {Call::NocSemaphoreSet, "noc_semaphore_set", 2, &kL1Store, {set_word}},

    {Call::ComputeKernelHwStartup, "compute_kernel_hw_startup", 3, &kConfigureCall,
        {.unpack = start_unpacker, .math = start_math, .pack = start_packer}},
    {Call::ReconfigDataFormatSrca, "reconfig_data_format_srca", 2, &kTileCall,
        {.unpack = reconfigure_unpacker, .math = reconfigure_math}, always},
    {Call::ReconfigDataFormatSrcb, "reconfig_data_format_srcb", 2, &kTileCall,
        {.unpack = reconfigure_unpacker, .math = reconfigure_math}, always},
    {Call::PackReconfigDataFormat, "pack_reconfig_data_format", 2, &kConfigureCall, {.pack = reconfigure_packer}, always},
    {Call::TileRegsAcquire, "tile_regs_acquire", 0, &kHandshake, {.math = acquire_dest}},
    {Call::TileRegsCommit, "tile_regs_commit", 0, &kHandshake, {.math = commit_dest}},
    {Call::TileRegsWait, "tile_regs_wait", 0, &kHandshake, {.pack = wait_for_dest}},
    {Call::TileRegsRelease, "tile_regs_release", 0, &kHandshake, {.pack = release_dest}},
    {Call::CopyInit, "copy_init", 1, &kConfigureCall, {.unpack = init_unit, .math = init_move}, always},
    {Call::CopyTile, "copy_tile", 3, &kTileCall, {.unpack = unpack_a, .math = move_to_dest}},
    {Call::AddInit, "add_init", 3, &kConfigureCall, {.unpack = init_unit, .math = init_fpu_binary}, always},
    {Call::SubInit, "sub_init", 3, &kConfigureCall, {.unpack = init_unit, .math = init_fpu_binary}, always},
    {Call::MulInit, "mul_init", 3, &kConfigureCall, {.unpack = init_unit, .math = init_fpu_binary}, always},
    {Call::AddTiles, "add_tiles", 5, &kTileCall, {.unpack = unpack_a_and_b, .math = fpu_binary}},
    {Call::SubTiles, "sub_tiles", 5, &kTileCall, {.unpack = unpack_a_and_b, .math = fpu_binary}},
    {Call::MulTiles, "mul_tiles", 5, &kTileCall, {.unpack = unpack_a_and_b, .math = fpu_binary}},
    {Call::AddBinaryTileInit, "add_binary_tile_init", 0, &kTileCall, {.math = init_unit}, always},
    {Call::SubBinaryTileInit, "sub_binary_tile_init", 0, &kTileCall, {.math = init_unit}, always},
    {Call::MulBinaryTileInit, "mul_binary_tile_init", 0, &kTileCall, {.math = init_unit}, always},
    {Call::AddBinaryTile, "add_binary_tile", 4, &kTileCall, {.math = sfpu_binary}},
    {Call::SubBinaryTile, "sub_binary_tile", 4, &kTileCall, {.math = sfpu_binary}},
    {Call::MulBinaryTile, "mul_binary_tile", 4, &kTileCall, {.math = sfpu_binary}},
    {Call::PackTile, "pack_tile", 4, &kTileCall, {.pack = pack_tile}},
}};
// clang-format on

static_assert(
    [] {
        size_t index = 0;
        return std::all_of(kApiCalls.begin(), kApiCalls.end(),
                           [&index](const ApiCall& call) { return static_cast<size_t>(call.id) == index++; });
    }(),
    "the table follows the order of abi::Call");

}  // namespace tensim
