#include "sim/debug/tracer.hpp"

#include <utility>

#include "sim/debug/memory_view.hpp"
#include "sim/machine/api.hpp"

namespace tensim::debug {

namespace {

using riscv::Op;

bool apply(const Edit& edit, Chip& chip) {
    Processor& processor = chip.processor(edit.processor);
    if (!edit.reg) {
        return write_as(chip, edit.processor, edit.address, edit.bytes) == edit.bytes.size();
    }
    if (*edit.reg == kPcRegister && processor.kernel.image->text.is_instruction(edit.address)) {
        processor.hart.pc = edit.address;
        return true;
    }
    if (*edit.reg != 0 && *edit.reg < kPcRegister) {
        processor.hart.x[*edit.reg] = edit.address;
    }
    return *edit.reg < kPcRegister;
}

}  // namespace

Tracer::Tracer(Machine& machine, const Conditions& conditions, const std::vector<Edit>& edits)
    : machine_(machine),
      edits_(edits),
      triggers_(machine.chip(), conditions),
      progress_(machine.chip().cores.size() * p150::kRiscsPerCore) {
    machine.set_pacer(this);
    machine.observers().add(*this);
    machine.observers().add(triggers_);
}

bool Tracer::run_until(const Test& test) {
    if (ended_) {
        return false;
    }
    test_ = &test;
    triggers_.prepare();
    resuming_ = std::exchange(paused_, false);
    while (!paused_ && !ended_) {
        ended_ = machine_.advance() != Machine::Status::Running;
    }
    return paused_ || reach(nullptr);
}

bool Tracer::apply_now(const Edit& edit) {
    const bool done = apply(edit, chip());
    triggers_.accept_values();
    return done;
}

bool Tracer::has_arrived(ProcessorId id) const {
    return progress(id).instructions != 0 && progress(id).at.pc == chip().processor(id).hart.pc;
}

bool Tracer::reach(Processor* processor) {
    ++position_;
    for (const Edit& edit : edits_) {
        if (edit.position == position_) {
            apply_now(edit);
        }
    }
    triggers_.at_point(processor);
    paused_ = (*test_)(processor);
    if (!paused_) {
        triggers_.clear_hits();
    }
    return paused_;
}

bool Tracer::pauses_before_event() { return !std::exchange(resuming_, false) && reach(nullptr); }

bool Tracer::pauses_before(Processor& processor) {
    if (std::exchange(resuming_, false)) {
        return false;
    }
    Progress& progress = progress_[index_of(processor.id)];
    const Op last = progress.instructions == 0 ? Op::Jal : processor.kernel.image->text.at(progress.at.pc)->op;
    const bool jumps = last == Op::Jal || last == Op::Jalr || riscv::is_branch(last);
    const bool has_jumped = progress.instructions == 0 || (jumps && processor.hart.time != progress.at.cycle);
    if (processor.hart.pc == progress.at.pc && !has_jumped) {
        return false;
    }
    if (last == Op::Ecall) {
        progress.last_call = progress.call;
        ++progress.calls[progress.call];
    }
    if (last == Op::Ecall || riscv::is_store(last) || riscv::is_atomic(last)) {
        triggers_.after_write(progress.at, progress.arrived, last == Op::Ecall ? progress.last_call : std::nullopt);
    }
    ++progress.instructions;
    progress.arrived = position_ + 1;
    progress.at = chip().origin_of(processor);
    progress.call = call_number_of(processor.hart);
    return reach(&processor);
}

void Tracer::on(const OrderingEdge& edge) {
    using Channel = OrderingEdge::Channel;
    if (edge.channel != Channel::DestFreed && edge.channel != Channel::DestFilled) {
        return;
    }
    const tensix::Pipeline& pipeline = chip().cores[edge.core].engine->pipeline;
    std::optional<tensix::DestSlot>& dest = progress_[index_of(edge.origin.processor)].dest;
    if (edge.side == OrderingEdge::Side::Acquire) {
        dest = edge.channel == Channel::DestFreed ? pipeline.math_slot(0) : pipeline.pack_slot(0);
    } else if (edge.channel == Channel::DestFreed) {
        dest.reset();
    }
}

}  // namespace tensim::debug
