// SFPI's vectors. Each is a handle to a value that the model has recorded.
#pragma once

#include "tensim/porting.h"
#include "tensim/vector/issue.h"
#include "tensim/vector/modes.h"

#define sfpi_inline __attribute__((always_inline)) inline

namespace sfpi {
namespace impl_ {

using namespace tensim::vector;
namespace abi = tensim::abi::vector;

// What a type holds, which decides what an operator makes of it.
enum class Kind { Other, Whole, Real, Untyped, Float, Signed, Unsigned, Magnitude, SignMagnitude, Table };

template <typename T>
constexpr Kind kKindOf = [] {
    if constexpr (requires { T::kKind; }) {
        return T::kKind;
    } else {
        return std::is_floating_point_v<T> ? Kind::Real : std::is_convertible_v<T, int> ? Kind::Whole : Kind::Other;
    }
}();

struct sfpu_t {
    static constexpr Kind kKind = Kind::Untyped;
    uint32_t handle;
};

template <typename... Handles>
TENSIM_API sfpu_t apply(Op op, Handles... operands) {
    return {issue(op, 0, operands.handle...)};
}

TENSIM_API sfpu_t constant(uint32_t bits, uint32_t how = 0) {
    return {issue_with(bits, Op::Constant, how | (__builtin_constant_p(bits) ? abi::kLiteral : 0))};
}

// Copying a vector is free. Assigning to one reaches only the enabled lanes.
struct vVal {
    TENSIM_API vVal() = default;
    TENSIM_API vVal(const vVal&) = default;
    TENSIM_API vVal(sfpu_t value) : handle(value.handle) {}
    TENSIM_API vVal& operator=(const vVal& value) {
        handle = apply(Op::Assign, get(), value).handle;
        return *this;
    }

    TENSIM_API sfpu_t get() const { return {handle}; }

    uint32_t handle = 0;
};

template <typename T>
concept Vector = std::is_base_of_v<vVal, T>;

template <typename T, Kind... kKinds>
concept VectorOf = Vector<T> &&((kKindOf<T> == kKinds) || ...);

template <typename T>
concept WholeVector = VectorOf<T, Kind::Signed, Kind::Unsigned, Kind::Magnitude>;

// The bits of a float of 16 bits.
struct Half {
    static constexpr Kind kKind = Kind::Float;
    TENSIM_API uint32_t get() const { return bits; }
    uint16_t bits;
};

// The two types of integer differ only in what is done with them.
template <Kind kOwnKind>
struct Integers : vVal {
    static constexpr Kind kKind = kOwnKind;
    TENSIM_API Integers() = default;
    TENSIM_API Integers(sfpu_t value) : vVal(value) {}
    template <WholeVector T>
    TENSIM_API Integers(T value) : vVal(value.get()) {}
    template <typename T>
    requires(kKindOf<T> == Kind::Whole) TENSIM_API Integers(T value) : vVal(constant(static_cast<uint32_t>(value))) {}
};

// A vector whose values are known to fit in fewer bits. `kWidth` only tells types apart.
template <typename Wider, int kWidth>
struct Narrow : Wider {
    static constexpr Kind kKind = Wider::kKind == Kind::Unsigned ? Kind::Magnitude : Wider::kKind;
    TENSIM_API Narrow() = default;
    template <typename T>
    requires(!requires { T::kIsEntry; }) TENSIM_API explicit Narrow(T value) : Wider(value) {}
};

}  // namespace impl_

struct sFloat16a : impl_::Half {
    template <std::integral T>
    TENSIM_API explicit sFloat16a(T code) : Half{static_cast<uint16_t>(code)} {}
};

// A float is cut short, and an integer gives the bits.
struct sFloat16b : impl_::Half {
    template <std::integral T>
    TENSIM_API explicit sFloat16b(T code) : Half{static_cast<uint16_t>(code)} {}
    TENSIM_API explicit sFloat16b(float value) : sFloat16b(__builtin_bit_cast(uint32_t, value) >> 16) {}
};

struct vFloat : impl_::vVal {
    static constexpr impl_::Kind kKind = impl_::Kind::Float;
    TENSIM_API vFloat() = default;
    TENSIM_API vFloat(impl_::sfpu_t value) : vVal(value) {}
    TENSIM_API vFloat(float value) : vVal(impl_::constant(__builtin_bit_cast(uint32_t, value))) {}
    TENSIM_API vFloat(sFloat16b value) : vVal(impl_::constant(value.get() << 16, impl_::abi::kFromBfloat16)) {}
    // The card's compiler takes a literal zero for 0, where the instruction would load 2 ** -15.
    TENSIM_API vFloat(sFloat16a value)
        : vVal(impl_::constant(
              __builtin_constant_p(value.bits) && value.bits == 0 ? 0 : impl_::abi::widen_float16(value.bits),
              impl_::abi::kFromFloat16)) {}
};

struct vInt : impl_::Integers<impl_::Kind::Signed> {
    using Integers::Integers;
};

struct vUInt : impl_::Integers<impl_::Kind::Unsigned> {
    using Integers::Integers;
};

using vFloat16a = impl_::Narrow<vFloat, 11>;
using vFloat16b = impl_::Narrow<vFloat, 8>;
using vMag = impl_::Narrow<vUInt, 31>;
using vUInt16 = impl_::Narrow<vMag, 16>;
using vUInt8 = impl_::Narrow<vUInt16, 8>;

struct vSMag : impl_::vVal {
    static constexpr impl_::Kind kKind = impl_::Kind::SignMagnitude;
    TENSIM_API vSMag() = default;
    TENSIM_API explicit vSMag(impl_::sfpu_t value) : vVal(value) {}
    template <impl_::VectorOf<impl_::Kind::Magnitude> T>
    TENSIM_API vSMag(T value) : vVal(value.get()) {}
    template <std::integral T>
    TENSIM_API explicit vSMag(T value)
        : vVal(impl_::constant(value < 0 ? 1UL << 31 | (0 - static_cast<uint32_t>(value)) : value)) {}
};

using vSMag16 = impl_::Narrow<vSMag, 16>;
using vSMag8 = impl_::Narrow<vSMag16, 8>;

// The lanes in which a condition holds.
struct vBool {
    TENSIM_API explicit vBool(impl_::sfpu_t lanes) : handle(lanes.handle) {}
    template <typename T>
    requires(impl_::WholeVector<T> || impl_::VectorOf<T, impl_::Kind::SignMagnitude>) TENSIM_API vBool(T value)
        : handle(impl_::issue(impl_::Op::Equal, impl_::abi::kInverted, value.handle, impl_::constant(0).handle)) {}

    uint32_t handle;
};

// The same bits as another type.
template <impl_::Vector T>
TENSIM_API T as(impl_::vVal value) {
    return T(value.get());
}

}  // namespace sfpi
