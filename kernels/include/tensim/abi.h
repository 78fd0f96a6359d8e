// What kernels and the model agree on. This is the only header that both sides include.
//
// An API call is an `ecall`. Its arguments are in a0 to a6 and then t0 to t4, and its result comes back in a0.
// a7 holds the call's number, and above it one bit for each of the first arguments that is known only at run time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tensim::abi {

inline constexpr unsigned kCallBits = 24;
inline constexpr unsigned kMaxArguments = 12;

// A call's number is a hash of its name, so that stubs and handlers need no list in common.
enum class Call : uint32_t { Exit = 0 };  // NOLINT(performance-enum-size): it has kCallBits.

constexpr Call call_named(const char* name) {
    uint32_t hash = 2'166'136'261;  // FNV-1a.
    for (; *name != '\0'; ++name) {
        hash = (hash ^ static_cast<uint8_t>(*name)) * 16'777'619;
    }
    return static_cast<Call>((hash ^ hash >> kCallBits) & ((1U << kCallBits) - 1));
}

// Flags of the NOC calls.
inline constexpr uint32_t kPosted = 1;       // The write is never acknowledged.
inline constexpr uint32_t kUncounted = 2;    // The kernel tells the barrier about this transfer itself.
inline constexpr uint32_t kOnePacket = 4;    // The kernel promises that one packet is enough.
inline constexpr uint32_t kLoopback = 8;     // A multicast reaches its sender too.
inline constexpr uint32_t kOwnScratch = 16;  // An inline write passes through a word that the kernel chose.
inline constexpr uint32_t kLinked = 256;     // A multicast keeps its path for the next.
inline constexpr unsigned kBufferShift = 9;  // Above the flags stands the number of the command buffer.

// These flags hold the bits in which the virtual channel differs from the usual one.
inline constexpr unsigned kChannelShift = 5;
inline constexpr uint32_t kChannelMask = 7 << kChannelShift;
inline constexpr uint32_t kUnicastChannel = 1;
inline constexpr uint32_t kMulticastChannel = 4;

// A print is a series of pieces. Values wait for the `Format` that places them, or for a `Flush`.
enum class PrintPiece : uint8_t {
    Signed,
    Unsigned,
    Float,
    Double,
    Bool,
    Character,
    Pointer,
    Text,
    Format,
    Flush,
    Width,
    Precision,
    Base,
    Fixed,
    Waypoint,
};

inline constexpr uint32_t kNoCb = 0xFFFF'FFFF;

// tt-metal's `LocalCBInterface`. It lives in the processor's own memory, where a kernel may change it.
// Data movement counts addresses in bytes, and compute in units of 16 bytes.
struct CbInterface {
    uint32_t fifo_size;
    uint32_t fifo_limit;
    uint32_t fifo_page_size;
    uint32_t fifo_num_pages;
    uint32_t fifo_rd_ptr;
    uint32_t fifo_wr_ptr;
    uint16_t tiles_acked;
    uint16_t tiles_received;
    uint32_t fifo_wr_tile_ptr;
};

}  // namespace tensim::abi

consteval tensim::abi::Call operator""_call(const char* name, std::size_t /*length*/) {
    return tensim::abi::call_named(name);
}
