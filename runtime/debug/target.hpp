// One program, as the protocol and the commands see it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/device/device.hpp"
#include "runtime/device/locate.hpp"
#include "sim/debug/timeline.hpp"

namespace tensim::debug {

class Target {
public:
    // `number` counts the programs of a session, so that each has threads of its own.
    Target(Machine& machine, const ProgramLaunch& launch, const BuiltProgram& built, const Device& device,
           Conditions& conditions, uint32_t number, std::function<bool()> interrupts);

    Timeline& timeline() { return timeline_; }
    [[nodiscard]] const Grid& grid() const { return device_.grid(); }
    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] const Program& program() const { return built_.program; }
    [[nodiscard]] const ProgramLaunch& launch() const { return launch_; }

    // Every processor that has a kernel, finished or not.
    [[nodiscard]] const std::vector<ProcessorId>& threads() const { return threads_; }
    [[nodiscard]] uint32_t id_of(ProcessorId thread) const;
    [[nodiscard]] std::optional<ProcessorId> thread_of(uint32_t id) const;

    // "reader", "writer", "unpack", "math", "pack", or the processor's name if it has another NOC than those.
    [[nodiscard]] std::string role_of(ProcessorId thread) const;
    // "(3,1) reader".
    [[nodiscard]] std::string name_of(ProcessorId thread) const;
    [[nodiscard]] std::string name_of(const Node& node) const;

    // "running", "finished", or what it waits for.
    std::string state_of(ProcessorId thread);

    // "reader.cpp:24", for an origin in the current run.
    std::string line_of(const Origin& origin);

private:
    [[nodiscard]] Locator locator_for(const Machine& machine) const;
    [[nodiscard]] std::string describe(const Machine& machine, const Hit& hit) const;
    [[nodiscard]] std::string describe(Machine& machine, const Finding& finding) const;

    const ProgramLaunch& launch_;
    const BuiltProgram& built_;
    const Device& device_;
    uint32_t first_id_;
    std::vector<ProcessorId> threads_;
    std::map<std::vector<uint32_t>, std::string> lines_;  // By frames.
    Timeline timeline_;
};

}  // namespace tensim::debug
