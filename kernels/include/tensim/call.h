// How a stub reaches the model.
#pragma once

#include <type_traits>

#include "tensim/abi.h"
#include "tensim/porting.h"

// With no debug information of its own, a stub's code belongs to the kernel's line that calls it.
#define TENSIM_API __attribute__((always_inline, nodebug)) inline

namespace tensim {

using abi::Call;

template <typename... Args>
TENSIM_API uint32_t call_word(Call call, Args... args) {
    uint32_t word = static_cast<uint32_t>(call);
    [[maybe_unused]] unsigned bit = abi::kCallBits;
    ((word |= bit < 32 && !__builtin_constant_p(args) ? 1U << bit : 0, ++bit), ...);
    return word;
}

#define TENSIM_ECALL(...) asm volatile("ecall" : : __VA_ARGS__ : "memory")

template <typename... Args>
TENSIM_API void call(Call call, Args... args) {
    constexpr size_t kCount = sizeof...(args);
    static_assert(kCount <= abi::kMaxArguments);
    const uint32_t words[abi::kMaxArguments] = {static_cast<uint32_t>(args)...};
    const uint32_t number = call_word(call, args...);
    register uint32_t a0 asm("a0") = words[0];
    register uint32_t a1 asm("a1") = words[1];
    register uint32_t a2 asm("a2") = words[2];
    register uint32_t a3 asm("a3") = words[3];
    register uint32_t a4 asm("a4") = words[4];
    register uint32_t a5 asm("a5") = words[5];
    register uint32_t a6 asm("a6") = words[6];
    register uint32_t a7 asm("a7") = number;
    if constexpr (kCount == 0) {
        TENSIM_ECALL("r"(a7));
    } else if constexpr (kCount == 1) {
        TENSIM_ECALL("r"(a7), "r"(a0));
    } else if constexpr (kCount == 2) {
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1));
    } else if constexpr (kCount == 3) {
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1), "r"(a2));
    } else if constexpr (kCount == 4) {
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1), "r"(a2), "r"(a3));
    } else if constexpr (kCount == 5) {
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4));
    } else if constexpr (kCount == 6) {
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5));
    } else if constexpr (kCount == 7) {
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a6));
    } else {
        register uint32_t t0 asm("t0") = words[7];
        register uint32_t t1 asm("t1") = words[8];
        register uint32_t t2 asm("t2") = words[9];
        register uint32_t t3 asm("t3") = words[10];
        register uint32_t t4 asm("t4") = words[11];
        TENSIM_ECALL("r"(a7), "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a6), "r"(t0), "r"(t1), "r"(t2),
                     "r"(t3), "r"(t4));
    }
}

// A call that has a result.
TENSIM_API uint32_t query(Call call, uint32_t first, uint32_t second) {
    const uint32_t number = call_word(call, first, second);
    register uint32_t a0 asm("a0") = first;
    register uint32_t a1 asm("a1") = second;
    register uint32_t a7 asm("a7") = number;
    asm volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1) : "memory");
    return a0;
}

TENSIM_API void call_with_text(Call id, const char* text) { call(id, reinterpret_cast<uintptr_t>(text)); }

// Tells the checks which buffer an address is meant for. The instruction is a hint, which takes no time.
TENSIM_API uint32_t address_from(uint32_t base, uint32_t offset) {
    const uint32_t address = base + offset;
    asm volatile("slt zero, %0, %1" : : "r"(base), "r"(address));
    return address;
}

// Stops the run. The result is there only so that a caller which uses one compiles.
TENSIM_API uint32_t unmodelled(const char* what) {
    call_with_text("an unmodelled call"_call, what);
    return 0;
}

TENSIM_API void refuse_if(bool condition, const char* what) {
    if (condition) {
        unmodelled(what);
    }
}

}  // namespace tensim

// The number of the call that is named like the enclosing function, and a stub's whole body.
#define TENSIM_SELF (std::integral_constant<::tensim::Call, ::tensim::abi::call_named(__func__)>::value)
#define TENSIM_CALL(...) ::tensim::call(TENSIM_SELF __VA_OPT__(, ) __VA_ARGS__)

// Declares a function of tt-metal that has no model. An ellipsis loses to any overload of the kernel's own.
#define TENSIM_UNMODELLED(name)                     \
    template <auto...>                              \
    TENSIM_API uint32_t name(...) {                 \
        return ::tensim::unmodelled("`" #name "`"); \
    }                                               \
    template <typename, auto...>                    \
    TENSIM_API uint32_t name(...) {                 \
        return ::tensim::unmodelled("`" #name "`"); \
    }
