// Calls the free functions of data movement. The neighbours run no kernel, and only lend their L1.
#include "api/numeric/bfloat16.h"
#include "api/numeric/float32.h"
#include "api/numeric/int32.h"
#include "workspace.h"

namespace {

void generators(Workspace& w) {
    namespace gen = interleaved_addr_gen;
    const InterleavedAddrGen<true> plain{.bank_base_address = w.in, .page_size = kSlot};
    const InterleavedAddrGenFast<true, 16> fast{
        .bank_base_address = w.in, .page_size = kSlot, .data_format = DataFormat::UInt32};
    w.fetch(get_dram_noc_addr(9, kSlot, w.in));
    w.fetch(get_noc_addr(10, plain));
    w.fetch(get_interleaved_addr_gen<true, kSlot>(w.in).get_noc_addr(11));
    w.fetch(get_interleaved_addr_gen<true, true>(w.in, 6).get_noc_addr(12));
    w.fetch(get_interleaved_addr_gen<true, false>(w.in, 50, 0).get_noc_addr(13));
    w.fetch(get_noc_addr_helper(gen::get_noc_xy<true>(3), w.in + gen::get_bank_offset<true>(3)));
    w.fetch(get_noc_addr_from_bank_id<true>(4, w.in));
    noc_async_read_tile(17, fast, w.slot());
    noc_async_read_page(18, plain, w.slot());
    noc_async_read_one_packet(plain.get_noc_addr(19), w.slot(), kSlot);
    noc_async_read_barrier();
    w.log_all(gen::get_bank_offset_index<true>(19), gen::get_bank_index<true>(19, 2),
              gen::get_allocator_alignment<false>(), gen::get_log_base2_of_allocator_alignment<true>(),
              get_l1_noc_addr(5, 100, 0x20000, 8), is_l1_address(get_noc_addr(w.base)), is_l1_address(0xFFB40000),
              plain.get_addr(0, 3, 1, 4) - w.in);
    for (const uint32_t format : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 15, 24, 30}) {
        w.log_all(MUL_WITH_TILE_SIZE(format, 3), MUL_WITH_TILE_SIZE<512>(format, 3), MUL_WITH_TILE_SIZE<32>(format, 3));
    }
}

void reads_with_state(Workspace& w) {
    const uint64_t bank = get_noc_addr_from_bank_id<true>(2, 0);
    noc_async_read_set_state(bank);
    noc_async_read_with_state<false>(w.in, w.slot(), 32);
    noc_async_read_inc_num_issued(1);
    noc_async_read_one_packet_set_state(bank, 48);
    noc_async_read_one_packet_with_state(w.in + kSlot, w.slot());
    noc_async_read_set_trid(5);
    noc_async_read_one_packet_with_state_with_trid(w.in, 2 * kSlot, w.slot(), 5);
    noc_async_read_barrier_with_trid(5);
    w.log(ncrisc_noc_read_with_transaction_id_flushed(noc_index, 5));
    noc_async_read_set_trid(0);
    while (!ncrisc_noc_reads_flushed(noc_index)) {
    }
}

// Each form writes a different slot of ours to the neighbour.
void writes(Workspace& w) {
    const auto ours = [&](uint32_t slot) { return w.base + slot * kSlot; };
    const auto theirs = [&](uint32_t slot) { return get_noc_addr(w.x, w.y, ours(slot)); };
    noc_async_write(ours(1), theirs(0), kSlot);
    noc_async_write_one_packet<true, true>(ours(2), theirs(1), kSlot);
    noc_async_write_set_state(theirs(0));
    noc_async_write_with_state(ours(3), ours(2), kSlot);
    noc_async_write_one_packet_set_state<true>(theirs(0), kSlot);
    noc_async_write_one_packet_with_state<true>(ours(4), ours(3));
    noc_async_posted_writes_flushed();
    noc_async_write_one_packet_with_trid(ours(5), theirs(4), kSlot, 3);
    noc_async_write_flushed_with_trid(3);
    noc_async_write_one_packet_with_trid_set_state(theirs(0), write_reg_cmd_buf);
    noc_async_write(ours(6), get_noc_addr(w.far_x, w.y, ours(0)), kSlot);  // It has another command buffer.
    noc_async_write_one_packet_with_trid_with_state(ours(7), ours(5), kSlot, 4, write_reg_cmd_buf);
    noc_async_write_barrier_with_trid(4);
    w.log_all(ncrisc_noc_nonposted_write_with_transaction_id_flushed(noc_index, 4),
              ncrisc_noc_nonposted_write_with_transaction_id_sent(noc_index, 4));

    const auto both = [&](uint32_t slot) { return get_noc_multicast_addr(w.x, w.y, w.far_x, w.y, ours(slot)); };
    noc_async_write_set_trid(7);
    noc_async_write_multicast(ours(8), both(6), kSlot, 2);
    noc_async_write_multicast_one_packet(ours(9), both(7), kSlot, 2);
    noc_async_write_multicast_loopback_src(ours(10), get_noc_multicast_addr(my_x[0], w.y, w.x, w.y, w.slot()), kSlot,
                                           2);
    noc_async_writes_flushed();
    noc_async_write_barrier();
    noc_async_write_set_trid(0);
    noc_async_write_one_packet_with_trid(ours(0), theirs(8), kSlot, 0, write_reg_cmd_buf);
    noc_async_full_barrier();

    noc_inline_dw_write(theirs(8) + 4, 0x11111111, 0x3);
    noc_inline_dw_write<InlineWriteDst::L1, true>(theirs(8) + 8, 0x22222222);
    noc_inline_dw_write<InlineWriteDst::L1, false, false>(theirs(8) + 12, 0x33333333, 0xF, noc_index, 1, w.slot() + 12);
    noc_inline_mcast_dw_write(get_noc_multicast_addr(w.x, w.y, w.x, w.y, ours(8) + 16), 0x44444444);
    noc_inline_mcast_dw_write<InlineWriteDst::L1, true>(both(7), 0x55555555, 0xF, noc_index, 4, 0, 2);
    noc_inline_dw_write(theirs(8) + 20, 0x66666666);
    noc_async_full_barrier();
    w.log_all(ncrisc_noc_nonposted_writes_flushed(noc_index), ncrisc_noc_nonposted_writes_sent(noc_index),
              ncrisc_noc_posted_writes_sent(noc_index), ncrisc_noc_nonposted_atomics_flushed(noc_index));
    for (uint32_t slot = 0; slot < 9; ++slot) {
        // Nothing can show that a posted multicast has landed. tensim: suppress(signal-before-data)
        w.fetch(theirs(slot));
    }
    w.fetch(get_noc_addr(w.far_x, w.y, ours(7)));  // tensim: suppress(signal-before-data)

    const InterleavedAddrGen<true> tensor{.bank_base_address = w.in, .page_size = kSlot};
    noc_async_write_tile(0, tensor, ours(3));
    noc_async_write_barrier();
    w.fetch(tensor.get_noc_addr(0));
}

void semaphores(Workspace& w) {
    const uint32_t first = get_semaphore(0);
    const uint32_t second = get_semaphore(1);
    const auto log_remote = [&](uint32_t address) {
        noc_async_full_barrier();
        noc_async_read(get_noc_addr(w.x, w.y, address), w.base + kBytes - 16, 4);
        noc_async_read_barrier();
        w.log(*word_at(w.base + kBytes - 16));
    };
    noc_semaphore_set(word_at(first), 7);
    noc_semaphore_set_remote(first, get_noc_addr(w.x, w.y, second));
    noc_async_write_barrier();
    noc_semaphore_inc(get_noc_addr(w.x, w.y, second), 5);
    noc_async_atomic_barrier();
    log_remote(second);
    noc_semaphore_set_multicast(first, get_noc_multicast_addr(w.x, w.y, w.far_x, w.y, first), 2);
    log_remote(first);
    noc_semaphore_set_multicast_loopback_src(first, get_noc_multicast_addr(my_x[0], w.y, w.x, w.y, second), 2);
    noc_semaphore_wait(word_at(second), 7);
    noc_semaphore_wait_min(word_at(second), 6);
    wait_for_sync_register_value(second, 7);
    log_remote(second);
}

void buffers_and_scalars(Workspace& w) {
    cb_reserve_back(1, 2);
    cb_push_back(1, 2);
    w.log_all(cb_pages_reservable_at_back(1, 1), cb_pages_reservable_at_back(1, 2), cb_pages_available_at_front(1, 2),
              cb_pages_available_at_front(1, 3), get_write_ptr(1) - get_read_ptr(1), cb_access_within_bounds(1, 1, 2),
              cb_access_within_bounds(1, 1, 3));
    cb_wait_front(1, 2);
    cb_pop_front(1, 2);
    w.log_all(get_tile_size(1), get_tile_hw(1), get_tile_num_faces(1), get_dataformat(1), get_absolute_logical_x(),
              get_absolute_logical_y(), get_relative_logical_x(), get_relative_logical_y(), *word_at(get_arg_addr(4)),
              *word_at(get_common_arg_addr(0)), get_common_arg_val<uint32_t>(1));
    uint32_t heartbeat = 3;
    RISC_POST_HEARTBEAT(heartbeat);
    w.log(heartbeat);
    constexpr uint32_t kValues[] = {0,          0x80000000, 0x3F808000, 0x3F818000,
                                    0xBF808001, 0xC0000000, 0x7F800000, 0x7FC00000};
    for (const uint32_t a : kValues) {
        uint32_t greater = 0;
        for (const uint32_t b : kValues) {
            greater = greater << 3 | bfloat16_greater(a >> 16, b >> 16) << 2 | float32_greater(a, b) << 1 |
                      int32_greater(a, b);
        }
        const float value = __builtin_bit_cast(float, a);
        w.log_all(greater, fp32_to_bf16(value), fp32_to_bf16_truncate(bf16_to_fp32(a >> 16)));
    }
}

}  // namespace

void kernel_main() {
    Workspace w;
    generators(w);
    reads_with_state(w);
    writes(w);
    semaphores(w);
    buffers_and_scalars(w);
    w.show();
}
