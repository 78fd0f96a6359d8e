#pragma once

#include <type_traits>

// Later chips share a buffer among several threads in these ways.
namespace dfb {
enum AccessPattern : uint8_t { STRIDED, ALL, BLOCKED, UNKNOWN };
}

class DataflowBuffer;
using DataflowBufferAnyPattern = DataflowBuffer;

template <typename T>
inline constexpr bool is_dataflow_buffer_v = std::is_same_v<T, DataflowBuffer>;

// On those chips the class is a template.
#define DFB_TEMPLATE_DECL
#define DFB_CLASS DataflowBuffer
