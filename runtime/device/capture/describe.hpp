// The parts of a launch file, as JSON. They are what runtime/launch/launch_file.cpp reads.
#pragma once

#include <nlohmann/json.hpp>

#include "runtime/device/device.hpp"

namespace tensim {

using Json = nlohmann::ordered_json;

// All that are live, and the freed ones that the program still points at. Each has a name of its own.
Named<Allocation> tensors_for(const Program& program, const Allocations& allocations);

// Keys that have their default values are left out, so that ttnn can run most of these files too.
void describe_device(const Device& device, Json& root);
Json describe_tensors(const Named<Allocation>& tensors, const L1Settings& l1);
Json describe_range(const MemoryRange& range, const Grid& grid);
Json describe_program(const Program& program, const Named<Allocation>& tensors);

// Indented, with each short value on one line.
std::string json_text(const Json& json, const std::string& indent = "");

}  // namespace tensim
