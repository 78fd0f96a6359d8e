// Checks of the addresses that a kernel hands to the NOC and the compute engine, and the words for bad ones.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/machine/chip.hpp"

namespace tensim {

enum class Access : uint8_t { Read, Write };

// Such as "DRAM bank 3" or "the L1 of core (2,1)".
std::string describe(const Node& node, const Grid& grid);

[[noreturn]] void throw_bad_range(std::string_view call, Access access, const Node& node, const Grid& grid,
                                  uint64_t offset, uint64_t bytes);
[[noreturn]] void throw_bad_target(std::string_view call, const noc::Address& target, const Grid& grid);

// The fix for coordinates that may be logical ones.
std::string advice_for_target(NocCoord coord, const Grid& grid);

// Writing over the firmware would crash a card, and is where a null pointer leads.
inline void check_range(std::string_view call, Access access, const Node& node, const Grid& grid, uint64_t offset,
                        uint64_t bytes) {
    const bool hits_firmware =
        access == Access::Write && node.kind == Node::Kind::Worker && offset < p150::kKernelConfigBase.offset;
    if (hits_firmware || !Memories::contains(node, offset, bytes)) {
        throw_bad_range(call, access, node, grid, offset, bytes);
    }
}

// The fault behind a stop of the interpreter.
KernelFault fault_of(const riscv::Stop& stop, const Processor& processor);

}  // namespace tensim
