// Each compute thread logs what the buffer classes tell it, in its own part of the workspace.
// The reader pushes two pages of `in` to CB 2, and shows the log when compute pushes CB 3.
#ifdef READER
#include "workspace.h"

void kernel_main() {
    Workspace w;
    for (uint32_t page = 0; page < 2; ++page) {
        cb_reserve_back(2, 1);
        noc_async_read_page(page, TensorAccessor(kInArgs, w.in), get_write_ptr(2));
        noc_async_read_barrier();
        *word_at(get_write_ptr(2)) = w.base;
        cb_push_back(2, 1);
    }
    cb_wait_front(3, 1);
    w.show();
}
#else
#include "api/compute/common.h"
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_buffer.h"

void kernel_main() {
    CircularBuffer cb(2);
    DataflowBuffer dfb(2);
    cb.wait_front(2);
    auto* log = reinterpret_cast<volatile uint32_t*>(read_tile_value(2, 0, 0)) + 32 * COMPILE_FOR_TRISC;
    *log++ = cb.read_tile_value(1, 3);
    *log++ = dfb.read_tile_value<uint16_t>(1, 5);
    *log++ = dfb.read_tile_value<uint8_t>(0, 7);
    const uint32_t first = get_tile_address(2, 0);
    *log++ = cb.get_tile_address(1) - first;
    *log++ = dfb.get_tile_address(1) - first;
    UNPACK(*log++ = get_tile_l1_byte_address(2, 1) - (dfb.get_read_ptr() << 4));
    *log++ = dfb.get_entry_size();
    *log++ = dfb.get_total_size_bytes();
    *log++ = dfb.get_total_num_entries();
    UNPACK(*log++ = unpack_dst_format[1]);
    PACK(*log++ = pack_src_format[1]);
    dfb.pop_front(2);
    UNPACK(mailbox_write(ThreadId::PackThreadId, 11));
    MATH(mailbox_write(ThreadId::PackThreadId, 12));
    PACK(*log++ = mailbox_read(ThreadId::UnpackThreadId));
    PACK(*log++ = mailbox_read(ThreadId::MathThreadId));
    DataflowBuffer done(3);
    done.reserve_back(1);
    done.push_back(1);
}
#endif
