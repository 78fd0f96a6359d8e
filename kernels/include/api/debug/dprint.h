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

using BF16 = bf16_t;
using F32 = float;
using U32 = uint32_t;
using ENDL = tensim::Manipulator<tensim::PrintPiece::Character, '\n'>;
using SETW = tensim::Manipulator<tensim::PrintPiece::Width>;
using SETPRECISION = tensim::Manipulator<tensim::PrintPiece::Precision>;
using FIXED = tensim::Manipulator<tensim::PrintPiece::Fixed, 1>;
using DEFAULTFLOAT = tensim::Manipulator<tensim::PrintPiece::Fixed, 0>;
using HEX = tensim::Manipulator<tensim::PrintPiece::Base, 16>;
using OCT = tensim::Manipulator<tensim::PrintPiece::Base, 8>;
using DEC = tensim::Manipulator<tensim::PrintPiece::Base, 10>;
