// Strong types for time, addresses and positions, so that mixing them does not compile.
#pragma once

#include <compare>
#include <cstdint>

namespace tensim {

struct Cycles {
    uint64_t count = 0;
    auto operator<=>(const Cycles&) const = default;
};

// GCC makes several branches of each comparison that goes through `<=>`.
constexpr bool operator<(Cycles a, Cycles b) { return a.count < b.count; }
constexpr bool operator>(Cycles a, Cycles b) { return a.count > b.count; }
constexpr bool operator<=(Cycles a, Cycles b) { return a.count <= b.count; }
constexpr bool operator>=(Cycles a, Cycles b) { return a.count >= b.count; }

constexpr Cycles operator+(Cycles a, Cycles b) { return {a.count + b.count}; }
constexpr Cycles operator-(Cycles a, Cycles b) { return {a.count - b.count}; }
constexpr Cycles operator*(Cycles a, uint64_t times) { return {a.count * times}; }
constexpr Cycles operator/(Cycles a, uint64_t parts) { return {a.count / parts}; }
constexpr Cycles& operator+=(Cycles& a, Cycles b) { return a = a + b; }

// `std::max` and `std::min` return references, which keep their operands in memory.
constexpr Cycles later(Cycles a, Cycles b) { return {a.count > b.count ? a.count : b.count}; }
constexpr Cycles earlier(Cycles a, Cycles b) { return {a.count < b.count ? a.count : b.count}; }

inline constexpr Cycles kNever{UINT64_MAX};

struct L1Addr {
    uint32_t offset = 0;
    auto operator<=>(const L1Addr&) const = default;
};

constexpr L1Addr operator+(L1Addr base, uint32_t bytes) { return {base.offset + bytes}; }

// A worker as host code names it: dense from (0,0).
struct CoreCoord {
    uint32_t x = 0;
    uint32_t y = 0;
    bool operator==(const CoreCoord&) const = default;
};

// A node as kernels name it in NOC addresses: translated, and the same on both NOCs.
struct NocCoord {
    uint32_t x = 0;
    uint32_t y = 0;
    bool operator==(const NocCoord&) const = default;
};

// A router's physical place on the die, in NOC 0's frame. Hops are counted here.
struct RouterCoord {
    uint32_t x = 0;
    uint32_t y = 0;
    bool operator==(const RouterCoord&) const = default;
};

constexpr uint64_t divide_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }
constexpr uint64_t round_up(uint64_t value, uint64_t unit) { return divide_up(value, unit) * unit; }

}  // namespace tensim
