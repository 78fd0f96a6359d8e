// How a print reaches the model. Unless DEBUG_PRINT_ENABLED is set, none of it is ever called.
#pragma once

#include "tensim/core.h"

namespace tensim {

using abi::PrintPiece;

TENSIM_API void put(PrintPiece piece, uint64_t bits = 0) {
    call("a piece of a print"_call, piece, static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32));
}

// A type prints itself if it has a method `put`.
template <typename T>
TENSIM_API void put_value(const T& value) {
    using Plain = std::remove_cv_t<T>;
    if constexpr (requires { value.put(); }) {
        value.put();
    } else if constexpr (std::is_convertible_v<const T&, const char*>) {
        put(PrintPiece::Text, reinterpret_cast<uintptr_t>(static_cast<const char*>(value)));
    } else if constexpr (std::is_pointer_v<Plain>) {
        put(PrintPiece::Pointer, reinterpret_cast<uintptr_t>(value));
    } else if constexpr (std::is_same_v<Plain, float>) {
        put(PrintPiece::Float, __builtin_bit_cast(uint32_t, float{value}));
    } else if constexpr (std::is_same_v<Plain, double>) {
        put(PrintPiece::Double, __builtin_bit_cast(uint64_t, double{value}));
    } else if constexpr (std::is_same_v<Plain, bool> || std::is_same_v<Plain, char>) {
        put(std::is_same_v<Plain, bool> ? PrintPiece::Bool : PrintPiece::Character, value);
    } else if constexpr (std::is_enum_v<Plain>) {
        put_value(+static_cast<std::underlying_type_t<Plain>>(value));
    } else {
        put(std::is_signed_v<Plain> ? PrintPiece::Signed : PrintPiece::Unsigned, value);
    }
}

// While one lives, the processor's clock stands still.
struct PrintScope {
    TENSIM_API PrintScope() { call("the start of a print"_call); }
    TENSIM_API ~PrintScope() { call("the end of a print"_call); }
    TENSIM_API explicit operator bool() const { return true; }
};

struct Stream {
    TENSIM_API explicit operator bool() const { return true; }

    template <typename T>
    TENSIM_API Stream operator<<(const T& value) const {
        put_value(value);
        put(PrintPiece::Flush);
        return {};
    }
};

// `DPRINT_PACK(x)` takes a format, or in older kernels a statement. `(x), Statement{}` runs the one and keeps the
// other.
struct Statement {};

TENSIM_API const char* operator,(const char* format, Statement /*tag*/) { return format; }
TENSIM_API bool print(Statement /*done*/) { return true; }

template <typename... Values>
TENSIM_API bool print(const char* format, const Values&... values) {
    (put_value(values), ...);
    put(PrintPiece::Format, reinterpret_cast<uintptr_t>(format));
    return true;
}

}  // namespace tensim

// With printing off, the arguments of a format are dropped unparsed, as on a card.
#if defined(DEBUG_PRINT_ENABLED) && !defined(FORCE_DPRINT_OFF)
#define TENSIM_PRINTS 1
#define TENSIM_IF_PRINTING ::tensim::PrintScope()&&
#define tensim_printer(first, ...) ::tensim::print(((first), ::tensim::Statement{})__VA_OPT__(, ) __VA_ARGS__)
#define TENSIM_PRINT_IF(condition, ...) static_cast<void>(TENSIM_IF_PRINTING(condition) && tensim_printer(__VA_ARGS__));
#else
#define TENSIM_PRINTS 0
#define TENSIM_IF_PRINTING false&&
#define tensim_printer(...) false
#define TENSIM_PRINT_IF(condition, ...)
#endif

// Before a parenthesis this name is the macro, and before `<<` the object.
TENSIM_REMOVED("DPRINT << => `DPRINT(format, ...)`") inline constexpr tensim::Stream tensim_printer;
