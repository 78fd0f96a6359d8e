// `dst_reg`, `l_reg` and the constant registers.
#pragma once

#include "tensim/vector/conversions.h"

namespace sfpi {

enum class DataLayout {
    None = -1,
    Default,
    FSrcB,
    F32,
    F16a,
    F16b,
    I32,
    U32,
    U16,
    U8,
    SM32,
    SM16,
    SM8,
    M32,
    LO16,
    HI16
};

enum class LRegs : uint8_t { LReg0, LReg1, LReg2, LReg3, LReg4, LReg5, LReg6, LReg7, LRegCount };

namespace impl_ {

template <typename T>
constexpr DataLayout usual_layout() {
    using enum DataLayout;
    constexpr DataLayout kLayouts[] = {F16a, F16b, U16, U16, SM16, SM16, I32};
    constexpr unsigned kPlace = kPlaceOf<T, vFloat16a, vFloat16b, vUInt16, vUInt8, vSMag16, vSMag8, vInt>;
    if constexpr (kPlace < std::size(kLayouts)) {
        return kLayouts[kPlace];
    }
    return T::kKind == Kind::Float ? FSrcB : T::kKind == Kind::SignMagnitude ? SM32 : U32;
}

// As SFPLOAD and SFPSTORE number it.
constexpr uint32_t format_of(DataLayout layout) {
    using enum DataLayout;
    switch (layout) {
        case FSrcB: return SFPLOAD_MOD0_FMT_SRCB;
        case F32: return SFPLOAD_MOD0_FMT_FP32;
        case F16a: return SFPLOAD_MOD0_FMT_FP16A;
        case F16b: return SFPLOAD_MOD0_FMT_FP16B;
        case U16: return SFPLOAD_MOD0_FMT_UINT16;
        case SM16: return SFPLOAD_MOD0_FMT_INT16;
        case U8:
        case SM8: return SFPLOAD_MOD0_FMT_INT8;
        case LO16: return SFPLOAD_MOD0_FMT_LO16;
        case HI16: return SFPLOAD_MOD0_FMT_HI16;
        default: return SFPLOAD_MOD0_FMT_INT32;
    }
}

// 32 elements of DEST. It is loaded when it is converted to a vector.
template <DataLayout kLayout>
class Entry {
public:
    static constexpr Kind kKind = Kind::Untyped;
    static constexpr bool kIsEntry = true;

    TENSIM_API constexpr Entry(int address, unsigned address_mode) : address_(address), address_mode_(address_mode) {}
    TENSIM_API constexpr Entry(const Entry&) = default;

    TENSIM_API constexpr int get() const { return address_; }

    template <DataLayout kOther = DataLayout::Default>
    TENSIM_API constexpr Entry<kOther == DataLayout::Default ? kLayout : kOther> mode(int address_mode = -1) const {
        return {address_, address_mode < 0 ? address_mode_ : address_mode};
    }

    template <Vector T>
    requires(!std::is_same_v<T, vVal>) TENSIM_API operator T() const {
        return T(recode<T>({issue_with(address_, Op::Load, mode_for<T>())}, true));
    }

    template <typename T>
    TENSIM_API void operator=(const T& value) const {
        if constexpr (Vector<T>) {
            issue_with(address_, Op::Store, mode_for<T>(), recode<T>(value.get(), false).handle);
        } else if constexpr (requires { value.read(); }) {
            *this = value.read();
        } else {
            *this = vFloat(read_as<vFloat>(value));
        }
    }

    TENSIM_REMOVED("dst_reg[i] = vFloat(dst_reg[j])") TENSIM_API void operator=(const Entry& other) const {
        *this = vFloat(other);
    }
    TENSIM_REMOVED("-vFloat(dst_reg[i])") TENSIM_API vFloat operator-() const { return -vFloat(*this); }

private:
    template <typename T>
    static constexpr DataLayout kLayoutOf = kLayout == DataLayout::Default ? usual_layout<T>() : kLayout;

    template <typename T>
    TENSIM_API uint32_t mode_for() const {
        constexpr bool kHoldsFloats = kLayoutOf<T> >= DataLayout::FSrcB && kLayoutOf<T> <= DataLayout::F16b;
        static_assert(kHoldsFloats == (T::kKind == Kind::Float), "the layout does not suit the type");
        constexpr uint32_t kFormat = format_of(kLayoutOf<T>);
        return kFormat | address_mode_ << 4;
    }

    // Between two's complement and sign and magnitude, where the type and the layout differ.
    template <typename T>
    TENSIM_API static sfpu_t recode(sfpu_t value, bool loads) {
        constexpr bool kLayoutHasSign = kLayoutOf<T> >= DataLayout::SM32 && kLayoutOf<T> <= DataLayout::SM8;
        if ((T::kKind == Kind::Signed && kLayoutHasSign) ||
            (T::kKind == Kind::SignMagnitude && kLayoutOf<T> == DataLayout::I32)) {
            return loads == kLayoutHasSign ? smag_to_int(vSMag(value)).get() : int_to_smag(value).get();
        }
        return value;
    }

    int address_;
    unsigned address_mode_;
};

struct Dest {
    TENSIM_API constexpr Entry<DataLayout::Default> operator[](int entry) const {
        return {entry * 2, SFPLOAD_ADDR_MODE_NOINC};
    }
    TENSIM_API void operator+=(int entries) const { issue_with(entries * 2, Op::Advance); }
    TENSIM_API void operator++() const { *this += 1; }
    TENSIM_API void operator++(int) const { *this += 1; }
};

struct Register {
    static constexpr Kind kKind = Kind::Untyped;
    static constexpr bool kIsEntry = true;

    template <Vector T>
    TENSIM_API operator T() const {
        return T(sfpu_t{issue(Op::ReadRegister, index)});
    }
    TENSIM_API sfpu_t operator=(vVal value) const {
        issue(Op::WriteRegister, index, value.handle);
        return value.get();
    }
    TENSIM_API sfpu_t operator=(const Register& other) const { return *this = vInt(other); }
    TENSIM_API void in_use() const { *this = *this; }

    uint32_t index;
};

struct Registers {
    TENSIM_API Register operator[](LRegs which) const { return {static_cast<uint32_t>(which)}; }
};

template <typename T, unsigned kIndex>
struct ConstantRegister {
    static constexpr Kind kKind = T::kKind;

    TENSIM_API T read() const { return sfpu_t{issue(Op::ReadRegister, kIndex)}; }
    TENSIM_API operator T() const { return read(); }
    template <typename Value>
    TENSIM_API void operator=(const Value& value) const {
        issue(Op::WriteRegister, kIndex, read_as<T>(value).handle);
    }
};

}  // namespace impl_

constexpr impl_::Dest dst_reg;
constexpr impl_::Registers l_reg;

constexpr impl_::ConstantRegister<vFloat, CREG_IDX_PRGM1> vConstFloatPrgm0;
constexpr impl_::ConstantRegister<vFloat, CREG_IDX_PRGM2> vConstFloatPrgm1;
constexpr impl_::ConstantRegister<vFloat, CREG_IDX_PRGM3> vConstFloatPrgm2;
constexpr impl_::ConstantRegister<vInt, CREG_IDX_PRGM1> vConstIntPrgm0;
constexpr impl_::ConstantRegister<vInt, CREG_IDX_PRGM2> vConstIntPrgm1;
constexpr impl_::ConstantRegister<vInt, CREG_IDX_PRGM3> vConstIntPrgm2;
constexpr impl_::ConstantRegister<vInt, CREG_IDX_TILEID> vConstTileId;

// It only guides the choice of registers, which the model does not make.
struct lreg_pressure {
    TENSIM_API lreg_pressure(bool /*up*/ = true) {}
};

}  // namespace sfpi
