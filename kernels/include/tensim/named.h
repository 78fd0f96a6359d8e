// What a Metal 2.0 kernel has before its names, which are in the generated header of its settings.
#pragma once

#include "api/dataflow/dataflow_buffer.h"
#include "api/dataflow/semaphore_binding_token.h"
#include "api/scratchpad.h"
#include "api/tensor/tensor_binding_token.h"
#include "experimental/kernel_args.h"

namespace tensim {

// A string as a template argument.
template <size_t kSize>
struct Name {
    constexpr Name(const char (&literal)[kSize]) { std::copy_n(literal, kSize, text); }
    constexpr bool operator==(std::string_view other) const { return other == text; }

    char text[kSize];
};

}  // namespace tensim

// The arguments that have no name.
TENSIM_API uint32_t get_vararg(uint32_t idx) { return get_arg_val<uint32_t>(TENSIM_FIRST_VARARG + idx); }
TENSIM_API uint32_t get_common_vararg(uint32_t idx) {
    return get_common_arg_val<uint32_t>(TENSIM_FIRST_COMMON_VARARG + idx);
}
TENSIM_API constexpr uint32_t get_num_compile_time_varargs() { return TENSIM_COMPILE_TIME_VARARGS; }

TENSIM_API constexpr uint32_t get_compile_time_vararg(uint32_t idx) {
    ASSERT(idx < get_num_compile_time_varargs());
    return kernel_compile_time_args[idx];
}

template <uint32_t idx>
TENSIM_API constexpr uint32_t get_compile_time_vararg() {
    static_assert(idx < get_num_compile_time_varargs(),
                  "the kernel was given no compile-time argument with this index");
    return get_compile_time_arg_val(idx);
}
