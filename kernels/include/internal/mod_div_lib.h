#pragma once

#include "tensim/call.h"

TENSIM_API unsigned int mulsi3(unsigned int a, unsigned int b) { return a * b; }

template <uint32_t d>
TENSIM_API uint32_t udivsi3_const_divisor(uint32_t n) {
    return n / d;
}

template <uint32_t d>
TENSIM_API uint32_t umodsi3_const_divisor(uint32_t a) {
    return a % d;
}
