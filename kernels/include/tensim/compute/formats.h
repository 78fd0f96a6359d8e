// A format that a function does not take fails to compile, as it does for the card.
#pragma once

#include "tensix_types.h"

namespace tensim {

template <DataFormat kFormat, DataFormat... kAllowed>
consteval DataFormat format_among() {
    static_assert(((kFormat == kAllowed) || ...), "the function does not take this data format");
    return kFormat;
}

template <DataFormat kFormat>
consteval DataFormat integer_format() {
    return format_among<kFormat, DataFormat::Int32, DataFormat::UInt32, DataFormat::UInt16>();
}

}  // namespace tensim
