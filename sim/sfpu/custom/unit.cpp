#include "sim/sfpu/custom/unit.hpp"

#include <fmt/format.h>

#include "sim/numerics/random.hpp"
#include "sim/sfpu/custom/cursor.hpp"
#include "sim/sfpu/library/lanes.hpp"
#include "sim/sfpu/library/rounding.hpp"

namespace tensim::sfpu::custom {
namespace {

constexpr uint32_t kMinusOneRegister = 11;
constexpr uint32_t kFirstProgrammable = 12;
constexpr uint32_t kLaneConfig = 15;
constexpr size_t kDeepestFlags = 64;  // The compiler leaves out many pushes, so SFPI may nest deeper than the stack.

enum Format : uint8_t {
    Default = 0,
    Bfloat16 = 2,
    Float32 = 3,
    Int32 = 4,
    UInt16 = 6,
    Raw = 7,
    RawExchanged = 9,
    SignMagnitude32 = 12,  // On Blackhole it converts nothing.
    LowHalf = 14,
    HighHalf = 15,
};

enum Rounding : uint8_t { Nearest, Stochastic, TowardZero };

bool is_constant(Value value, uint32_t word) { return value.routine == nullptr && value.word == word; }

// `scaled` has 23 bits of fraction.
Int limited(Int whole, Int scaled, Int threshold, Int sign, uint32_t most) {
    const Int rounded = select((scaled & numerics::kFractionMask) >= threshold, whole + 1, whole);
    const Int size = select(sign_set(rounded | (Int(most) - rounded)), Int(most), rounded);
    return select(size == 0, Int(0), size | sign);
}

}  // namespace

Unit::Unit(Routine& routine, const Recording& recording, bool draws, std::vector<Doubt>& doubts)
    : routine_(routine),
      doubts_(doubts),
      lane_config_(recording.predication.lane_config),
      tracks_indices_(recording.tracks_indices) {
    const Predication& predication = recording.predication;
    for (uint32_t level = 0; level <= predication.depth; ++level) {
        const bool partial = (predication.partial >> level) % 2 != 0;
        flags_.push_back(
            {(predication.unused >> level) % 2 == 0, partial ? Mask(routine.recall(kFirstFlags + level)) : Mask(true)});
    }
    if (draws) {
        random_ = bits(routine.recall(kRandomState));
    }
}

void Unit::at(Place place) {
    place_ = place;
    routine_.at(place);
}

void Unit::unverified(const std::string& how) {
    const std::string text = how + " has not been compared with ttsim";
    if (std::ranges::find(doubts_, text, &Doubt::text) == doubts_.end()) {
        doubts_.push_back({text, place_});
    }
}

Int Unit::read(uint32_t index) {
    constexpr std::array<uint32_t, 4> kFixed{0x3F56'594B, 0, numerics::kOne, numerics::kOne | numerics::kSignBit};
    if (index < kGeneralRegisters) {
        std::optional<Int>& value = registers_[index].value;
        if (!value) {
            value = bits(routine_.recall(index));
        }
        return *value;
    }
    if (index < kFirstProgrammable) {
        return kFixed[index - kGeneralRegisters];
    }
    if (index < kFirstProgrammable + kConstantRegisters) {
        return bits(routine_.constant(index - kFirstProgrammable));
    }
    return routine_.lane_constants(tabulate(kLanes, [](uint32_t lane) { return 2 * lane; }));
}

void Unit::write_all_lanes(uint32_t index, Value value) {
    if (index < kGeneralRegisters) {
        registers_[index] = {.value = Int(value), .written = true};
    } else if (index >= kFirstProgrammable) {
        Routine::refuse("that loads a template of SFPLOADMACRO");
    }
}

void Unit::write(uint32_t index, Value value) {
    write_all_lanes(index, is_constant(enabled(), ~0U) ? value : select(enabled(), Int(value), read(index)));
}

void Unit::write_half(uint32_t index, uint32_t half, bool high) {
    std::array<std::optional<uint32_t>, 2> halves{};
    if (index < kGeneralRegisters && is_constant(enabled(), ~0U)) {
        halves = registers_[index].halves;
        halves[high ? 1 : 0] = half;
    }
    const Int merged = high ? (read(index) & 0xFFFF) | half << 16 : (read(index) & numerics::kBf16Mask) | half;
    write(index, halves[0] && halves[1] ? Int(halves[1].value_or(0) << 16 | halves[0].value_or(0)) : merged);
    if (index < kGeneralRegisters) {
        registers_[index].halves = halves;
    }
}

void Unit::configure(uint32_t index, Value value) {
    if (value.routine != nullptr || !is_constant(enabled(), ~0U)) {
        Routine::refuse("that sets a programmable constant from data, or under a condition,");
    }
    if (index >= kFirstProgrammable && index < kLaneConfig) {
        routine_.set_constant(index - kFirstProgrammable, value);
    } else if (index == kLaneConfig && (value.word & ~(kTrackIndices | kReverseSwaps)) == 0) {
        lane_config_ = value.word;
        tracks_indices_ = false;
        configured_lanes_ = true;
    } else if (index != kMinusOneRegister || value.word != read(kMinusOneRegister).word) {
        Routine::refuse(fmt::format("that writes {:#x} to SFPCONFIG's register {}", value.word, index));
    }
}

void Unit::narrow(Mask lanes) {
    Mask& flags = flags_.back().lanes;
    flags = is_constant(flags, ~0U) ? lanes : flags & lanes;
}

void Unit::complement() {
    const Flags outer = depth() == 0 ? Flags{} : flags_[depth() - 1];
    const Mask others = !flags_.back().lanes;
    flags_.back().lanes = outer.used && uses_flags() ? outer.lanes : Mask(false);
    narrow(others);
}

void Unit::push() {
    if (depth() == kDeepestFlags) {
        Routine::refuse(fmt::format("with conditions nested more than {} deep", kDeepestFlags));
    }
    flags_.push_back(flags_.back());
}

void Unit::pop() {
    if (depth() == 0) {
        Routine::refuse("that pops an empty stack of flags");
    }
    flags_.pop_back();
}

// Seen at the other width, the rows of DEST interleave with those of other tiles.
uint32_t Unit::cover_row(uint32_t row, uint32_t format, bool needs_wide) {
    if (format != Default && needs_wide != routine_.wide()) {
        Routine::refuse(needs_wide
                            ? "that reaches DEST in a format of 32 bits without fp32_dest_acc_en"
                            : "that reaches DEST in a format of 16 bits, such as vFloat16b, with fp32_dest_acc_en");
    }
    at_entry(routine_, row % Cursor::kRowsPerSlot / 2);
    return row / Cursor::kRowsPerSlot;
}

Int Unit::load(uint32_t row, uint32_t format, Int old) {
    const auto half = [&] { return routine_.load_uint16(cover_row(row, format, false)); };
    switch (format) {
        case Default:
        case Bfloat16: return routine_.load_lane(cover_row(row, format, false));
        case Float32:
        case Int32:
        case SignMagnitude32: return routine_.load_lane(cover_row(row, format, true));
        case UInt16: return half();
        case LowHalf: return (old & numerics::kBf16Mask) | half();
        case HighHalf: return (old & 0xFFFF) | half() << 16;
        default: Routine::refuse(fmt::format("that loads from DEST in format {}", format));
    }
}

void Unit::store(uint32_t row, uint32_t format, Value value) {
    const Int word(value);
    switch (format) {
        case Default:
        case Bfloat16:
        case Float32: routine_.store(cover_row(row, format, format == Float32), Float(value), enabled()); break;
        case Int32:
        case SignMagnitude32: routine_.store_int(cover_row(row, format, true), word, enabled()); break;
        case Raw:
        case RawExchanged: {
            const Int lane(emit(LaneOp::StoreRaw, format == Raw ? word : word << 16 | word >> 16));
            routine_.store_int(cover_row(row, format, true), lane, enabled());
            break;
        }
        case UInt16:
        case LowHalf: routine_.store_uint16(cover_row(row, format, false), word, enabled()); break;
        case HighHalf: routine_.store_uint16(cover_row(row, format, false), word >> 16, enabled()); break;
        default: Routine::refuse(fmt::format("that stores to DEST in format {}", format));
    }
}

Int Unit::draw() {
    const Int state = random_.value_or(0);
    if (random_) {
        random_ = select(enabled(), numerics::next_random(state), state);
    }
    return state;
}

// What the dropped bits must reach for a value to grow, in 23 bits (tt-isa-documentation, SFPSTOCHRND).
Int Unit::threshold_for(uint32_t rounding) {
    const Int drawn = draw() & numerics::kFractionMask;
    if (rounding > TowardZero) {
        Routine::refuse("with a way of rounding that does not exist");
    }
    if (rounding != Nearest) {
        unverified(rounding == Stochastic ? "with stochastic rounding" : "that rounds toward zero");
    }
    return rounding == Stochastic ? drawn : Int(rounding == Nearest ? 0x40'0000U : numerics::kFractionMask);
}

Int Unit::round(Int value, uint32_t target, uint32_t rounding, Int shift_count) {
    enum Target : uint8_t { ToFloat16, ToBfloat16, ByteFromInteger = 4, SignedByteFromInteger };
    constexpr std::array<uint32_t, 8> kMost{0, 0, 255, 127, 255, 127, 0xFFFF, 0x7FFF};
    const Int threshold = threshold_for(rounding);
    const Float x = as_float(value);
    const uint32_t most = kMost.at(target);
    const bool is_signed = target % 2 != 0;
    if (target == ToFloat16) {
        unverified("that rounds to float16");
    }
    if (target <= ToBfloat16) {
        const bool usual = target == ToBfloat16 && rounding == Nearest;
        return bits(usual ? round_to_bf16(x) : round_by_threshold(x, target == ToFloat16 ? 13 : 16, threshold));
    }
    const Int sign = is_signed ? value & numerics::kSignBit : Int(0);
    if (target == ByteFromInteger || target == SignedByteFromInteger) {
        unverified("that narrows an integer");
        const Int size = value & ~numerics::kSignBit;
        const Int count = shift_count & 31;
        return limited(size >> count, shift(size, 23 - count), threshold, sign, most);
    }
    if (rounding == Nearest) {
        return is_signed ? round_to_signed(x, most) : round_to_unsigned(x, most);
    }
    const Int power = exponent(x);
    const Int whole = select(power < 16, shift(significand(x), power - 23), Int(most));
    return select(power < -1, Int(0), limited(whole, shift(significand(x), power), threshold, sign, most));
}

// The stochastic form compares seven dropped bits with seven drawn ones (tt-isa-documentation, SFPCAST).
Float Unit::to_float(Int value, bool stochastic) {
    if (!stochastic) {
        return sign_magnitude_to_float(value);
    }
    unverified("with stochastic rounding");
    const Int size = value & ~numerics::kSignBit;
    const Int zeros = leading_zeros(size);
    const Int normal = size << zeros;
    const Int truncated = ((157 - zeros) << 23) + (normal >> 8);
    const Int rounded = select((draw() >> 9 & 0xFE) < (normal & 0xFE), truncated + 1, truncated);
    return copy_sign(as_float(select(size == 0, Int(0), rounded)), value);
}

Float Unit::lookup(Float x, uint32_t mode, const std::array<Int, 3>& first, const std::array<Int, 3>& second) {
    enum Mode : uint8_t { Floats3 = 0, Halves6 = 2, WideHalves6 = 3, KeepsSign = 4, Halves3 = 10 };
    const uint32_t table = mode & ~uint32_t{KeepsSign};
    if (mode != (abi::vector::kLookup8 | KeepsSign) && mode != Halves6) {
        unverified("with this kind of table");
    }
    const auto halves = [&](int count) {
        return std::array{from_table16(first[0] >> count), from_table16(first[1] >> count),
                          from_table16(first[2] >> count)};
    };
    const auto floats = [](const std::array<Int, 3>& words) {
        return std::array{as_float(words[0]), as_float(words[1]), as_float(words[2])};
    };
    Float result;
    switch (table) {
        case abi::vector::kLookup8: result = lookup3(x, first); break;
        case Floats3: result = three_lines(x, floats(first), floats(second)); break;
        case Halves3: result = three_lines(x, halves(16), halves(0)); break;
        case Halves6:
        case WideHalves6: result = lookup6(x, first, second, table == Halves6 ? 3.0F : 4.0F); break;
        default: Routine::refuse(fmt::format("with a lookup in mode {}", mode));
    }
    return (mode & KeepsSign) != 0 ? copy_sign(result, x) : result;
}

Mask Unit::rows(uint32_t chosen) {
    if (chosen % 16 == 0 || chosen % 16 == 15) {
        return Mask(chosen % 16 != 0);
    }
    return Mask(routine_.lane_constants(tabulate(
        kLanes, [chosen](uint32_t lane) { return numerics::mask_if((chosen >> lane / kGroupLanes & 1) != 0); })));
}

Int Unit::rotate(Int value, bool wraps) {
    const Int moved = bits(sfpu::rotate(routine_, as_float(value), kLanes, 1));
    const auto comes_in = [](uint32_t lane) { return numerics::mask_if(lane % kGroupLanes == 0); };
    return wraps ? moved : select(Mask(routine_.lane_constants(tabulate(kLanes, comes_in))), Int(0), moved);
}

// Row j of result i is row i of vector j.
Int Unit::transposed(const std::array<Int, 4>& vectors, uint32_t which) {
    const Indices from =
        tabulate(kLanes, [which](uint32_t lane) { return which % 4 * kGroupLanes + lane % kGroupLanes; });
    Int result = routine_.permute(vectors[0], from);
    for (uint32_t row = 1; row < vectors.size(); ++row) {
        result = select(rows(1U << row), routine_.permute(vectors[row], from), result);
    }
    return result;
}

Predication Unit::finish() {
    if (flags_.size() > kFlagLevels) {
        Routine::refuse("that makes a call under more than 8 conditions");
    }
    for (uint32_t index = 0; index < kGeneralRegisters; ++index) {
        if (registers_[index].written) {
            routine_.keep(index, read(index));
        }
    }
    if (random_) {
        routine_.keep(kRandomState, *random_);
    }
    uint32_t unused = 0;
    uint32_t partial = 0;
    for (uint32_t level = 0; level < flags_.size(); ++level) {
        unused |= flags_[level].used ? 0 : 1U << level;
        if (!is_constant(flags_[level].lanes, ~0U)) {
            partial |= 1U << level;
            routine_.keep(kFirstFlags + level, flags_[level].lanes);
        }
    }
    return {static_cast<uint16_t>(depth()), static_cast<uint16_t>(unused), static_cast<uint16_t>(partial),
            static_cast<uint16_t>(lane_config_)};
}

}  // namespace tensim::sfpu::custom
