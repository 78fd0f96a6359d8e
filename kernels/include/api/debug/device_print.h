// Prints in the style of fmt.
#pragma once

#include "api/debug/dprint_tile.h"
#include "api/debug/waypoint.h"
#include "tensim/print.h"

#define DEVICE_PRINT(...) TENSIM_PRINT_IF(true, __VA_ARGS__)
#define DEVICE_PRINT_UNPACK(...) TENSIM_PRINT_IF(::tensim::runs_on(::tensim::Processor::Unpack), __VA_ARGS__)
#define DEVICE_PRINT_MATH(...) TENSIM_PRINT_IF(::tensim::runs_on(::tensim::Processor::Math), __VA_ARGS__)
#define DEVICE_PRINT_PACK(...) TENSIM_PRINT_IF(::tensim::runs_on(::tensim::Processor::Pack), __VA_ARGS__)

// These choose by NOC, not by processor.
#ifdef NOC_INDEX
#define DEVICE_PRINT_DATA0(...) TENSIM_PRINT_IF(NOC_INDEX == 0, __VA_ARGS__)
#define DEVICE_PRINT_DATA1(...) TENSIM_PRINT_IF(NOC_INDEX == 1, __VA_ARGS__)
#else
#define DEVICE_PRINT_DATA0(...)
#define DEVICE_PRINT_DATA1(...)
#endif

#define CTSTR(literal) literal

struct bf16_t {
    TENSIM_API bf16_t(uint16_t bits) : val(bits) {}
    TENSIM_API void put() const { tensim::put(tensim::PrintPiece::Float, uint32_t{val} << 16); }

    uint16_t val;
};
