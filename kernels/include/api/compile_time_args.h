#pragma once

#include "internal/risc_attribs.h"

namespace tensim {
template <uint32_t... kWords>
inline constexpr std::array<uint32_t, sizeof...(kWords)> kWordArray{kWords...};
}

template <typename T, typename... Values>
constexpr std::array<T, sizeof...(Values)> make_array(Values... values) {
    return {static_cast<T>(values)...};
}

#ifdef KERNEL_COMPILE_TIME_ARGS
constexpr auto kernel_compile_time_args = tensim::kWordArray<KERNEL_COMPILE_TIME_ARGS>;
#else
constexpr auto kernel_compile_time_args = tensim::kWordArray<>;
#endif

template <uint32_t kIndex>
TENSIM_API constexpr uint32_t get_ct_arg() {
    static_assert(kIndex < kernel_compile_time_args.size(),
                  "the kernel was given no compile-time argument with this index");
    constexpr uint32_t kValue = kIndex < kernel_compile_time_args.size() ? kernel_compile_time_args[kIndex] : 0;
    return kValue;
}

#define get_compile_time_arg_val(arg_idx) get_ct_arg<(arg_idx)>()

#ifdef KERNEL_COMPILE_TIME_ARG_MAP
namespace tensim {
struct NamedArgument {
    std::string_view name;
    uint32_t value;
};

inline constexpr NamedArgument kNamedArguments[] = {KERNEL_COMPILE_TIME_ARG_MAP};

// Not constexpr, so that the compiler quotes its name.
TENSIM_API void no_compile_time_argument_has_this_name() {
    call_with_text("ASSERT"_call, "a compile-time argument has this name");
}
}  // namespace tensim

TENSIM_API constexpr uint32_t get_named_ct_arg(std::string_view name) {
    for (const tensim::NamedArgument& argument : tensim::kNamedArguments) {
        if (argument.name == name) {
            return argument.value;
        }
    }
    tensim::no_compile_time_argument_has_this_name();
    return 0;
}

TENSIM_API constexpr uint32_t get_named_compile_time_arg_val(std::string_view name) { return get_named_ct_arg(name); }
#endif
