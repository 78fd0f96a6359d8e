// The host's bfloat16, and the functions that fill and pack vectors of it.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <type_traits>
#include <utility>
#include <vector>

uint16_t fp32_to_bf16_bits_round_to_nearest_even(float value);

class bfloat16 {
public:
    static constexpr size_t SIZEOF = 2;

    bfloat16() = default;

    // An integer is a number too, where older releases took it for the bits.
    template <typename T>
    requires std::is_arithmetic_v<T> bfloat16(T value)
    noexcept : bits_(fp32_to_bf16_bits_round_to_nearest_even(static_cast<float>(value))) {}

    static bfloat16 truncate(float value) {
        return std::bit_cast<bfloat16>(static_cast<uint16_t>(std::bit_cast<uint32_t>(value) >> 16));
    }

    [[nodiscard]] constexpr float to_float() const { return std::bit_cast<float>(uint32_t{bits_} << 16); }
    [[nodiscard]] constexpr uint16_t to_packed() const { return bits_; }
    [[nodiscard]] constexpr uint16_t to_uint16() const { return bits_; }
    constexpr operator float() const { return to_float(); }

    constexpr bool operator==(bfloat16 other) const { return to_float() == other.to_float(); }
    constexpr std::partial_ordering operator<=>(bfloat16 other) const { return to_float() <=> other.to_float(); }

    bfloat16 operator+(bfloat16 other) const { return to_float() + other.to_float(); }
    bfloat16 operator-(bfloat16 other) const { return to_float() - other.to_float(); }
    bfloat16 operator*(bfloat16 other) const { return to_float() * other.to_float(); }
    bfloat16 operator/(bfloat16 other) const { return to_float() / other.to_float(); }
    bfloat16& operator+=(bfloat16 other) { return *this = *this + other; }
    bfloat16& operator-=(bfloat16 other) { return *this = *this - other; }
    bfloat16& operator*=(bfloat16 other) { return *this = *this * other; }
    bfloat16& operator/=(bfloat16 other) { return *this = *this / other; }

private:
    uint16_t bits_;
};

// Both go by the bits.
std::ostream& operator<<(std::ostream& out, const bfloat16& value);
bool operator==(const std::vector<bfloat16>& a, const std::vector<bfloat16>& b);

uint32_t pack_two_bfloat16_into_uint32(std::pair<bfloat16, bfloat16> pair);
std::pair<bfloat16, bfloat16> unpack_two_bfloat16_from_uint32(uint32_t word);
std::vector<uint32_t> pack_bfloat16_vec_into_uint32_vec(const std::vector<bfloat16>& values);

inline bfloat16 bfloat16_identity_transform(const bfloat16& value) { return value; }
std::vector<bfloat16> unpack_uint32_vec_into_bfloat16_vec(
    const std::vector<uint32_t>& words,
    const std::function<bfloat16(const bfloat16&)>& transform = bfloat16_identity_transform);

std::vector<bfloat16> create_random_vector_of_bfloat16_native(size_t bytes, float range, int seed, float offset = 0);
std::vector<uint32_t> create_random_vector_of_bfloat16(size_t bytes, int range, int seed, float offset = 0);
std::vector<uint32_t> create_constant_vector_of_bfloat16(size_t bytes, float value);
std::vector<bfloat16> create_identity_matrix(int rows, int columns, int ones);

bool is_close(float a, float b, float rtol = 0.01F, float atol = 0.001F);
bool packed_uint32_t_vector_comparison(const std::vector<uint32_t>& a, const std::vector<uint32_t>& b,
                                       const std::function<bool(float, float)>& agree, int* first_failure = nullptr);
