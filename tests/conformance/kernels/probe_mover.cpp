// Fills the input CBs of a probe, waits for all of CB 16, and writes it out. Tensors are rows of 1 KiB.
// Compile-time: the accessors of "in" and "out". Common: [in, out, pages and bytes of CB 16, bytes of it to preset,
// inputs, then the pages and bytes of each input]. Each input starts on a new row.
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t kRowBytes = 1024;

uint32_t argument(uint32_t index) { return get_common_arg_val<uint32_t>(index); }
uint32_t row_bytes(uint32_t left) { return left < kRowBytes ? left : kRowBytes; }

void kernel_main() {
    constexpr auto kInArgs = TensorAccessorArgs<0>();
    constexpr auto kOutArgs = TensorAccessorArgs<kInArgs.next_compile_time_args_offset()>();
    const auto in = TensorAccessor(kInArgs, argument(0));
    const auto out = TensorAccessor(kOutArgs, argument(1));

    // What a probe leaves unwritten must be the same on both stacks.
    auto* preset = reinterpret_cast<volatile uint32_t*>(get_read_ptr(16));
    for (uint32_t word = 0, words = argument(4) / 4; word < words; ++word) {
        preset[word] = 0x3E5A'3E5A;
    }

    for (uint32_t cb = 0, row = 0; cb < argument(5); ++cb) {
        const uint32_t pages = argument(6 + 2 * cb);
        const uint32_t bytes = argument(7 + 2 * cb);
        cb_reserve_back(cb, pages);
        for (uint32_t done = 0; done < bytes; done += kRowBytes) {
            noc_async_read(in.get_noc_addr(row++), get_write_ptr(cb) + done, row_bytes(bytes - done));
        }
        noc_async_read_barrier();
        cb_push_back(cb, pages);
    }

    cb_wait_front(16, argument(2));
    for (uint32_t done = 0; done < argument(3); done += kRowBytes) {
        noc_async_write(get_read_ptr(16) + done, out.get_noc_addr(done / kRowBytes), row_bytes(argument(3) - done));
    }
    noc_async_write_barrier();
    cb_pop_front(16, argument(2));
}
