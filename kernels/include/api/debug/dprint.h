// `DPRINT(format, ...)`, and the `DPRINT << value` of older releases.
#pragma once

#include "api/debug/device_print.h"

#define DPRINT TENSIM_IF_PRINTING tensim_printer
#define DPRINT_UNPACK DEVICE_PRINT_UNPACK
#define DPRINT_MATH DEVICE_PRINT_MATH
#define DPRINT_PACK DEVICE_PRINT_PACK
#define DPRINT_DATA0 DEVICE_PRINT_DATA0
#define DPRINT_DATA1 DEVICE_PRINT_DATA1

namespace tensim {

template <PrintPiece kPiece, uint32_t kDefault = 0>
struct Manipulator {
    TENSIM_API Manipulator(uint32_t given = kDefault) : value(given) {}
    TENSIM_API void put() const { tensim::put(kPiece, value); }

    uint32_t value;
};

}  // namespace tensim

// They are structures, so that a kernel's own constant or variable may have the same name.
#define TENSIM_MANIPULATOR(NAME, ...)                                    \
    struct NAME : tensim::Manipulator<tensim::PrintPiece::__VA_ARGS__> { \
        using Manipulator::Manipulator;                                  \
    };

TENSIM_MANIPULATOR(U32, Unsigned)
TENSIM_MANIPULATOR(ENDL, Character, '\n')
TENSIM_MANIPULATOR(SETW, Width)
TENSIM_MANIPULATOR(SETPRECISION, Precision)
TENSIM_MANIPULATOR(FIXED, Fixed, 1)
TENSIM_MANIPULATOR(DEFAULTFLOAT, Fixed, 0)
TENSIM_MANIPULATOR(HEX, Base, 16)
TENSIM_MANIPULATOR(OCT, Base, 8)
TENSIM_MANIPULATOR(DEC, Base, 10)

#undef TENSIM_MANIPULATOR

struct BF16 : bf16_t {
    using bf16_t::bf16_t;
};

struct F32 {
    TENSIM_API F32(float given) : val(given) {}
    TENSIM_API void put() const { tensim::put(tensim::PrintPiece::Float, __builtin_bit_cast(uint32_t, val)); }

    float val;
};

// Words, each in hexadecimal and followed by a space.
struct U32_ARRAY {
    TENSIM_API U32_ARRAY(uint32_t* words, uint32_t count) : ptr(words), len(count) {}
    TENSIM_API void put() const {
        for (uint32_t i = 0; i < len; ++i) {
            tensim::print("0x{:08x} ", ptr[i]);
        }
    }

    uint32_t* ptr;
    uint32_t len;
};
