// Runs one program. All processors, packets and units act in the order of one clock, so a run is repeatable.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/machine/finding.hpp"
#include "sim/machine/launch.hpp"
#include "sim/machine/memories.hpp"
#include "sim/machine/observer.hpp"

namespace tensim {

class CallCache;
struct Chip;
struct MemoryAccess;
struct Core;
struct Processor;

// Is asked between any two things that the machine does. A pause changes nothing in their order.
class Pacer {
public:
    Pacer() = default;
    Pacer(const Pacer&) = delete;
    Pacer& operator=(const Pacer&) = delete;
    virtual ~Pacer() = default;

    // An instruction that has to wait is tried, and asked about, more than once.
    virtual bool pauses_before(Processor& processor) = 0;
    virtual bool pauses_before_event() = 0;
};

class Machine {
public:
    enum class Status : uint8_t { Running, Finished, Stopped };

    // The arguments and the semaphores must already be in L1.
    Machine(Memories& memories, const ProgramLaunch& program);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    Observers& observers();

    // For a check that follows data through a processor. The follower must outlive the run.
    void follow(ProcessorId processor, riscv::Follower& follower);
    Origin origin_of(ProcessorId processor);

    // For a check that knows the tensors. It is told before the machine's own fault, so its error is the one kept.
    void on_overrun(std::function<void(const MemoryAccess&)> check) { overrun_check_ = std::move(check); }

    // Runs a few thousand cycles. After `Stopped`, the findings say why, and the faulty core is as it was at the fault.
    Status advance();

    // With a pacer, `advance` also returns at each pause, and goes on from there. Null restores full speed.
    void set_pacer(Pacer* pacer) { pacer_ = pacer; }
    Chip& chip() { return *chip_; }

    // Stops the run, and records where each processor stands.
    void interrupt();

    // Up to the end of the last kernel, or to where the run has got.
    [[nodiscard]] Cycles cycles() const;

    Findings& findings();
    [[nodiscard]] const Chip& chip() const;
    [[nodiscard]] std::vector<uint32_t> frames(const Origin& origin) const;

private:
    struct Turn {
        Processor* processor;
        riscv::Bus bus;
    };

    void wire();

    // `on_time` says that the clock has reached the processor. `kGeneral` is false only where there is no pacer,
    // seed or vector code.
    void run(Processor& processor, bool on_time);
    [[gnu::noinline]] void run_watched(Processor& processor, bool on_time);
    template <bool kGeneral>
    [[gnu::noinline, gnu::flatten]] void go_on(Processor& processor, const riscv::Bus& bus, bool on_time);
    template <bool kGeneral>
    bool serve_call(Chip& chip, Core& core, Processor& processor, bool on_time);

    bool catch_up(Processor& processor);
    [[gnu::noinline]] bool handle(riscv::Stop stop, Processor& processor, const riscv::Bus& bus);
    [[gnu::cold, gnu::noinline]] void fail(const KernelFault& fault, const Origin& origin,
                                           std::optional<abi::Call> call);
    [[gnu::cold, gnu::noinline]] void fail(riscv::Stop stop, Processor& processor);
    void schedule_tick();
    Status tick();

    std::unique_ptr<Chip> chip_;
    std::vector<CallCache> calls_;  // For each kind of processor.
    Cycles cycle_limit_;
    Cycles next_tick_;
    Cycles last_end_;
    Pacer* pacer_ = nullptr;
    std::function<void(const MemoryAccess&)> overrun_check_;
    std::optional<Turn> paused_;
    size_t unfinished_ = 0;
    bool wired_ = false;   // The buses and the caches are those for the present observers.
    bool halted_ = false;  // From outside any kernel: by a deadlock, the cycle limit or an interrupt.
};

}  // namespace tensim
