// What a routine of the library is written against: its arguments, DEST, and the state that inits leave.
// It runs once for each set of arguments, to build a program, so its own loops and branches cost nothing later.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/sfpu/program_cache.hpp"
#include "sim/sfpu/values.hpp"

namespace tensim::sfpu {

// The values of a kernel's `VectorMode`. Any other covers the first face.
enum class VectorMode : uint8_t { None = 0, R = 1, C = 2, RC = 4 };

Indices faces_of(uint32_t vector_mode);

// The index of an element in its tile, which is stored face by face.
constexpr uint32_t element_at(uint32_t row, uint32_t column) {
    return row / 16 * 512 + column / 16 * 256 + row % 16 * 16 + column % 16;
}

// The element in a lane of `dst_reg[entry]`. A tile has 32 entries.
constexpr uint32_t element_of_lane(uint32_t entry, uint32_t lane) {
    return entry / 2 * 64 + lane / 8 * 16 + lane % 8 * 2 + entry % 2;
}

class Routine {
public:
    Routine(const Request& request, const L1Reader& read_l1) : request_(request), read_l1_(read_l1) {}
    Routine(const Routine&) = delete;
    Routine& operator=(const Routine&) = delete;

    // In the order in which the stub passes them.
    uint32_t arg(size_t index);
    bool flag(size_t index) { return arg(index) != 0; }
    Float float_arg(size_t index) { return as_float(arg(index)); }

    // The kernel's fp32_dest_acc_en and math_approx_mode.
    [[nodiscard]] bool wide() const { return request_.width == numerics::DestWidth::Bits32; }
    [[nodiscard]] bool approx() const { return request_.math_approx_mode; }

    // For a routine that the RISC-V steers by data in L1. It is built anew for every call.
    std::span<const uint8_t> read_l1(uint32_t address, uint32_t bytes);

    // Chooses the elements, one for each lane, that later loads and stores reach. At first they are a whole tile.
    // An index of 1,024 or more lies in a later slot.
    void cover(Indices elements);
    // `entries` of `dst_reg` from the start of each face that the mode visits.
    void cover(uint32_t vector_mode, uint32_t entries = 8);

    // A float store flushes denormals, and truncates for 16-bit DEST. Lanes outside `where` keep their bits.
    Float load(uint32_t slot);
    void store(uint32_t slot, Float value, Mask where = Mask(true));
    // All 32 bits, of 32-bit DEST.
    Int load_int(uint32_t slot);
    void store_int(uint32_t slot, Int value, Mask where = Mask(true));
    // The low 16 bits, of 16-bit DEST.
    Int load_uint16(uint32_t slot);
    void store_uint16(uint32_t slot, Int value, Mask where = Mask(true));
    // A lane as sim/numerics/dest_formats.hpp describes it, with no conversion.
    Int load_lane(uint32_t slot);
    void store_lane(uint32_t slot, Int value, Mask where = Mask(true));

    // Lane i of the result is lane `from[i]` of the value.
    Float permute(Float value, Indices from);
    Int permute(Int value, Indices from) { return bits(permute(as_float(value), std::move(from))); }
    // Another number in each lane.
    Int lane_constants(std::span<const uint32_t> numbers);

    // The programmable constants, which last until another init sets them.
    Float constant(size_t index);
    void set_constant(size_t index, Value constant);

    // Registers of 32 lanes that last from one call to the next.
    Float recall(uint32_t kept_register);
    void keep(uint32_t kept_register, Value value);
    // A routine is taken to overwrite every register and preparation but those that it names here.
    void spares(std::initializer_list<uint32_t> kept_registers, std::string_view preparation = {});

    // An init names what else it leaves (in LREG 0 to 7, the replay buffer or an address mode), and a routine asks for
    // it.
    void prepares(std::string_view what) { program_.prepares = what; }
    void needs(std::string_view what) { program_.needs = what; }

    // Many inits make address mode 6 step to the next entry of `dst_reg`. Routines leave that alone.
    void set_stepping(uint32_t entries = 1, Thread thread = Thread::Math) {
        if (!confined_) {
            set_constant(step_index(thread), Int(entries));
        }
    }
    uint32_t stepping(Thread thread = Thread::Math) { return confined_ ? 1 : constant(step_index(thread)).word; }
    void needs_stepping() { program_.reads_unset_constant = stepping() != 1 || program_.reads_unset_constant; }

    // For a routine that reaches DEST with address mode 3, and expects that mode not to move.
    void uses_address_mode_3() { program_.uses_address_mode_3 = true; }
    // For one that has no init, and draws random numbers from wherever the generator stands.
    void needs_no_seed() { program_.needs_seed = false; }

    // Says that all of the routine is `numerics::sfpu_binary` on these slots, which lets the host go faster.
    void amounts_to(numerics::BinaryOp op, numerics::StoreRounding rounding, uint32_t a, uint32_t b, uint32_t result);

    // These texts go on from the name of the call: "in approximate mode".
    void unverified(std::string_view how) { program_.unverified = how; }
    [[noreturn]] static void refuse(const std::string& how) { throw Unsupported(how); }

    // For a kernel's own vector code, which says where each step comes from, and may borrow an elementwise routine.
    // That then reaches only those elements, and leaves address modes to its caller.
    void at(Place place) { place_ = place; }
    void confine(Indices elements, void (*build)(Routine&));
    [[nodiscard]] bool has_read_unset_constant() const { return program_.reads_unset_constant; }

    Program take_program();
    [[nodiscard]] size_t arguments_read() const { return arguments_read_; }
    [[nodiscard]] bool has_read_l1() const { return has_read_l1_; }

private:
    friend Value emit(LaneOp op, Value a, Value b, Value c);

    Value append(Step step);
    uint32_t step_of(Value value, uint32_t width);
    Step dest_access(Step::Kind kind, uint32_t slot);
    void require_width(bool wide_dest) const;

    const Request& request_;
    const L1Reader& read_l1_;
    Program program_;
    Indices covered_;  // Empty for a whole tile.
    Place place_;
    bool confined_ = false;
    size_t arguments_read_ = 0;
    bool has_read_l1_ = false;
};

// The commonest shapes of a routine. The stub passes the slots first.
template <typename Function>
void unary(Routine& r, Function function) {
    r.store(r.arg(0), function(r.load(r.arg(0))));
}

template <typename Function>
void binary(Routine& r, Function function) {
    const Float a = r.load(r.arg(0));
    r.store(r.arg(2), function(a, r.load(r.arg(1))));
}

template <typename Function>
void ternary(Routine& r, Function function) {
    const Float a = r.load(r.arg(0));
    const Float b = r.load(r.arg(1));
    r.store(r.arg(3), function(a, b, r.load(r.arg(2))));
}

// An init that leaves nothing which a model of whole tiles needs.
inline void plain_init(Routine& /*r*/) {}

inline void stepping_init(Routine& r) { r.set_stepping(); }

}  // namespace tensim::sfpu
