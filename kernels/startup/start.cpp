// A kernel's entry point, and the few routines of the C library that compiled code relies on.
// The loader has set the stack pointer and the globals. This file has no line table, so a fault in it is the caller's.
#include <cstddef>

#include "tensim/abi.h"

static_assert(static_cast<int>(tensim::abi::Call::Exit) == 0);

// The undefined return address tells a debugger where the stack ends.
asm(R"(
    .section .text.start, "ax"
    .cfi_sections .debug_frame
    .globl _start
    .type _start, @function
_start:
    .cfi_startproc
    .cfi_undefined ra
    la s0, tensim_constructors_begin
    la s1, tensim_constructors_end
1:  beq s0, s1, 2f
    lw a0, 0(s0)
    addi s0, s0, 4
    jalr a0
    j 1b
2:  call _Z11kernel_mainv
    li a7, 0
    ecall
    .cfi_endproc
    .size _start, . - _start
)");

namespace {

using Word [[gnu::may_alias]] = uint32_t;

bool word_aligned(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer) % sizeof(Word) == 0; }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier)
extern "C" {

void* memcpy(void* to, const void* from, size_t size) {
    auto* out = static_cast<uint8_t*>(to);
    const auto* in = static_cast<const uint8_t*>(from);
    const uint8_t* end = in + size;
    if (word_aligned(out) && word_aligned(in)) {
        for (; size >= sizeof(Word); size -= sizeof(Word), in += sizeof(Word), out += sizeof(Word)) {
            *reinterpret_cast<Word*>(out) = *reinterpret_cast<const Word*>(in);
        }
    }
    while (in != end) {
        *out++ = *in++;
    }
    return to;
}

void* memmove(void* to, const void* from, size_t size) {
    if (to <= from) {
        return memcpy(to, from, size);  // It copies upwards.
    }
    while (size-- != 0) {
        static_cast<uint8_t*>(to)[size] = static_cast<const uint8_t*>(from)[size];
    }
    return to;
}

void* memset(void* to, int value, size_t size) {
    auto* out = static_cast<uint8_t*>(to);
    const auto byte = static_cast<uint8_t>(value);
    for (; size >= sizeof(Word) && word_aligned(out); size -= sizeof(Word), out += sizeof(Word)) {
        *reinterpret_cast<Word*>(out) = byte * 0x0101'0101U;
    }
    while (size-- != 0) {
        *out++ = byte;
    }
    return to;
}

int memcmp(const void* left, const void* right, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        if (const int difference = static_cast<const uint8_t*>(left)[i] - static_cast<const uint8_t*>(right)[i];
            difference != 0) {
            return difference;
        }
    }
    return 0;
}

void* memchr(const void* bytes, int value, size_t size) {
    for (const auto* byte = static_cast<const uint8_t*>(bytes); size != 0; --size, ++byte) {
        if (*byte == static_cast<uint8_t>(value)) {
            return const_cast<uint8_t*>(byte);
        }
    }
    return nullptr;
}

size_t strlen(const char* text) {
    size_t length = 0;
    while (text[length] != '\0') {
        ++length;
    }
    return length;
}

void abort() { __builtin_trap(); }
void __cxa_pure_virtual() { __builtin_trap(); }

// Nothing runs after `kernel_main`, here or on a card.
int atexit(void (* /*function*/)()) { return 0; }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier)
