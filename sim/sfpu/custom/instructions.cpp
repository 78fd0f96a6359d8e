// The raw instructions of the vector unit. The behaviour is that of ttsim, and of tt-isa-documentation where it has
// none.
#include <fmt/format.h>

#include "sim/sfpu/custom/fields.hpp"
#include "sim/sfpu/custom/unit.hpp"

namespace tensim::sfpu::custom {
namespace {

class Instruction {
public:
    Instruction(Unit& unit, uint32_t word) : unit_(unit), f_{word} {}

    void run(uint32_t row) {
        switch (f_.opcode()) {
            case Opcode::SFPLOAD: {
                const bool keeps_half = f_.high_mode() >= 14;
                const Int old = keeps_half ? unit_.read(f_.high_vd()) : Int(0);
                unit_.write(f_.high_vd(), unit_.load(row, f_.high_mode(), old));
                break;
            }
            case Opcode::SFPSTORE: unit_.store(row, f_.high_mode(), unit_.read(f_.high_vd())); break;
            case Opcode::SFPLOADI: load_immediate(); break;
            case Opcode::SFPLUT: lookup(f_.high_vd(), abi::vector::kLookup8 | f_.high_mode()); break;
            case Opcode::SFPLUTFP32: lookup(f_.vd(), f_.mode()); break;
            case Opcode::SFPEXEXP: exponent_of(); break;
            case Opcode::SFPIADD: add_integers(); break;
            case Opcode::SFPLZ: count_zeros(); break;
            case Opcode::SFPLE:
            case Opcode::SFPGT: compare(); break;
            case Opcode::SFPMOV: move(); break;
            case Opcode::SFPSWAP: swap(); break;
            case Opcode::SFPTRANSP: transpose(); break;
            case Opcode::SFPCONFIG: configure(); break;
            case Opcode::SFPSETCC: set_flags(); break;
            case Opcode::SFPENCC: enable_flags(); break;
            case Opcode::SFPCOMPC: unit_.complement(); break;
            case Opcode::SFPPUSHC:
            case Opcode::SFPPOPC: use_stack(); break;
            default: unit_.write(f_.vd(), result());
        }
    }

private:
    Int c() { return unit_.read(f_.vc()); }
    Int d() { return unit_.read(f_.vd()); }
    Float float_c() { return as_float(c()); }
    Float float_at(uint32_t index, uint32_t negating_bit = 0) {
        const Float value = as_float(unit_.read(index));
        return f_.has(negating_bit) ? -value : value;
    }

    // Each is a set of modes, one bit for each.
    void allow(const char* name, uint32_t verified, uint32_t documented = 0) {
        const std::string how = fmt::format("with {} in mode {}", name, f_.mode());
        if (((verified | documented) >> f_.mode() & 1) == 0) {
            Routine::refuse(how);
        }
        if ((verified >> f_.mode() & 1) == 0) {
            unit_.unverified(how);
        }
    }

    // Of the instructions that only write VD.
    Value result() {
        const Float immediate = as_float(f_.imm16() << 16);
        switch (f_.opcode()) {
            case Opcode::SFPMULI: allow("SFPMULI", 0x1, 0x4); return immediate * float_at(f_.vd(), 2);
            case Opcode::SFPADDI: allow("SFPADDI", 0x1, 0x4); return immediate + float_at(f_.vd(), 2);
            case Opcode::SFPMAD:
            case Opcode::SFPADD:
            case Opcode::SFPMUL: allow("SFPMAD, SFPADD or SFPMUL", 0xF); return multiply_add();
            case Opcode::SFPMUL24:
                allow("SFPMUL24", f_.vc() == 9 ? 0x3 : 0);
                return (f_.has(1) ? multiply23_high : multiply23_low)(unit_.read(f_.va()), unit_.read(f_.vb()));
            case Opcode::SFPARECIP: return reciprocal();
            case Opcode::SFPABS: allow("SFPABS", 0x3); return f_.has(1) ? Value(abs(float_c())) : abs(c());
            case Opcode::SFPCAST:
                allow("SFPCAST", 0xB, 0x4);
                if (f_.has(2)) {
                    return f_.has(1) ? swap_sign_magnitude(c()) : abs(c());
                }
                return unit_.to_float(c(), f_.has(1));
            case Opcode::SFP_STOCH_RND: {
                const bool is_shifted = (f_.mode() & 6) == 4 && !f_.has(8);
                return unit_.round(c(), f_.mode() & 7, f_.at(21, 3), is_shifted ? unit_.read(f_.vb()) : f_.at(16, 5));
            }
            default: return field_result();
        }
    }

    Value field_result() {
        const auto second = [this] { return f_.has(1) ? Int(f_.imm12()) : d(); };
        switch (f_.opcode()) {
            case Opcode::SFPDIVP2:
                allow("SFPDIVP2", 0x3);
                return (f_.has(1) ? add_exponent : set_exponent)(float_c(), f_.imm12());
            case Opcode::SFPEXMAN: allow("SFPEXMAN", 0x3); return (f_.has(1) ? fraction : significand)(float_c());
            case Opcode::SFPSETEXP:
                allow("SFPSETEXP", 0x7);
                return set_exponent(float_c(), f_.has(2) ? biased_exponent(as_float(d())) : second());
            case Opcode::SFPSETMAN:
                allow("SFPSETMAN", f_.imm12() == 0 ? 0x3 : 0x1, 0x2);
                return set_fraction(float_c(), f_.has(1) ? second() << 11 : d());
            case Opcode::SFPSETSGN:
                allow("SFPSETSGN", 0x3);
                return copy_sign(float_c(), f_.has(1) ? second() << 31 : d());
            default: return bit_result();
        }
    }

    Value bit_result() {
        const auto other = [this] { return f_.has(1) ? unit_.read(f_.vb()) : d(); };
        switch (f_.opcode()) {
            case Opcode::SFPAND: allow("SFPAND", 0x3); return other() & c();
            case Opcode::SFPOR: allow("SFPOR", 0x3); return other() | c();
            case Opcode::SFPXOR: return d() ^ c();
            case Opcode::SFPNOT: return ~c();
            case Opcode::SFPSHFT:
                allow("SFPSHFT", 0xAF);
                return (f_.has(2) ? shift_arithmetic : shift)(f_.has(4) ? c() : d(), f_.has(1) ? Int(f_.imm12()) : c());
            case Opcode::SFPSHFT2:
                allow("SFPSHFT2", 0x38, 0x40);
                if (f_.mode() < 5) {
                    return unit_.rotate(c(), f_.mode() == 3);
                }
                return shift(unit_.read(f_.vb()), f_.mode() == 5 ? c() : Int(f_.imm12()));
            case Opcode::SFPLOADMACRO: Routine::refuse("with SFPLOADMACRO");
            default: Routine::refuse(fmt::format("with the Tensix instruction {:#010x}", f_.word));
        }
    }

    Float multiply_add() {
        const Float a = float_at(f_.va(), 1);
        const Float b = float_at(f_.vb());
        return mad(a, b, float_at(f_.vc(), 2));
    }

    Float reciprocal() {
        allow("SFPARECIP", 0x1, 0x2);
        const Float estimate = approx_reciprocal(float_c());
        return f_.has(1) ? select(sign_set(unit_.read(f_.vb())), magnitude(estimate), float_c()) : estimate;
    }

    void load_immediate() {
        const uint32_t half = f_.at(0, 16);
        const uint32_t index = f_.high_vd();
        switch (f_.high_mode()) {
            case 0: unit_.write(index, Int(half << 16)); break;
            case 1: unit_.write(index, Int(abi::vector::widen_float16(half))); break;
            case 2: unit_.write(index, Int(half)); break;
            case 4: unit_.write(index, Int(static_cast<int16_t>(half))); break;
            case 8:
            case 10: unit_.write_half(index, half, f_.high_mode() == 8); break;
            default: Routine::refuse(fmt::format("with SFPLOADI in mode {}", f_.high_mode()));
        }
    }

    void lookup(uint32_t target, uint32_t mode) {
        if ((mode & 8) != 0) {
            Routine::refuse("with a lookup whose destination is in LREG 7");
        }
        const auto three = [this](uint32_t first) {
            return std::array{unit_.read(first), unit_.read(first + 1), unit_.read(first + 2)};
        };
        const std::array first = three(0);
        const std::array second = three(4);
        unit_.write(target, unit_.lookup(float_at(3), mode, first, second));
    }

    // The mode may ask for the flags to be set by a test, and then for them to be inverted.
    void write_and_test(Int value, bool tests, Mask outcome) {
        unit_.write(f_.vd(), value);
        if (tests) {
            unit_.narrow(f_.has(8) ? !outcome : outcome);
        } else if (f_.has(8)) {
            unit_.narrow(Mask(false));
        }
    }

    void exponent_of() {
        allow("SFPEXEXP", 0x407, 0xB08);
        const Int power = f_.has(1) ? biased_exponent(float_c()) : exponent(float_c());
        write_and_test(power, f_.has(2), sign_set(power));
    }

    void add_integers() {
        allow("SFPIADD", 0x777);
        const Int first = c();
        const Int second = f_.has(1) ? Int(f_.imm12()) : d();
        const Int sum = f_.has(2) ? first - second : first + second;
        write_and_test(sum, !f_.has(4), sign_set(sum));
    }

    void count_zeros() {
        allow("SFPLZ", 0x15, 0x5540);
        const Int value = f_.has(4) ? c() & ~numerics::kSignBit : c();
        write_and_test(leading_zeros(value), f_.has(2), value != 0);
    }

    void compare() {
        allow("SFPGT or SFPLE", 0x102, 0x201);
        const Float first = as_float(d());
        const Mask greater = first > float_c();
        const Mask outcome = f_.opcode() == Opcode::SFPGT ? greater : !greater;
        if (f_.has(8)) {
            unit_.write(f_.vd(), outcome);
        }
        if (f_.has(1)) {
            unit_.narrow(outcome);
        }
    }

    void move() {
        constexpr uint32_t kGenerator = 9;
        allow("SFPMOV", f_.vc() == kGenerator ? 0x107 : 0x7);
        if (f_.has(2)) {
            unit_.write_all_lanes(f_.vd(), c());
        } else {
            unit_.write(f_.vd(), f_.has(8) ? Value(unit_.draw()) : float_at(f_.vc(), 1));
        }
    }

    void exchange(uint32_t first, uint32_t second, Mask where) {
        const Int old_first = unit_.read(first);
        const Int old_second = unit_.read(second);
        if (first < kGeneralRegisters) {
            unit_.write(first, select(where, old_second, old_first));
        }
        if (second < kGeneralRegisters) {
            unit_.write(second, select(where, old_first, old_second));
        }
    }

    void swap() {
        // For each mode, the rows in which VD gets the lesser.
        constexpr std::array<uint32_t, 10> kLesserRows{0, 0xF, 0x3, 0x5, 0x9, 0x1, 0x2, 0x4, 0x8, 0};
        allow("SFPSWAP", 0x20F, 0x1F0);
        Mask where(true);
        if (f_.mode() != 0) {
            const Float first = float_c();
            const Mask out_of_order = first < as_float(d());
            const uint32_t others = kLesserRows[f_.mode()] ^ (unit_.reverses_swaps() ? 0 : 0xF);
            where = others == 0 ? out_of_order : out_of_order ^ unit_.rows(others);
        }
        exchange(f_.vc(), f_.vd(), where);
        if (unit_.tracks_indices()) {
            if (std::max(f_.vc(), f_.vd()) >= 4) {
                Routine::refuse("that tracks the indices of a swap beyond LREG 3");
            }
            exchange(f_.vc() + 4, f_.vd() + 4, where);
        }
    }

    void transpose() {
        for (const uint32_t first : {0U, 4U}) {
            const std::array vectors{unit_.read(first), unit_.read(first + 1), unit_.read(first + 2),
                                     unit_.read(first + 3)};
            for (uint32_t which = 0; which < vectors.size(); ++which) {
                unit_.write(first + which, unit_.transposed(vectors, which));
            }
        }
    }

    void configure() {
        // Registers 0 to 8 matter only to SFPLOADMACRO, which is refused.
        constexpr uint32_t kLastOfMacros = 8;
        constexpr uint32_t kMinusOne = 11;
        if (f_.vd() <= kLastOfMacros) {
            return;
        }
        allow("SFPCONFIG", f_.vd() == kMinusOne || f_.vd() == 15 ? 0x3 : 0x1);
        const Int immediate = f_.vd() == kMinusOne ? bits(-1.0F) : Int(f_.imm16());
        unit_.configure(f_.vd(), f_.has(1) ? immediate : unit_.read(0));
    }

    void set_flags() {
        allow("SFPSETCC", 0x55, 0x102);
        if (f_.has(9)) {
            unit_.narrow(Mask(f_.has(1) && f_.imm12() % 2 != 0));
            return;
        }
        const Mask outcome = f_.has(2) ? c() != 0 : sign_set(c());
        unit_.narrow(f_.has(4) ? !outcome : outcome);
    }

    void enable_flags() {
        allow("SFPENCC", 0x401, 0x306);
        const bool used = f_.has(2) ? f_.at(12, 1) != 0 : unit_.uses_flags() != f_.has(1);
        unit_.reset_flags(used, !f_.has(8) || f_.at(13, 1) != 0);
    }

    void use_stack() {
        allow("SFPPUSHC or SFPPOPC", 0x1);
        if (f_.opcode() == Opcode::SFPPOPC) {
            unit_.pop();
        } else if (unit_.depth() + 1 < kFlagLevels) {
            unit_.push();
        } else {
            Routine::refuse("that pushes a ninth set of flags");
        }
    }

    Unit& unit_;
    Fields f_;
};

}  // namespace

void run_instruction(Unit& unit, uint32_t word, uint32_t row) { Instruction(unit, word).run(row); }

}  // namespace tensim::sfpu::custom
