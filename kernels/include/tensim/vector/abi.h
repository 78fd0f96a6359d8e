// How a kernel's own vector code reaches the model. Both sides include this.
//
// Every operation is the same call. From a0 on come handles of vectors and perhaps a number, and a5 says what to do
// with them. The handle of the result comes back in a0. Zero is the handle of a vector that has no value yet.
#pragma once

#include <cstdint>

namespace tensim::abi::vector {

inline constexpr const char* kCallName = "custom vector code";

enum class Op : uint8_t {
    Nothing,
    // These move through DEST, or gather the arguments of a later operation.
    Begin,        // At the slot of that number.
    End,          // Of a routine.
    Advance,      // By that many rows.
    AddressMode,  // The mode says which, and the number is its DEST field.
    Arguments,    // Four words, of which the mode gives the first's index.

    Instruction,  // The number is a Tensix instruction.
    Constant,
    Load,  // The number is the address, and the mode is the format, with the address mode in its high half.
    Store,
    ReadRegister,
    WriteRegister,
    Assign,  // The second to the first, in the enabled lanes.
    Add,
    Multiply,
    MultiplyAdd,
    Negate,

    Push,
    Narrow,
    Else,
    Pop,

    Round,  // The mode is SFPSTOCHRND's, with the way of rounding in its high half.
    ToFloat,
    Rotate,     // Within each row. In mode 1 a zero comes in.
    Transpose,  // The result that the mode says.
    Rows,       // A mask of the rows whose bits are set in the mode.
    Lookup,     // The mode is SFPLUTFP32's or `kLookup8`, and the arguments are LREG 0 to 2 and 4 to 6.
    Random,
    Helper,
    Routine,  // Of the library, named by the number. It covers `mode` entries, or is an init.

    // Each of these is one lane primitive.
    Greater,
    Equal,
    SignMask,
    Select,
    AbsFloat,
    ApproxReciprocal,
    Min,
    Max,
    Exponent,
    Mantissa,
    SetSign,
    SetExponent,
    AddExponent,
    SetMantissa,
    SwapSignMagnitude,
    IntAdd,
    IntSubtract,
    IntAbs,
    Multiply23Low,
    Multiply23High,
    And,
    Or,
    Xor,
    Shift,
    ShiftArithmetic,
    LeadingZeros,

    // Only the model makes these.
    Held,
    Hold,
};

// What the card's compiler would know of a constant.
inline constexpr uint32_t kLiteral = 1;
inline constexpr uint32_t kFromBfloat16 = 2;
inline constexpr uint32_t kFromFloat16 = 4;

// The mode of a lane primitive.
inline constexpr uint32_t kInverted = 1;
inline constexpr uint32_t kUnverified = 2;

inline constexpr uint32_t kLookup8 = 16;

// Functions of the library on whole vectors. The number holds their settings, a byte each.
enum class Helper : uint8_t {
    ExpCoarse,
    ExpCoarseUnguarded,
    ExpFineUnguarded,
    PowerOfTwo,
    ExpPolynomial,
    ReciprocalUnguarded,
    RoundToEven,
    // From here on they contain a `v_if`, across which nothing fuses.
    ExpFine,
    ExpBySquaring,
    ExpMinusOne,
    Reciprocal,
    ReciprocalWithoutInit,
    Sigmoid,
    Tanh,
    Logarithm,
    LogOnePlus,
    CubicLogarithm,
    SquareRoot,
    ReciprocalRoot,
    SquareRootInit,
    NewtonSquareRoot,
    Truncate,
    Floor,
    Ceiling,
};

// As SFPLOADI reads 16 bits: with no special case for zero, infinity or NaN.
constexpr uint32_t widen_float16(uint32_t half) {
    return (half & 0x8000) << 16 | ((half & 0x7FFF) + (112 << 10)) << 13;
}

// The word in a5.
struct Command {
    Op op;
    uint8_t mode;
    uint8_t operands;
    bool has_number;

    [[nodiscard]] constexpr uint32_t word() const {
        return static_cast<uint32_t>(op) | uint32_t{operands} << 7 | (has_number ? 1U << 10 : 0) | uint32_t{mode} << 12;
    }

    static constexpr Command from(uint32_t word) {
        return {static_cast<Op>(word & 0x7F), static_cast<uint8_t>(word >> 12), static_cast<uint8_t>(word >> 7 & 7),
                (word >> 10 & 1) != 0};
    }
};

// The opcodes of the Tensix instructions that vector code may contain.
// clang-format off
enum class Opcode : uint8_t {
    NOP = 0x02, REPLAY = 0x04, SETRWC = 0x37, INCRWC = 0x38,
    SFPLOAD = 0x70, SFPLOADI, SFPSTORE, SFPLUT, SFPMULI, SFPADDI, SFPDIVP2, SFPEXEXP,
    SFPEXMAN, SFPIADD, SFPSHFT, SFPSETCC, SFPMOV, SFPABS, SFPAND, SFPOR,
    SFPNOT, SFPLZ, SFPSETEXP, SFPSETMAN, SFPMAD, SFPADD, SFPMUL, SFPPUSHC,
    SFPPOPC, SFPSETSGN, SFPENCC, SFPCOMPC, SFPTRANSP, SFPXOR, SFP_STOCH_RND, SFPNOP,
    SFPCAST, SFPCONFIG, SFPSWAP, SFPLOADMACRO, SFPSHFT2, SFPLUTFP32, SFPLE, SFPGT,
    SFPMUL24, SFPARECIP,
};
// clang-format on

}  // namespace tensim::abi::vector
