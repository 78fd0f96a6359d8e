// Copies every few rows to their mirrored places, through CB 0. Any release of tt-metal can build it.
// Compile-time: [rows, bytes of a row, cores]. Runtime: [address of in, address of out, first row].
void kernel_main() {
    constexpr uint32_t rows = get_compile_time_arg_val(0);
    constexpr uint32_t row_bytes = get_compile_time_arg_val(1);
    constexpr uint32_t step = get_compile_time_arg_val(2);
    const InterleavedAddrGen<true> in{.bank_base_address = get_arg_val<uint32_t>(0), .page_size = row_bytes};
    const InterleavedAddrGen<true> out{.bank_base_address = get_arg_val<uint32_t>(1), .page_size = row_bytes};

    cb_reserve_back(0, 1);
    const uint32_t scratch = get_write_ptr(0);
    for (auto row = get_arg_val<uint32_t>(2); row < rows; row += step) {
        noc_async_read(in.get_noc_addr(row), scratch, row_bytes);
        noc_async_read_barrier();
        noc_async_write(scratch, out.get_noc_addr(rows - 1 - row), row_bytes);
        noc_async_write_barrier();
    }
}
