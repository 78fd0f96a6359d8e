#include "sim/sfpu/custom/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/sfpu/custom/fields.hpp"

namespace tensim::sfpu::custom {
namespace {

// An operation's weight bounds the steps that it makes. Past the first limit a recording ends where a loop is likely to
// turn, and past the second anywhere.
constexpr uint32_t kLight = 4;
constexpr uint32_t kHeavy = 128;
constexpr uint32_t kUsualWeight = 65'536;
constexpr uint32_t kMostWeight = 98'304;

constexpr uint32_t kSteppingMode = 6;
constexpr uint32_t kStillMode = 7;

bool is_heavy(Opcode opcode) {
    return opcode == Opcode::SFPLUT || opcode == Opcode::SFPLUTFP32 || opcode == Opcode::SFPTRANSP ||
           opcode == Opcode::SFP_STOCH_RND || opcode == Opcode::SFPCAST;
}

}  // namespace

void Recorder::doubt(std::string_view text, Place place) { doubts.push_back({std::string(text), place}); }

uint16_t Recorder::append(Operation operation, uint32_t weight) {
    weight_ += weight;
    due_ = due_ || weight_ > kMostWeight || (weight_ > kUsualWeight && operation.op == Op::Pop);
    recording_.operations.push_back(operation);
    return static_cast<uint16_t>(recording_.operations.size() - 1);
}

uint32_t Recorder::take(const Call& call, const Surroundings& around) {
    const auto [op, mode, operands, has_number] = call.command;
    issued_ = op == Op::Assign || op == Op::Arguments ? 0 : 1;
    if (replay_.left != 0 && op != Op::Instruction && op != Op::Advance) {
        throw Unsupported("that puts anything but raw instructions in the replay buffer");
    }
    switch (op) {
        case Op::Begin: cursor_.begin(call.number); break;
        case Op::End:
            cursor_.rewind();
            due_ = !empty();
            break;
        case Op::Advance:
            if (call.number > 15) {
                throw Unsupported("that moves `dst_reg` backwards, or by more than 7 entries at once");
            }
            expand(static_cast<uint32_t>(Opcode::INCRWC) << 24 | call.number << 14, call.place, around);
            break;
        case Op::AddressMode: set_mode(mode, call.number, around.setup); break;
        case Op::Arguments:
            std::ranges::copy(call.words, arguments_.begin() + std::min<ptrdiff_t>(mode, std::ssize(arguments_) - 4));
            break;
        case Op::Instruction: expand(call.number, call.place, around); break;
        default: return compute(call, around);
    }
    return 0;
}

uint32_t Recorder::compute(const Call& call, const Surroundings& around) {
    Operation operation{.op = call.command.op, .mode = call.command.mode, .number = call.number, .place = call.place};
    if (operation.op >= Op::Held) {
        throw Unsupported("with an operation that does not exist");
    }
    for (size_t index = 0; index < std::min<size_t>(call.command.operands, call.words.size()); ++index) {
        operation.operands[index] = vectors_.find(call.words[index], recording_.operations, call.place);
    }
    if (operation.op == Op::Load || operation.op == Op::Store) {
        operation.row = access(std::exchange(operation.number, 0), operation.mode >> 4U, call.place, around);
        operation.mode &= 15;
    } else if (operation.op == Op::Routine && operation.mode != 0) {
        operation.row = access(0, kStillMode, call.place, around);
    }
    add_arguments(operation);
    const bool heavy = operation.op >= Op::Round && operation.op <= Op::Routine;
    return vectors_.handle_of(append(operation, heavy ? kHeavy : kLight));
}

// A lookup's tables become two operands that hold three each, and a routine's arguments come just before it.
void Recorder::add_arguments(Operation& operation) {
    if (operation.op == Op::Lookup) {
        for (size_t half = 0; half < 2; ++half) {
            Operation table{.op = Op::Arguments, .place = operation.place};
            for (size_t index = 0; index < 3; ++index) {
                table.operands[index] =
                    vectors_.find(arguments_[4 * half + index], recording_.operations, operation.place);
            }
            operation.operands[1 + half] = append(table, kLight);
        }
        arguments_ = {};
    } else if (operation.op == Op::Routine) {
        for (size_t index = 0; index < arguments_.size(); ++index) {
            if (const uint32_t word = std::exchange(arguments_[index], 0); word != 0) {
                append({.op = Op::Arguments,
                        .mode = static_cast<uint8_t>(index),
                        .number = word,
                        .place = operation.place},
                       kLight);
            }
        }
        due_ = due_ || operation.mode == 0;  // What an init prepares counts from the next program on.
    }
}

void Recorder::Replay::load(uint32_t word) {
    --left;
    words[next] = word;
    loaded.set(next);
    disturbed.reset(next);
    next = (next + 1) % kReplayLength;
}

void Recorder::take_nop() {
    if (replay_.left != 0) {
        replay_.load(static_cast<uint32_t>(Opcode::NOP) << 24);
    }
}

void Recorder::expand(uint32_t word, Place place, const Surroundings& around) {
    if (replay_.left != 0) {
        replay_.load(word);
        if (replay_.executes) {
            issue(word, place, around);
        }
    } else if (Fields{word}.opcode() == Opcode::REPLAY) {
        replay(word, place, around);
    } else {
        issue(word, place, around);
    }
}

void Recorder::replay(uint32_t word, Place place, const Surroundings& around) {
    const Fields fields{word};
    const uint32_t start = fields.at(14, 10);
    const uint32_t length = fields.at(4, 10);
    if (start >= kReplayLength || length == 0 || length > kReplayLength) {
        throw Unsupported(fmt::format("that replays {} instructions from place {} of 32", length, start));
    }
    if (fields.has(1)) {
        replay_.next = start;
        replay_.left = length;
        replay_.executes = fields.has(2);
        return;
    }
    issued_ = length;
    for (uint32_t step = 0; step < length; ++step) {
        const uint32_t index = (start + step) % kReplayLength;
        if (!replay_.loaded[index]) {
            throw Unsupported("that replays instructions which the kernel has not recorded itself");
        }
        if (replay_.disturbed[index] && step == 0) {
            doubt("replays what another call may have overwritten; the bits assume that it has not", place);
        }
        issue(replay_.words[index], place, around);
    }
}

void Recorder::issue(uint32_t word, Place place, const Surroundings& around) {
    const Fields fields{word};
    switch (fields.opcode()) {
        case Opcode::NOP:
        case Opcode::SFPNOP: break;
        case Opcode::SETRWC:
        case Opcode::INCRWC:
            set_counter(word);
            due_ = due_ || weight_ > kUsualWeight;
            break;
        case Opcode::SFPLOAD:
        case Opcode::SFPSTORE: {
            const uint16_t row = access(fields.at(0, 13), fields.at(13, 3), place, around);
            append({.op = Op::Instruction, .row = row, .number = word & 0xFFFF'0000, .place = place}, 2 * kLight);
            break;
        }
        default:
            append({.op = Op::Instruction, .number = word, .place = place},
                   is_heavy(fields.opcode()) ? kHeavy : 2 * kLight);
    }
}

// The FPU's counters into the sources are not kept, so they may only be cleared.
void Recorder::set_counter(uint32_t word) {
    constexpr uint32_t kDest = 4;
    const Fields fields{word};
    const uint32_t rows = fields.at(14, 4);
    const uint32_t relative = fields.at(18, 4);
    if (fields.at(22, 2) != 0 || fields.at(6, 8) != 0) {
        throw Unsupported("that moves through SrcA or SrcB, or hands them back, with SETRWC or INCRWC");
    }
    if (fields.opcode() == Opcode::INCRWC && (relative & kDest) == 0) {
        cursor_.advance(rows);
    } else if (fields.opcode() == Opcode::SETRWC && (relative & 8) != 0) {
        cursor_.advance_and_mark(rows);
    } else if (fields.opcode() == Opcode::INCRWC || fields.has(kDest)) {
        if ((relative & kDest) == 0) {
            cursor_.rewind();
        }
        cursor_.advance_mark(rows);
    }
}

// The library knows mode 6 only as a number of entries.
void Recorder::set_mode(uint32_t mode, uint32_t field, Setup& setup) {
    if (mode >= Cursor::kModes) {
        throw Unsupported(fmt::format("that sets address mode {}", mode));
    }
    modes_[mode] = field;
    if (mode == kSteppingMode) {
        setup.set_stepping(thread_, field % 1024 / 2);
    } else if (mode < kSteppingMode) {
        modes_disturbed_ = false;
        changed_fpu_modes_ = thread_ == Thread::Math;
    }
}

uint32_t Recorder::field_of(uint32_t mode, Place place, const Surroundings& around) {
    const std::optional<uint32_t> own = modes_[mode % Cursor::kModes];
    if (mode == kStillMode) {
        return own.value_or(0);
    }
    if (const std::optional<uint32_t> entries = around.setup.stepping(thread_); mode == kSteppingMode && entries) {
        return own && *own % 1024 / 2 == *entries ? *own : 2 * *entries;
    }
    if (mode == 3 && around.mode3_stays && !own) {
        return 0;
    }
    if (!own || mode >= Cursor::kModes) {
        throw Unsupported(fmt::format("with address mode {}, which the kernel has not set itself,", mode));
    }
    if (std::exchange(modes_disturbed_, false)) {
        doubt("uses an address mode that an init of the FPU may have changed; the bits assume that it has not", place);
    }
    return *own;
}

uint16_t Recorder::access(uint32_t address, uint32_t mode, Place place, const Surroundings& around) {
    if (around.last_slot) {
        cursor_.begin(*around.last_slot);
        doubt("runs outside a wrapper; the bits assume that DEST is addressed from the last operation's slot", place);
    }
    const uint16_t row = cursor_.row(address);
    if (row % 2 != 0) {
        throw Unsupported("at an odd address of DEST");
    }
    cursor_.step(field_of(mode, place, around));
    return row;
}

void Recorder::meet(Neighbour neighbour, Place place) {
    last_call = kNever;
    if (replay_.left != 0) {
        throw Unsupported("while the replay buffer is being loaded");
    }
    if (neighbour == Neighbour::Other) {
        return;
    }
    if (neighbour != Neighbour::FpuOperation) {
        replay_.disturbed.set();
    }
    if (neighbour == Neighbour::FpuInit) {
        cursor_.rewind();
        modes_disturbed_ = true;
        changed_fpu_modes_ = false;
    } else if (neighbour == Neighbour::SfpuInit) {
        cursor_.rewind();
        modes_[kStillMode] = 0;
        recording_.predication.lane_config = 0;
    } else if (!cursor_.rewound()) {
        throw Unsupported("after vector code that has left DEST's counter moved");
    } else if (neighbour == Neighbour::FpuOperation) {
        if (std::exchange(changed_fpu_modes_, false)) {
            doubt("has changed address modes that this call may use; the bits assume that it does not", place);
        }
    } else if (recording_.predication.masks_lanes() || recording_.predication.lane_config != 0 ||
               modes_[kStillMode].value_or(0) != 0) {
        throw Unsupported("under the lane flags, lane settings or address mode 7 that vector code has left");
    }
}

Recording& Recorder::end(std::vector<uint32_t> words) {
    words.insert(words.end(), arguments_.begin(), arguments_.end());
    vectors_.hold(words, recording_.operations);
    return recording_;
}

void Recorder::restart(const Translation& translation) {
    vectors_.set_fates(translation.fates);
    recording_.operations.resize(1);
    recording_.predication = translation.predication;
    weight_ = 0;
    due_ = false;
    last_call = kNever;
}

}  // namespace tensim::sfpu::custom
