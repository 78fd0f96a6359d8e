// The first of a tensor's argument words.
#pragma once

#include <cstdint>

namespace tensor_accessor {

enum class ArgConfig : uint8_t {
    None = 0,
    Sharded = 1,
    IsDram = 2,
    RuntimeRank = 4,
    RuntimeNumBanks = 8,
    RuntimeTensorShape = 16,
    RuntimeShardShape = 32,
    RuntimeBankCoords = 64,
    RuntimePageSize = 128,
    Runtime = 252,
};

struct ArgsConfig {
    uint8_t bits = 0;

    [[nodiscard]] constexpr uint8_t raw() const { return bits; }
    [[nodiscard]] constexpr bool test(ArgConfig flags) const { return (static_cast<uint8_t>(flags) & ~bits) == 0; }
};

// In the word that counts the banks: each bank holds a run of shards, instead of every n-th.
inline constexpr uint32_t ShardContiguousBit = 0x8000'0000;

}  // namespace tensor_accessor
