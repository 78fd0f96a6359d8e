// The data formats that a kernel names in a call, and how routines reach integers of each in DEST.
#pragma once

#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {

// The values of a kernel's `DataFormat`, which has more formats than a CB can hold.
// NOLINTNEXTLINE(performance-enum-size): it takes whatever word a kernel passes.
enum class Format : uint32_t {
    Float32 = 0,
    Float16 = 1,
    Tf32 = 4,
    Bfloat16 = 5,
    Bfloat8B = 6,
    Bfloat4B = 7,
    Int32 = 8,
    UInt16 = 9,
    Int8 = 14,
    UInt32 = 24,
    UInt8 = 30,
};

inline Format format_arg(Routine& r, size_t index) { return static_cast<Format>(r.arg(index)); }

// Seen at the other width, a tile of DEST is a mixture of the rows of others.
inline void require_dest_bits(const Routine& r, unsigned count) {
    if (r.wide() != (count == 32)) {
        Routine::refuse(r.wide() ? "on a 16-bit format with fp32_dest_acc_en"
                                 : "on a 32-bit format without fp32_dest_acc_en");
    }
}

inline Int load_integer(Routine& r, Format format, uint32_t slot) {
    return format == Format::UInt16 ? r.load_uint16(slot) : r.load_int(slot);
}

inline void store_integer(Routine& r, Format format, uint32_t slot, Int value) {
    if (format == Format::UInt16) {
        r.store_uint16(slot, value);
    } else {
        r.store_int(slot, value);
    }
}

// The counterparts of `unary` and `binary`. The stub passes the slots first.
template <typename Function>
void integer_unary(Routine& r, Format format, Function function) {
    store_integer(r, format, r.arg(0), function(load_integer(r, format, r.arg(0))));
}

template <typename Function>
void integer_binary(Routine& r, Format format, Function function) {
    const Int a = load_integer(r, format, r.arg(0));
    store_integer(r, format, r.arg(2), function(a, load_integer(r, format, r.arg(1))));
}

}  // namespace tensim::sfpu
