// Calls the methods of the data-movement classes.
#include "api/core_local_mem.h"
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_buffer.h"
#include "api/dataflow/endpoints.h"
#include "api/dataflow/noc_semaphore.h"
#include "api/tensor/local_tensor_accessor.h"
#include "api/tensor/noc_traits.h"
#include "workspace.h"

namespace {

using Memory = CoreLocalMem<uint32_t>;

void reads(Workspace& w, const Noc& noc) {
    const auto in = TensorAccessor(kInArgs, w.in);
    const AllocatorBank<AllocatorBankType::DRAM> dram;
    const auto next = [&] { return Memory(w.slot()); };
    noc.async_read(in, next(), kSlot, {.page_id = 9}, {});
    noc.async_read(PageView(in), next(), 32, {.page_id = 10, .offset_bytes = 32}, {.offset_bytes = 32});
    noc.async_read(dram, LocalTensorAccessor<uint32_t>(w.slot()), kSlot, {.bank_id = 3, .addr = w.in}, {});
    noc.async_read(PrecomposedUnicastEndpoint{}, next(), kSlot,
                   {.noc_addr = dram.get_noc_addr_from_bank_id(4, w.in, 0)}, {});
    noc.async_read<NocOptions::TXN_ID>(AbstractTensorAccessorWrapper(in), next(), kSlot, {.page_id = 12}, {},
                                       {.trid = 2});
    noc.async_read_barrier<NocOptions::TXN_ID>({.trid = 2});
    w.log(noc.is_read_trid_flushed(2));
    noc.set_async_read_state<NocOptions::TXN_ID, kSlot>(in, 48, {.page_id = 5}, {.trid = 3});
    noc.async_read_with_state<NocOptions::TXN_ID, kSlot>(in, next(), 0, {.page_id = 13}, {}, {.trid = 3});
    noc.async_read_with_state(in, next(), 16, {.page_id = 8}, {});  // From the bank of page 5.
    noc.async_read_barrier();
    noc_async_read_set_trid(0);
}

void writes(Workspace& w, const Noc& noc) {
    const UnicastEndpoint core;
    const MulticastEndpoint cores;
    const Memory ours(w.base);
    CircularBuffer cb(0);
    noc.async_write(ours, core, kSlot, {.offset_bytes = kSlot}, {.noc_x = w.x, .noc_y = w.y, .addr = w.base});
    noc.async_write<NocOptions::POSTED>(cb, core, kSlot, {}, {.noc_x = w.x, .noc_y = w.y, .addr = w.base + kSlot});
    noc.async_writes_flushed<NocOptions::POSTED>();
    noc.async_write<NocOptions::TXN_ID | NocOptions::CUSTOM_VC>(
        use<CircularBuffer::AddrSelector::WRITE_PTR>(cb), core, kSlot, {.offset_bytes = 2 * kSlot},
        {.noc_x = w.x, .noc_y = w.y, .addr = w.base + 2 * kSlot}, {.vc = 2, .trid = 6});
    noc.async_writes_flushed<NocOptions::TXN_ID>({.trid = 6});
    noc.async_write_barrier<NocOptions::TXN_ID>({.trid = 6});
    noc_async_write_set_trid(0);
    noc.set_async_write_state<NocOptions::DEFAULT, kSlot>(core, kSlot, {.noc_x = w.x, .noc_y = w.y});
    noc.async_write_with_state<NocOptions::DEFAULT, kSlot>(ours, core, 0, {.offset_bytes = 3 * kSlot},
                                                           {.addr = w.base + 3 * kSlot});
    noc.async_write_multicast(ours, cb, kSlot, 2, {.offset_bytes = 4 * kSlot}, {w.x, w.y, w.far_x, w.y, 4 * kSlot});
    noc.async_write_multicast<NocOptions::MCAST_INCL_SRC>(ours, cores, kSlot, 2, {},
                                                          {my_x[0], w.y, w.x, w.y, w.slot()});
    noc.async_writes_flushed();
    noc.async_write_barrier();
    noc.inline_dw_write(core, 0x12345678, {.noc_x = w.x, .noc_y = w.y, .addr = w.base + 8});
    DataflowBuffer(0).write_barrier(noc);
    for (uint32_t slot = 0; slot < 5; ++slot) {
        w.fetch(core.get_noc_unicast_addr(w.x, w.y, w.base + slot * kSlot, noc.get_noc_id()));
    }
    w.log_all(cores.get_noc_multicast_addr(1, 2, 3, 4, 5, 0) >> 32, noc.is_local_bank(my_x[0], w.y),
              noc.is_local_bank(w.x, w.y), noc.is_local_addr(get_noc_addr(w.base)),
              has_flag(NocOptions::POSTED, NocOptions::TXN_ID));

    const auto in = TensorAccessor(kInArgs, w.in);
    const Memory cleared(w.fetch(in.get_noc_addr(1)));
    noc.async_write_zeros(cleared, 32);
    noc.write_zeros_l1_barrier();
    noc.async_write_zeros(in, 16, {.page_id = 2, .offset_bytes = 16}, cleared);
    noc.write_zeros_dram_barrier();
    w.fetch(in.get_noc_addr(2));
}

// What a kernel's own wrapper around `Noc` would ask, and the raw write that can post a multicast.
void traits(Workspace& w, const Noc& noc) {
    constexpr auto kLocal = Noc::AddressType::LOCAL_L1;
    constexpr auto kRemote = Noc::AddressType::NOC;
    const auto log_buffer = [&](const auto& buffer) {
        using Traits = noc_traits_t<std::decay_t<decltype(buffer)>>;
        w.log_all(Traits::template src_addr<kLocal>(buffer, noc, {4}) - w.base,
                  Traits::template dst_addr<kLocal>(buffer, noc, {8}) - w.base,
                  Traits::template dst_addr_mcast<kRemote>(buffer, noc, {1, 2, 3, 4, 16}) >> 32);
    };
    log_buffer(CircularBuffer(0));
    log_buffer(DataflowBuffer(0));
    w.log_all(noc_traits_t<UnicastEndpoint>::src_addr<kRemote>(UnicastEndpoint{}, noc, {1, 2, 3}) >> 32,
              noc_traits_t<UnicastEndpoint>::dst_addr<kLocal>(UnicastEndpoint{}, noc, {1, 2, 3}),
              noc_traits_t<MulticastEndpoint>::dst_addr_mcast<kRemote>({}, noc, {4, 3, 2, 1, 0}) >> 32);

    const uint32_t target = w.base + 6 * kSlot;
    ncrisc_noc_fast_write_any_len(0, write_cmd_buf, w.base, get_noc_multicast_addr(w.x, w.y, w.far_x, w.y, target),
                                  kSlot, NOC_MULTICAST_WRITE_VC, true, false, 2, true, true);
    ncrisc_noc_fast_write_any_len(0, write_cmd_buf, w.base + kSlot, get_noc_addr(w.x, w.y, target + kSlot), kSlot,
                                  NOC_MULTICAST_WRITE_VC, false, false, 1, true);
    noc_async_posted_writes_flushed();
    noc_async_write_barrier();
    NOC_CMD_BUF_WRITE_REG(0, NCRISC_RD_CMD_BUF, NOC_CTRL,
                          NOC_CMD_RESP_MARKED | NOC_CMD_VC_STATIC | NOC_CMD_STATIC_VC(1));
    // Nothing can show that a posted multicast has landed. tensim: suppress(signal-before-data)
    w.fetch(get_noc_addr(w.x, w.y, target));
    w.fetch(get_noc_addr(w.x, w.y, target + kSlot));
}

void semaphores(Workspace& w, const Noc& noc) {
    Semaphore<> first(0);
    Semaphore<> second(1);
    const auto log_remote = [&](uint32_t id) {
        noc.async_full_barrier();
        noc_async_read(get_noc_addr(w.x, w.y, get_semaphore(id)), w.base + kBytes - 16, 4);
        noc.async_read_barrier();
        w.log(*word_at(w.base + kBytes - 16));
    };
    first.set(4);
    first.up(5);
    first.down(2);
    first.wait(7);
    w.log(first.value());
    first.relay_unicast(noc, second, w.x, w.y);
    noc.async_write_barrier();
    second.up(noc, w.x, w.y, 3);
    noc.async_atomic_barrier();
    log_remote(1);
    first.set_multicast(noc, w.x, w.y, w.far_x, w.y, 2);
    log_remote(0);
    first.relay_multicast<NocOptions::MCAST_INCL_SRC>(noc, second, my_x[0], w.y, w.x, w.y, 2);
    second.wait_min(7);
    log_remote(1);
}

void buffers(Workspace& w) {
    CircularBuffer cb(1);
    DataflowBuffer dfb(DFBBindingToken<>(1));
    cb.reserve_back(1);
    cb.push_back(1);
    dfb.reserve_back(1);
    {
        const auto whole = cb.scoped_lock();
        const auto lock = dfb.scoped_write_lock();
        lock.get_ptr()[1] = 77;
    }
    dfb.push_back(1);
    w.log_all(cb.get_cb_id(), cb.get_write_ptr() - cb.get_read_ptr(), cb.get_tile_size(), cb.get_tile_hw(),
              cb.get_dataformat(), cb.pages_reservable_at_back(2), cb.pages_available_at_front(2),
              dfb.pages_reservable_at_back(1), dfb.pages_available_at_front(3));
    cb.wait_front(1);
    cb.pop_front(1);
    dfb.wait_front(1);
    w.log(dfb.scoped_read_lock().get_ptr()[1]);
    dfb.pop_front(1);
    dfb.evil_set_write_ptr(dfb.get_write_ptr() + 32);
    dfb.evil_set_read_ptr(dfb.get_read_ptr() + 16);
    dfb.finish();
    w.log_all(dfb.get_write_ptr() - dfb.get_read_ptr(), dfb.get_id(), dfb.get_entry_size(), dfb.get_stride_size(),
              dfb.get_total_num_entries(), dfb.get_total_size_bytes(), dfb.get_local_num_entries(),
              dfb.get_local_size_bytes(), dfb.get_ring_span_bytes(), dfb.get_ring_span_num_entries(),
              dfb.get_producer_share(), dfb.get_consumer_share(), dfb.get_producer_stride_tiles(),
              dfb.get_consumer_stride_tiles());
    for (const uint16_t id : {0, 1, 2, 3, 9}) {
        const DataflowBuffer one(id);
        w.log_all(one.get_tile_size(), one.get_tile_r_dim(), one.get_tile_c_dim(), one.get_tile_hw(),
                  one.get_tile_num_faces(), one.get_face_r_dim(), one.get_partial_face(), one.get_narrow_tile(),
                  one.get_num_faces_r_dim(), one.get_num_faces_c_dim(), one.get_dataformat(),
                  one.get_unpack_dst_format(), one.get_pack_src_format(), one.get_pack_dst_format());
    }

    Memory cursor(w.slot());
    const Memory start = cursor;
    *cursor++ = 1;
    *++cursor = 2;
    cursor += 5;
    (--cursor)[1] = 3;
    cursor -= 2;
    const auto lock = cursor.scoped_lock(1);
    *(cursor - 1).get_unsafe_ptr() = 4;
    w.log_all(cursor - start, cursor.get_address() - w.base, start < cursor, start + 4 == cursor,
              static_cast<bool>(cursor));
}

}  // namespace

void kernel_main() {
    Workspace w;
    const Noc noc;
    reads(w, noc);
    writes(w, noc);
    traits(w, noc);
    semaphores(w, noc);
    buffers(w);
    w.show();
}
