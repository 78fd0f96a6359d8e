#include "sim/machine/compute/vector_code_calls.hpp"

#include <fmt/format.h>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/costs.hpp"
#include "sim/machine/compute/operands.hpp"
#include "sim/sfpu/custom/recorder.hpp"
#include "sim/sfpu/custom/translator.hpp"

namespace tensim::calls {
namespace {

using sfpu::Place;
using sfpu::custom::Recorder;

constexpr abi::Call kVectorCall = abi::call_named(abi::vector::kCallName);

// A stub takes up to this many instructions to set its registers, where the card needs none.
constexpr Cycles kStubCycles{8};

Place place_of(const Origin& origin) { return {origin.pc, origin.stack.index}; }

Origin origin_at(const CallContext& context, Place place) {
    return {context.origin.cycle, place.pc, StackId{place.stack}, context.origin.processor};
}

void note(const CallContext& context, const sfpu::custom::Doubt& doubt) {
    context.chip.findings.add({kind::kUnverified,
                               Severity::Note,
                               fmt::format("{} {}", abi::vector::kCallName, doubt.text),
                               {{origin_at(context, doubt.place)}}});
}

void take_doubts(const CallContext& context, Recorder& recorder) {
    for (const sfpu::custom::Doubt& doubt : recorder.doubts) {
        note(context, doubt);
    }
    recorder.doubts.clear();
}

// Time never goes back past the clock, or past a store that is still to land.
void charge(const CallContext& context, Recorder& recorder) {
    Cycles& time = context.processor.hart.time;
    if (recorder.last_call <= time) {
        const std::vector<riscv::TimedWrite>& stores = context.core().deferred.stores_of(context.processor.id.risc);
        const Cycles earliest = std::max(context.chip.now, stores.empty() ? Cycles{} : stores.back().time);
        time = std::min(time, std::max(earliest, time - std::min(time - recorder.last_call, kStubCycles)));
    }
    time += timing::kSfpuInstruction.cycles * recorder.issued();
    // Calls that issue nothing must not stop the clock, or a loop of them would never meet the limit.
    recorder.last_call = recorder.issued() == 0 && time == recorder.last_call ? kNever : time;
}

void record(CallContext& context) {
    using abi::vector::Op;
    const Risc risc = context.processor.id.risc;
    std::shared_ptr<Recorder>& recorder = context.processor.vector_code;
    if (!recorder) {
        recorder = std::make_shared<Recorder>(risc == Risc::Math ? sfpu::Thread::Math : sfpu::Thread::Pack);
    }
    const auto command = abi::vector::Command::from(context.argument(5));
    sfpu::custom::Call call{
        command, {}, command.has_number ? context.argument(command.operands) : 0, place_of(context.origin)};
    std::copy_n(&context.processor.hart.x[riscv::kA0], std::min<size_t>(command.operands, 4), call.words.begin());
    tensix::Engine& engine = engine_of(context);
    const bool on_math = risc == Risc::Math;
    const bool was_empty = recorder->empty();
    try {
        context.set_result(recorder->take(call, {engine.sfpu, on_math ? engine.math.last_slot : std::nullopt,
                                                 !on_math || engine.math.mode3 == tensix::Mode3::Stays}));
    } catch (const sfpu::Unsupported& error) {
        throw not_modelled(fmt::format("{} {}", abi::vector::kCallName, error.what()));
    }
    if (on_math && (command.op == Op::Begin || !recorder->doubts.empty())) {
        engine.math.last_slot.reset();
    }
    take_doubts(context, *recorder);
    charge(context, *recorder);
    recorder->began = was_empty ? context.processor.hart.time : recorder->began;
}

// A kernel that is built once sets the unpack thread's counters too, which nothing uses.
void record_on_unpack(CallContext& context) {
    const auto opcode = static_cast<abi::vector::Opcode>(context.argument(0) >> 24);
    const bool is_instruction = abi::vector::Command::from(context.argument(5)).op == abi::vector::Op::Instruction;
    if (!is_instruction || (opcode != abi::vector::Opcode::SETRWC && opcode != abi::vector::Opcode::NOP)) {
        throw not_modelled("custom vector code on the unpack thread");
    }
}

std::vector<uint32_t> possible_handles(const Processor& processor) {
    std::vector<uint32_t> words(processor.hart.x.begin(), processor.hart.x.end());
    const uint32_t end = processor.layout.stack_top;
    const uint32_t top = std::clamp(processor.hart.x[riscv::kSp] & ~3U, p150::kLocalMemoryBase, end);
    for (uint32_t address = top; address + 4 <= end; address += 4) {
        words.push_back(processor.load_local<uint32_t>(address));
    }
    std::erase_if(words, [](uint32_t word) { return !sfpu::custom::Vectors::may_be_handle(word); });
    return words;
}

// A call does not end one of the compiler's blocks.
bool is_straight(const riscv::Text& text, uint32_t from, uint32_t to) {
    if (from > to) {
        return false;
    }
    for (uint32_t pc = text.base(); text.is_instruction(pc); pc += 4) {
        const riscv::Instruction& instruction = *text.at(pc);
        if (instruction.op < riscv::Op::Jal || instruction.op > riscv::Op::Bgeu || instruction.rd == riscv::kRa) {
            continue;
        }
        const bool lands =
            instruction.op != riscv::Op::Jalr && instruction.immediate > from && instruction.immediate <= to;
        if (lands || (pc > from && pc < to)) {
            return false;
        }
    }
    return true;
}

void start(const CallContext& context, const sfpu::custom::Translation& translation) {
    using Readiness = sfpu::Setup::Readiness;
    const sfpu::Program& program = *translation.program;
    sfpu::Setup& setup = engine_of(context).sfpu;
    const sfpu::Constants constants = setup.constants();
    const Readiness readiness = setup.apply(program);
    const bool unprepared = readiness == Readiness::Missing && !program.needs.empty();
    const Place place = program.reads_unset_constant ? translation.unset_constant : translation.place;
    context.chip.observers.notify(RoutineStarted{origin_at(context, place), kVectorCall, program, constants,
                                                 program.reads_unset_constant || unprepared});
    if (readiness != Readiness::Ready && !unprepared) {
        note(context,
             {"reads SFPU state that other code may have changed; the bits assume that it has not", translation.place});
    }
    if (!program.unverified.empty()) {
        note(context, {fmt::format("{} has not been compared with ttsim", program.unverified), translation.place});
    }
    for (const sfpu::custom::Doubt& doubt : translation.doubts) {
        note(context, doubt);
    }
}

const sfpu::custom::Translation& translation_of(CallContext& context, Recorder& recorder) {
    const tensix::Engine& engine = engine_of(context);
    sfpu::custom::Recording& recording = recorder.end(possible_handles(context.processor));
    recording.request = {{}, {}, engine.width(), engine.config.math_approx_mode};
    std::copy_n(engine.sfpu.constants().begin(), sfpu::kConstantRegisters, recording.request.constants.begin());
    recording.tracks_indices = engine.sfpu.tracks_indices();
    if (!context.chip.vector_programs) {
        context.chip.vector_programs = std::make_shared<sfpu::custom::Translator>();
    }
    const riscv::Text& text = context.processor.kernel.image->text;
    try {
        return context.chip.vector_programs->translate(
            recording, [&text](Place from, Place to) { return is_straight(text, from.pc, to.pc); });
    } catch (const sfpu::custom::Refusal& refusal) {
        context.origin = origin_at(context, refusal.place);
        throw not_modelled(fmt::format("{} {}", abi::vector::kCallName, refusal.what()));
    }
}

sfpu::custom::Neighbour neighbour_of(const ApiCall& call, Risc risc) {
    using sfpu::custom::Neighbour;
    const bool is_init = call.name.find("init") != std::string_view::npos;
    if (call.routine != nullptr) {
        return is_init ? Neighbour::SfpuInit : Neighbour::SfpuOperation;
    }
    if (risc != Risc::Math || call.name.find("uninit") != std::string_view::npos) {
        return Neighbour::Other;
    }
    const bool is_operation = call.cost == &timing::kTileCall || call.cost == &timing::kBlockStep;
    return is_init ? Neighbour::FpuInit : (is_operation ? Neighbour::FpuOperation : Neighbour::Other);
}

}  // namespace

// A print or a zone must not change where a recording ends.
bool vector_code_is_due(const Processor& processor, const ApiCall& next) {
    if (next.id == kVectorCall) {
        return processor.vector_code->due();
    }
    const bool is_passed_over = next.cost == &timing::kFreeCall || next.id == "TTI_NOP"_call;
    return !processor.vector_code->empty() && (!is_passed_over || next.id == abi::Call::Exit);
}

void run_vector_code(CallContext& context) {
    Recorder& recorder = *context.processor.vector_code;
    const sfpu::custom::Translation& translation = translation_of(context, recorder);
    recorder.restart(translation);
    context.origin = origin_at(context, translation.place);
    const CallContext own{context.chip, context.core(), context.processor, *find_call(kVectorCall), context.origin};
    tensix::Engine& engine = engine_of(context);
    const bool on_math = context.processor.id.risc == Risc::Math;
    if (on_math && translation.program->uses_dest) {
        started_math(own);
    }
    start(own, translation);
    if (translation.program->steps.empty()) {
        return;
    }
    // The unit has been working since the first instruction was issued.
    tensix::Pipeline& pipeline = engine.pipeline;
    const tensix::TileOp op =
        tensix::VectorOp{translation.program, on_math ? pipeline.math_slot(0) : pipeline.pack_slot(0), engine.width()};
    const Cycles begins = pipeline.run_vector(context.processor.id.risc, recorder.began, tensix::duration_of(op));
    wait_for_queue(context);
    const std::optional<uint32_t> last_slot = engine.math.last_slot;
    execute(own, op, begins, std::nullopt, translation.program->highest_slot);
    engine.math.last_slot = last_slot;
}

void meet_vector_code(const CallContext& context) {
    if (context.call.id == kVectorCall) {
        return;
    }
    Recorder& recorder = *context.processor.vector_code;
    if (context.call.cost == &timing::kFreeCall) {
        return;
    }
    try {
        if (context.call.id == "TTI_NOP"_call) {
            recorder.take_nop();
            return;
        }
        recorder.meet(neighbour_of(context.call, context.processor.id.risc), place_of(context.origin));
    } catch (const sfpu::Unsupported& error) {
        refuse(context, error.what());
    }
    take_doubts(context, recorder);
}

std::span<const ApiCall> vector_code_rows() {
    static constexpr ApiCall kRows[] = {
        {abi::vector::kCallName,
         &timing::kFreeCall,
         {.unpack = record_on_unpack, .math = record, .pack = record},
         always},
    };
    return kRows;
}

}  // namespace tensim::calls
