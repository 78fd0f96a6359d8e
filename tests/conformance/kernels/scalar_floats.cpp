// Soft-float arithmetic on the RISC-V. Each input row of 16 words gives an output row.
// Compile-time: [accessors of in, out]. Common: [rows, the two addresses].
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr auto kInArgs = TensorAccessorArgs<0>();
    const auto in = TensorAccessor(kInArgs, get_common_arg_val<uint32_t>(1));
    const auto out =
        TensorAccessor(TensorAccessorArgs<kInArgs.next_compile_time_args_offset()>(), get_common_arg_val<uint32_t>(2));
    const uint32_t scratch = get_write_ptr(0);
    auto* floats = reinterpret_cast<volatile tt_l1_ptr float*>(scratch);
    auto* doubles = reinterpret_cast<volatile tt_l1_ptr double*>(scratch);
    for (uint32_t row = 0; row < get_common_arg_val<uint32_t>(0); ++row) {
        noc_async_read_page(row, in, scratch);
        noc_async_read_barrier();
        // Every operand is loaded afresh, so that no compiler shares a reciprocal between two divisions.
        const float results[] = {floats[0] + floats[1], floats[0] - floats[1], floats[0] * floats[1],
                                 floats[0] / floats[1], floats[2] / 3.0f,      static_cast<float>(doubles[2])};
        const double wide[] = {doubles[2] + doubles[3], doubles[2] - doubles[3], doubles[2] * doubles[3],
                               doubles[2] / doubles[3], floats[3]};
        for (uint32_t i = 0; i < 6; ++i) {
            floats[i] = results[i];
        }
        for (uint32_t i = 0; i < 5; ++i) {
            doubles[3 + i] = wide[i];
        }
        noc_async_write_page(row, out, scratch);
        noc_async_write_barrier();
    }
}
