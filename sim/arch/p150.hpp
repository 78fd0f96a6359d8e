// Sizes and addresses of a Blackhole p150 under ttnn 0.81.1.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/arch/units.hpp"

namespace tensim {

enum class Risc : uint8_t { Brisc, Ncrisc, Unpack, Math, Pack };

constexpr bool is_compute(Risc risc) { return risc >= Risc::Unpack; }

constexpr std::string_view name_of(Risc risc) {
    constexpr std::array<std::string_view, 5> kNames{"BRISC", "NCRISC", "TRISC0", "TRISC1", "TRISC2"};
    return kNames[static_cast<size_t>(risc)];
}

namespace p150 {

inline constexpr uint32_t kClockMHz = 1350;
constexpr double microseconds(Cycles cycles) { return static_cast<double>(cycles.count) / kClockMHz; }

inline constexpr uint32_t kRiscsPerCore = 5;
inline constexpr uint32_t kCbCount = 64;
inline constexpr uint32_t kSemaphoreCount = 16;
inline constexpr uint32_t kSemaphoreStride = 16;
inline constexpr uint32_t kMaxRuntimeArgs = 4094;  // Per-core and common together.

inline constexpr uint32_t kL1Bytes = 1536 * 1024;
inline constexpr uint32_t kL1Alignment = 16;
inline constexpr L1Addr kZerosBase{0x34E0};
inline constexpr uint32_t kZerosBytes = 512;
inline constexpr L1Addr kKernelConfigBase{0xA080};  // Below this lies the firmware.
inline constexpr L1Addr kFirstFreeL1{0x1B480};

inline constexpr uint32_t kLocalMemoryBase = 0xFFB0'0000;
constexpr uint32_t local_memory_bytes(Risc risc) { return is_compute(risc) ? 4096 : 8192; }

// The windows of the NOC, overlay, debug and coprocessor registers.
constexpr bool is_register_address(uint64_t address) {
    return (address >= 0xFFB1'1000 && address < 0xFFBE'0000) || (address >= 0xFFE0'0000 && address < 0xFFF0'0000);
}

inline constexpr uint32_t kDramBanks = 8;
inline constexpr uint64_t kDramBankBytes = 0xFF00'0000;  // What is addressable of 4 GiB.
inline constexpr uint32_t kDramAlignment = 64;
inline constexpr uint32_t kFirstFreeDram = 0x10'0080;

inline constexpr uint32_t kNocCount = 2;
inline constexpr uint32_t kTorusWidth = 17;
inline constexpr uint32_t kTorusHeight = 12;
inline constexpr uint32_t kFlitBytes = 64;
inline constexpr uint32_t kPacketBytes = 16384;
inline constexpr NocCoord kPcieNode{19, 24};

inline constexpr uint32_t kTileSide = 32;
inline constexpr uint32_t kFaceSide = 16;
inline constexpr uint32_t kDestTiles = 16;  // Of 16 bits, with full sync.

}  // namespace p150
}  // namespace tensim
