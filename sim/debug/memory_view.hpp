// Memory as a debugger shows it. Looking changes nothing.
#pragma once

#include <span>

#include "sim/machine/chip.hpp"

namespace tensim::debug {

// A processor that runs ahead has queued writes that L1 does not hold yet, although it has passed their lines.
enum class Queued : uint8_t { Stores, StoresAndLandedReads };

// The range must exist.
void read_node(Chip& chip, const Node& node, uint64_t offset, std::span<uint8_t> bytes,
               Queued queued = Queued::StoresAndLandedReads);

// These take a processor's own addresses, and stop where its memory does. They return the number of bytes done.
size_t read_as(Chip& chip, ProcessorId id, uint32_t address, std::span<uint8_t> bytes);
size_t write_as(Chip& chip, ProcessorId id, uint32_t address, std::span<const uint8_t> bytes);

// The part of `memory`, which starts at `base`, from `address` on. It is empty if the address lies outside.
template <typename Byte>
std::span<Byte> part_from(std::span<Byte> memory, uint32_t base, uint32_t address, size_t most) {
    const size_t offset = address - base;
    return offset < memory.size() ? memory.subspan(offset, std::min(most, memory.size() - offset)) : std::span<Byte>{};
}

}  // namespace tensim::debug
