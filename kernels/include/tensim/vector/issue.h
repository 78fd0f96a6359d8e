// How an operation of vector code reaches the model.
#pragma once

#include "tensim/call.h"
#include "tensim/vector/abi.h"

namespace tensim::vector {

using abi::vector::Op;

// It touches no memory, so the compiler may keep handles in registers across it.
#define TENSIM_VECTOR_ECALL(result, ...) asm volatile("ecall" : result : "r"(a5), "r"(a7)__VA_OPT__(, ) __VA_ARGS__)

template <bool kHasNumber, typename... Words>
TENSIM_API uint32_t send(Op op, uint32_t mode, Words... given) {
    constexpr size_t kCount = sizeof...(given);
    constexpr Call kCall = abi::call_named(abi::vector::kCallName);
    const uint32_t words[4] = {static_cast<uint32_t>(given)...};
    const uint32_t command =
        abi::vector::Command{op, static_cast<uint8_t>(mode), kCount - kHasNumber, kHasNumber}.word();
    register uint32_t a0 asm("a0") = words[0];
    register uint32_t a1 asm("a1") = words[1];
    register uint32_t a2 asm("a2") = words[2];
    register uint32_t a3 asm("a3") = words[3];
    register uint32_t a5 asm("a5") = command;
    register uint32_t a7 asm("a7") = static_cast<uint32_t>(kCall);
    static_assert(kCount <= 4);
    if constexpr (kCount == 0) {
        TENSIM_VECTOR_ECALL("=r"(a0));
    } else if constexpr (kCount == 1) {
        TENSIM_VECTOR_ECALL("+r"(a0));
    } else if constexpr (kCount == 2) {
        TENSIM_VECTOR_ECALL("+r"(a0), "r"(a1));
    } else if constexpr (kCount == 3) {
        TENSIM_VECTOR_ECALL("+r"(a0), "r"(a1), "r"(a2));
    } else {
        TENSIM_VECTOR_ECALL("+r"(a0), "r"(a1), "r"(a2), "r"(a3));
    }
    return a0;
}

template <typename... Handles>
TENSIM_API uint32_t issue(Op op, uint32_t mode = 0, Handles... operands) {
    return send<false>(op, mode, operands...);
}

template <typename... Handles>
TENSIM_API uint32_t issue_with(uint32_t number, Op op, uint32_t mode = 0, Handles... operands) {
    return send<true>(op, mode, operands..., number);
}

TENSIM_API void instruction(uint32_t word) { issue_with(word, Op::Instruction); }

// Borrows the library's routine for a call, over `entries` of `dst_reg` from where it stands. An init has none.
// The arguments are those of the call's own stub.
template <typename... Args>
TENSIM_API void borrow(Call call, uint32_t entries, Args... args) {
    const uint32_t words[abi::kMaxArguments] = {static_cast<uint32_t>(args)...};
#pragma unroll
    for (uint32_t first = 0; first < sizeof...(args); first += 4) {
        issue(Op::Arguments, first, words[first], words[first + 1], words[first + 2], words[first + 3]);
    }
    issue_with(static_cast<uint32_t>(call), Op::Routine, entries);
}

}  // namespace tensim::vector
