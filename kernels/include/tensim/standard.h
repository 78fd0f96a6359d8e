// The standard headers that every kernel has on a card. This file is precompiled.
#pragma once

// On the card's compiler the 32-bit types are `long`, which decides overloads such as `std::min`.
// NOLINTBEGIN(bugprone-reserved-identifier): these macros keep the C library from defining the types itself.
#define __DEFINED_int32_t
#define __DEFINED_uint32_t
// NOLINTEND(bugprone-reserved-identifier)
using int32_t = long;
using uint32_t = unsigned long;
using uint = uint32_t;

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <climits>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>
#include <new>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#undef INT32_MIN
#undef INT32_MAX
#undef UINT32_MAX
#undef INT32_C
#undef UINT32_C
#define INT32_MIN (-2147483647L - 1)
#define INT32_MAX 2147483647L
#define UINT32_MAX 4294967295UL
#define INT32_C(value) value##L
#define UINT32_C(value) value##UL
