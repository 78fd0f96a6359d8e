// The one handler of every routine in the SFPU library, and of their inits.
#include "sim/machine/compute/sfpu_calls.hpp"

#include <fmt/format.h>

#include <vector>

#include "sim/arch/timing/compute.hpp"
#include "sim/machine/api_rows.hpp"
#include "sim/machine/compute/costs.hpp"
#include "sim/sfpu/library.hpp"

namespace tensim::calls {
namespace {

void report_doubts(const CallContext& context, const sfpu::Program& program, sfpu::Setup::Readiness readiness) {
    using Readiness = sfpu::Setup::Readiness;
    if (readiness == Readiness::Disturbed) {
        note_unverified(
            context, "relies on SFPU state that another routine may have overwritten; the bits assume that it has not",
            "call its init again after any other SFPU operation");
    } else if (readiness == Readiness::RandomMoved) {
        note_unverified(
            context,
            "draws from a generator that another routine's roundings have stepped; the bits assume that each "
            "stepped every lane");
    }
    if (!program.unverified.empty()) {
        note_unverified(context, fmt::format("{} has not been compared with ttsim", program.unverified));
    }
}

// Under a mode that moves, the card strays through DEST, even into the half that is being packed.
void check_address_mode(const CallContext& context, const tensix::MathState& math) {
    constexpr std::string_view kFix = "call `copy_init` first";
    if (math.mode3 == tensix::Mode3::Moves) {
        context.chip.findings.add(
            {kind::kWrongInit,
             fmt::format("{} steps through the wrong rows of DEST under the address mode that {} has left",
                         context.call.name, math.mode3_init),
             std::string(kFix)},
            context.origin);
    } else if (math.mode3 == tensix::Mode3::Unknown) {
        note_unverified(context,
                        fmt::format("uses an address mode that {} may have changed; the bits assume that it has not",
                                    math.mode3_init),
                        kFix);
    }
}

// The two threads share the unit's registers, so math may run ahead only if pack can start no routine before it.
bool precedes_pack_routines(const Core& core, const Processor& math) {
    const Processor& pack = core.processors[static_cast<size_t>(Risc::Pack)];
    const bool awaits_math = pack.state == Processor::State::Blocked && pack.wait.kind == Wait::Kind::DestCommitted;
    return within_engine(core, math) && (awaits_math || pack.hart.time > math.hart.time || !pack.unfinished());
}

}  // namespace

std::shared_ptr<const sfpu::Program> program_of(const CallContext& context, const tensix::Engine& engine) {
    sfpu::Request request{{}, engine.sfpu.constants(), engine.width(), engine.config.math_approx_mode};
    for (size_t index = 0; index < request.arguments.size(); ++index) {
        request.arguments[index] = context.argument(index);
    }
    const auto read_l1 = [&context](uint32_t address, uint32_t bytes) {
        check_range(context.call.name, Access::Read, context.core().node, context.chip.memories.grid, address, bytes);
        context.require_real({address}, bytes);
        return std::span<const uint8_t>(context.l1().span(L1Addr{address}, bytes));
    };
    try {
        return context.chip.sfpu_programs->get(*context.call.routine, request, read_l1);
    } catch (const sfpu::Unsupported& error) {
        refuse(context, error.what());
    }
}

[[gnu::flatten]] void run_routine(CallContext& context) {
    tensix::Engine& engine = engine_of(context);
    const std::shared_ptr<const sfpu::Program> program = program_of(context, engine);
    const bool on_math = context.processor.id.risc == Risc::Math;
    if (on_math && program->uses_dest) {
        started_math(context);
    }
    if (program->uses_address_mode_3) {
        check_address_mode(context, engine.math);
    }
    const sfpu::Constants constants = engine.sfpu.constants();
    const sfpu::Setup::Readiness readiness = engine.sfpu.apply(*program);
    const bool unprepared = readiness == sfpu::Setup::Readiness::Missing && program->needs_seed;
    context.chip.observers.notify(RoutineStarted{context.origin, context.call.id, *program, constants,
                                                 program->reads_unset_constant || unprepared});
    report_doubts(context, *program, readiness);
    if (program->steps.empty()) {
        prepare_unit(context, timing::kSfpuInit.cycles, static_cast<uint32_t>(timing::kSfpuInit.cycles.count));
        return;
    }
    tensix::Pipeline& pipeline = engine.pipeline;
    const tensix::TileOp op =
        tensix::VectorOp{program, on_math ? pipeline.math_slot(0) : pipeline.pack_slot(0), engine.width()};
    const Cycles start =
        pipeline.run_vector(context.processor.id.risc, context.processor.hart.time, tensix::duration_of(op));
    wait_for_queue(context);
    execute(context, op, start, std::nullopt, program->highest_slot);
}

std::span<const ApiCall> sfpu_rows() {
    static const std::vector<ApiCall> rows = [] {
        std::vector<ApiCall> all;
        for (const sfpu::Entry& entry : sfpu::library()) {
            const Shares shares =
                entry.thread == sfpu::Thread::Math ? Shares{.math = run_routine} : Shares{.pack = run_routine};
            all.push_back({entry.name, &timing::kTileCall, shares,
                           entry.thread == sfpu::Thread::Math ? precedes_pack_routines : nullptr, &entry});
        }
        return all;
    }();
    return rows;
}

}  // namespace tensim::calls
