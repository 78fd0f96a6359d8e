// SFPI's operators and predication. An operand may be a vector, a scalar, an entry of DEST or a constant register.
#pragma once

#include "tensim/vector/types.h"

namespace sfpi::impl_ {

template <typename A, typename B>
constexpr bool has_kind(Kind kind) {
    return kKindOf<A> == kind || kKindOf<B> == kind;
}

template <typename A, typename B>
concept Operands = (std::is_class_v<A> || std::is_class_v<B>)&&!has_kind<A, B>(Kind::Other) &&
                   !has_kind<A, B>(Kind::Table) && (kKindOf<A> >= Kind::Untyped || kKindOf<B> >= Kind::Untyped);

// What has no type of its own is taken to be a float, unless it meets a vector of integers.
template <typename A, typename B>
concept Floats = Operands<A, B> && kKindOf<A>
<= Kind::Float&& kKindOf<B> <= Kind::Float;

template <typename A, typename B>
concept Wholes = Operands<A, B> && !has_kind<A, B>(Kind::Float) && !has_kind<A, B>(Kind::Real);

template <typename A, typename B>
concept Summands = Wholes<A, B> && !Floats<A, B> && !has_kind<A, B>(Kind::SignMagnitude);

template <typename A, typename B>
using Sum = std::conditional_t<has_kind<A, B>(Kind::Signed) && kKindOf<A> != Kind::Unsigned, vInt, vUInt>;

template <typename A, typename B>
using Bits = std::conditional_t<kKindOf<A> <= Kind::Signed && kKindOf<B> <= Kind::Signed, vInt, vUInt>;

// A vector keeps its bits, and anything else is read as a `T`.
template <typename T, typename Operand>
TENSIM_API sfpu_t read_as(const Operand& operand) {
    if constexpr (Vector<Operand>) {
        return operand.get();
    } else if constexpr (requires { operand.read(); }) {
        return operand.read().get();
    } else if constexpr (kKindOf<Operand> <= Kind::Real || std::is_same_v<Operand, sfpu_t>) {
        return T(operand).get();
    } else {
        const T value = operand;
        return value.get();
    }
}

template <typename T, typename A, typename B>
TENSIM_API T combine(Op op, const A& a, const B& b) {
    const sfpu_t first = read_as<T>(a);
    return T(apply(op, first, read_as<T>(b)));
}

template <typename A, typename B>
requires Floats<A, B> TENSIM_API vFloat operator+(const A& a, const B& b) { return combine<vFloat>(Op::Add, a, b); }

template <typename A, typename B>
requires Floats<A, B> TENSIM_API vFloat operator-(const A& a, const B& b) {
    const sfpu_t first = read_as<vFloat>(a);
    return apply(Op::Add, first, apply(Op::Negate, read_as<vFloat>(b)));
}

template <typename A, typename B>
requires Floats<A, B> TENSIM_API vFloat operator*(const A& a, const B& b) {
    return combine<vFloat>(Op::Multiply, a, b);
}

template <typename A, typename B>
requires Summands<A, B> TENSIM_API Sum<A, B>
operator+(const A& a, const B& b) { return combine<Sum<A, B>>(Op::IntAdd, a, b); }

template <typename A, typename B>
requires Summands<A, B> TENSIM_API Sum<A, B>
operator-(const A& a, const B& b) { return combine<Sum<A, B>>(Op::IntSubtract, a, b); }

template <typename A, typename B>
requires Wholes<A, B> TENSIM_API auto operator&(const A& a, const B& b) {
    constexpr bool kIsMagnitude =
        kKindOf<A> == Kind::Magnitude && (kKindOf<B> == Kind::Whole || kKindOf<B> == Kind::Magnitude);
    return combine<std::conditional_t<kIsMagnitude, vMag, Bits<A, B>>>(Op::And, a, b);
}

template <typename A, typename B>
requires Wholes<A, B> TENSIM_API Bits<A, B>
operator|(const A& a, const B& b) { return combine<Bits<A, B>>(Op::Or, a, b); }

template <typename A, typename B>
requires Wholes<A, B> TENSIM_API Bits<A, B>
operator^(const A& a, const B& b) { return combine<Bits<A, B>>(Op::Xor, a, b); }

template <typename A, typename B>
requires Summands<A, B> TENSIM_API Bits<A, A>
operator<<(const A& a, const B& count) {
    return combine<Bits<A, A>>(kKindOf<A> == Kind::Signed ? Op::ShiftArithmetic : Op::Shift, a, count);
}

template <typename A, typename B>
requires Summands<A, B> TENSIM_API auto operator>>(const A& a, const B& count) {
    return as<std::conditional_t<kKindOf<A> == Kind::Magnitude, vMag, Bits<A, A>>>(a << (0 - count));
}

template <typename A>
requires(kKindOf<A> >= Kind::Float && kKindOf<A> <= Kind::Magnitude) TENSIM_API auto operator-(const A& a) {
    if constexpr (kKindOf<A> == Kind::Float) {
        return vFloat(apply(Op::Negate, read_as<vFloat>(a)));
    } else {
        return 0 - a;
    }
}

template <Vector A>
TENSIM_API A operator+(const A& a) {
    return a;
}

template <typename A>
requires Summands<A, A> TENSIM_API Bits<A, A>
operator~(const A& a) { return a ^ -1; }

#define TENSIM_COMPOUND(op)                        \
    template <Vector A, typename B>                \
    requires requires(A a, const B& b) { a op b; } \
    TENSIM_API A& operator op##=(A& a, const B& b) { return a = as<A>(a op b); }
TENSIM_COMPOUND(+)
TENSIM_COMPOUND(-)
TENSIM_COMPOUND(*)
TENSIM_COMPOUND(&)
TENSIM_COMPOUND(|)
TENSIM_COMPOUND(^)
TENSIM_COMPOUND(<<)
TENSIM_COMPOUND(>>)
#undef TENSIM_COMPOUND

template <Vector A>
TENSIM_API A operator++(A& a) {
    return a += 1;
}

template <Vector A>
TENSIM_API A operator--(A& a) {
    return a -= 1;
}

template <Vector A>
TENSIM_API A operator++(A& a, int) {
    return std::exchange(a, as<A>(a + 1));
}

template <Vector A>
TENSIM_API A operator--(A& a, int) {
    return std::exchange(a, as<A>(a - 1));
}

// Floats are ordered by sign and magnitude, and integers by the sign of their wrapped difference.
template <bool kOrders, typename A, typename B>
TENSIM_API vBool test(const A& a, const B& b, bool inverted) {
    using Whole = std::conditional_t<has_kind<A, B>(Kind::SignMagnitude), vSMag, vInt>;
    using T = std::conditional_t<Floats<A, B>, vFloat, Whole>;
    const sfpu_t first = read_as<T>(a);
    const sfpu_t second = read_as<T>(b);
    const uint32_t mode = inverted ? abi::kInverted : 0;
    if constexpr (kOrders && std::is_same_v<T, vInt>) {
        return vBool(sfpu_t{issue(Op::SignMask, mode, apply(Op::IntSubtract, first, second).handle)});
    } else {
        return vBool(sfpu_t{issue(kOrders ? Op::Greater : Op::Equal, mode, second.handle, first.handle)});
    }
}

#define TENSIM_COMPARISON(op, orders, first, second, inverted)                                    \
    template <typename A, typename B>                                                             \
    requires(Floats<A, B> || Wholes<A, B>) TENSIM_API vBool operator op(const A& a, const B& b) { \
        return test<orders>(first, second, inverted);                                             \
    }
TENSIM_COMPARISON(==, false, a, b, false)
TENSIM_COMPARISON(!=, false, a, b, true)
TENSIM_COMPARISON(<, true, a, b, false)
TENSIM_COMPARISON(>=, true, a, b, true)
TENSIM_COMPARISON(>, true, b, a, false)
TENSIM_COMPARISON(<=, true, b, a, true)
#undef TENSIM_COMPARISON

// The flags that a `v_if` or a `v_block` has pushed. Each `v_elseif` pushes more.
class Conditions {
public:
    TENSIM_API void push() {
        issue(Op::Push);
        ++depth_;
    }
    TENSIM_API void narrow(vBool lanes) const { apply(Op::Narrow, lanes); }
    TENSIM_API void otherwise() const { issue(Op::Else); }
    TENSIM_API void end() const {
#pragma unroll
        for (unsigned level = 0; level < depth_; ++level) {
            issue(Op::Pop);
        }
    }

private:
    unsigned depth_ = 0;
};

}  // namespace sfpi::impl_

namespace sfpi {

TENSIM_API vBool operator&&(vBool a, vBool b) { return vBool(impl_::apply(impl_::Op::And, a, b)); }
TENSIM_API vBool operator||(vBool a, vBool b) { return vBool(impl_::apply(impl_::Op::Or, a, b)); }
TENSIM_API vBool operator!(vBool a) { return vBool(impl_::apply(impl_::Op::Xor, a, impl_::constant(~0U))); }

// It promises that a difference does not overflow, which SFPI 7.87 assumes anyway.
TENSIM_API vBool nearby(vBool condition) { return condition; }

}  // namespace sfpi

// clang-format off
#define v_block { ::sfpi::impl_::Conditions __cc; __cc.push();
#define v_and(...) __cc.narrow(__VA_ARGS__);
#define v_endblock __cc.end(); }

#define v_if(...) v_block v_and(__VA_ARGS__) {
#define v_elseif(...) } __cc.otherwise(); __cc.push(); v_and(__VA_ARGS__) {
#define v_else } __cc.otherwise(); {
#define v_endif } v_endblock
// clang-format on
